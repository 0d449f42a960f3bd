"""Forgetting a person or a server: in the database, and in what the bot holds in memory."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.storage.database import StorageError
from bot.storage.erasing import erase_server, forget_person, note_server, note_servers
from bot.storage.personal import delete_closed, delete_theirs
from bot.storage.records import Ending, Person, Phase, Presence
from bot.storage.store import Store
from bot.tables.core import Core, Service
from bot.tables.mode import personal_names
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import groups
from bot.tables.steps.matches import is_between_deals
from bot.tables.steps.presence import leave
from bot.tables.table import Table

log = logging.getLogger(__name__)


class Privacy(Service):
    def __init__(self, core: Core, stores: Sequence[Store]) -> None:
        super().__init__(core)
        self._stores = stores
        self._personal_modes = personal_names(core.tables.modes.values())

    def require_unseated(self, user_id: int) -> None:
        for table in self.core.tables:
            _require_unseated(table, user_id)

    async def forget(self, user_id: int) -> None:
        self.require_unseated(user_id)
        alias = Person(-self.core.tables.fresh().id, "")
        await self.core.tables.private_tables(user_id)  # None is idle now, so the loop finds them.
        # An open table that names them would store them again at its next change.
        while table := next((table for table in self.core.tables if _is_named(table, user_id)), None):
            self.require_unseated(user_id)
            with suppress(TableRefusal):  # It has moved on, so look again.
                await self.core.tables.change(table, partial(_without, user_id=user_id, alias=alias))
        await delete_theirs(self.core.database, self._personal_modes, user_id)
        if not await forget_person(self.core.database, user_id, alias.id, self._stores):
            raise TableRefusal(TableReason.STILL_SEATED)
        self.core.settings.drop(user_id)

    async def note_server(self, guild_id: int, *, has_the_bot: bool) -> None:
        with suppress(StorageError):  # The hourly check puts it right.
            await note_server(self.core.database, guild_id, None if has_the_bot else self.core.clock.now())

    async def keep_only(self, guild_ids: Collection[int]) -> None:
        """Given the servers that have the bot, erase those long without it; and old private tables."""
        try:
            await delete_closed(self.core.database, self._personal_modes, self.core.clock.now())
            for guild_id in await note_servers(self.core.database, guild_ids, self.core.clock.now()):
                await erase_server(self.core.database, guild_id, self._stores)
                self.core.settings.drop(guild_id)
                self.core.bars.drop(guild_id)
                log.info("Erased the data of a server that removed the bot")
        except StorageError as error:
            log.warning("The list of servers could not be brought up to date: %s", error)
        await self.core.database.empty_log()  # Also for anyone who was forgotten during a backup.


def _is_named(table: Table, user_id: int) -> bool:
    named = user_id in (table.opened_by, table.host_id) or groups.is_named(table, user_id)
    return named or table.seat_of(user_id) is not None


def _require_unseated(table: Table, user_id: int) -> None:
    """A result that is only waiting for Play again, an invitation and a personal table hold nobody."""
    over = table.phase is Phase.RESULT and not is_between_deals(table)
    if table.presence_of(user_id) in (Presence.HERE, Presence.AWAY) and not (over or table.mode.is_personal):
        raise TableRefusal(TableReason.STILL_SEATED)


def _without(table: Table, user_id: int, alias: Person) -> Table:
    _require_unseated(table, user_id)
    if table.mode.is_personal:
        return table.closed(Ending.ABANDONED)
    opened_by, host_id = (alias.id if each == user_id else each for each in (table.opened_by, table.host_id))
    table = replace(groups.without(table, user_id, alias), opened_by=opened_by, host_id=host_id)
    if (seat := table.seat_of(user_id)) is None:
        return table
    return leave(table.with_seat(seat, replace(table.seats[seat], person=alias)), alias.id)
