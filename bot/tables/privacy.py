"""Forgetting a person or a server: in the database, and in what the bot holds in memory."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.runtime.clock import Clock
from bot.storage.alone import delete_closed, delete_theirs
from bot.storage.database import Database, StorageError
from bot.storage.erasing import erase_server, forget_person, note_server, note_servers
from bot.storage.records import Ending, Person, Phase, Presence
from bot.tables.bars import Bars
from bot.tables.idle import IdleTables
from bot.tables.kinds import KINDS
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Tables
from bot.tables.settings import Settings
from bot.tables.steps import groups
from bot.tables.steps.matches import is_between_deals
from bot.tables.steps.presence import leave
from bot.tables.table import Table

log = logging.getLogger(__name__)

_KINDS_NOT_KEPT = [name for name, kind in KINDS.items() if not kind.kept]


@dataclass(frozen=True)
class Privacy:
    tables: Tables
    idle: IdleTables
    settings: Settings
    database: Database
    clock: Clock
    bars: Bars

    def require_unseated(self, user_id: int) -> None:
        for table in self.tables:
            _require_unseated(table, user_id)

    async def forget(self, user_id: int) -> None:
        self.require_unseated(user_id)
        alias = Person(-self.tables.fresh().id, "")
        await self.idle.take_up(user_id)
        # An open table that names them would store them again at its next change.
        while table := next((table for table in self.tables if _names(table, user_id)), None):
            self.require_unseated(user_id)
            with suppress(TableRefusal):  # It has moved on, so look again.
                await self.tables.change(table, partial(_without, user_id=user_id, alias=alias))
        await delete_theirs(self.database, _KINDS_NOT_KEPT, user_id)
        if not await forget_person(self.database, user_id, alias.id):
            raise TableRefusal(TableReason.STILL_SEATED)
        self.settings.drop(user_id)

    async def note_server(self, guild_id: int, *, has_the_bot: bool) -> None:
        with suppress(StorageError):  # The hourly check puts it right.
            await note_server(self.database, guild_id, None if has_the_bot else self.clock.now())

    async def keep_only(self, guild_ids: Collection[int]) -> None:
        """Given the servers that have the bot, erase those long without it; and tables that aren't kept."""
        try:
            for kind_name in _KINDS_NOT_KEPT:
                await delete_closed(self.database, kind_name, self.clock.now())
            for guild_id in await note_servers(self.database, guild_ids, self.clock.now()):
                await erase_server(self.database, guild_id)
                self.settings.drop(guild_id)
                self.bars.drop(guild_id)
                log.info("Erased the data of a server that removed the bot")
        except StorageError as error:
            log.warning("The list of servers could not be brought up to date: %s", error)
        await self.database.empty_log()  # Also for anyone who was forgotten during a backup.


def _names(table: Table, user_id: int) -> bool:
    named = user_id in (table.opened_by, table.host_id) or groups.names(table, user_id)
    return named or table.seat_of(user_id) is not None


def _require_unseated(table: Table, user_id: int) -> None:
    """A result that is only waiting for Play again, an invitation and a table played alone hold nobody."""
    over = table.phase is Phase.RESULT and not is_between_deals(table)
    if table.presence_of(user_id) in (Presence.HERE, Presence.AWAY) and not (over or table.kind):
        raise TableRefusal(TableReason.STILL_SEATED)


def _without(table: Table, user_id: int, alias: Person) -> Table:
    _require_unseated(table, user_id)
    if table.kind:
        return table.closed(Ending.ABANDONED)
    table = replace(
        groups.without(table, user_id, alias),
        opened_by=alias.id if table.opened_by == user_id else table.opened_by,
        host_id=alias.id if table.host_id == user_id else table.host_id,
    )
    if (seat := table.seat_of(user_id)) is None:
        return table
    return leave(table.with_seat(seat, replace(table.seats[seat], person=alias)), alias.id)
