"""Keeps names and avatars up to date. Discord tells the bot of them only when their owner acts."""

import asyncio
import logging
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.storage.database import StorageError
from bot.storage.people import update_person
from bot.storage.records import Person
from bot.tables.core import Core, Service
from bot.tables.refusal import TableRefusal
from bot.tables.steps import groups
from bot.tables.table import Table

log = logging.getLogger(__name__)

_PEOPLE_REMEMBERED = 10_000
# Enough, as a rule, for this very answer to have the new name. After that the work goes on without it.
_LONGEST_WAIT_SECONDS = 0.2


class People(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        # Hashes, so that no name stays here once its owner is forgotten.
        self._noted: OrderedDict[tuple[int, int], int] = OrderedDict()

    async def note(self, guild_id: int, person: Person) -> None:
        """Call it with whoever has just acted. It raises nothing, and stores nobody new."""
        key, looks = (guild_id, person.id), hash(person)
        known = self._noted.pop(key, None) == looks
        self._noted[key] = looks
        if known:
            return
        if len(self._noted) > _PEOPLE_REMEMBERED:
            self._noted.popitem(last=False)
        update = self.core.background.start(self._update(guild_id, person))
        await asyncio.wait([update], timeout=_LONGEST_WAIT_SECONDS)

    async def _update(self, guild_id: int, person: Person) -> None:
        try:
            await update_person(self.core.database, guild_id, person)
            # Looked for afresh each time, since a table may have been replaced meanwhile.
            while table := self._out_of_date(guild_id, person):
                with suppress(TableRefusal):
                    await self.core.tables.change(table, partial(_renamed, person=person))
        except StorageError as error:
            log.warning("A change of name could not be saved: %s", error)
            self._noted.pop((guild_id, person.id), None)  # So that their next click tries again.

    def _out_of_date(self, guild_id: int, person: Person) -> Table | None:
        if self._noted.get((guild_id, person.id)) != hash(person):
            return None  # They have changed again, and that update takes over.
        here = (table for table in self.core.tables if table.guild_id == guild_id)
        return next((table for table in here if _renamed(table, person) is not table), None)


def _renamed(table: Table, person: Person) -> Table:
    seat = table.seat_of(person.id)
    if seat is None:
        return groups.renamed(table, person)
    if table.seats[seat].person == person:
        return table
    return table.with_seat(seat, replace(table.seats[seat], person=person))
