"""Tables that are played alone last for days, so one that nobody is looking at is kept in the database only.

Memory then holds its id and its deadline, and one timer serves them all.
"""

import asyncio
import logging
from collections.abc import Callable, Collection
from functools import partial
from math import inf

from bot.runtime.background import Background
from bot.runtime.clock import MINUTE, Clock, Timer
from bot.storage.alone import IdleTable, open_tables
from bot.storage.database import Database, StorageError
from bot.storage.records import Phase
from bot.tables.recovery import recover
from bot.tables.runner import Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 8 * MINUTE  # At a table in memory, to see whether it is still in use.
_EXPIRIES_A_SECOND = 15  # Each is a write, which moves wait for.


class IdleTables:
    def __init__(self, tables: Tables, database: Database, clock: Clock, background: Background) -> None:
        self.is_in_use: Callable[[int, int], bool] = lambda _table_id, _user_id: False
        self.on_put_away: Callable[[int], None] = lambda _table_id: None
        self._tables = tables
        self._database = database
        self._clock = clock
        self._background = background
        self._by_person: dict[int, tuple[IdleTable, ...]] = {}
        self._looks: dict[int, Timer] = {}
        self._loading = asyncio.Lock()
        self._expiry: Timer | None = None
        self._expiry_due = inf

    def __len__(self) -> int:
        return sum(map(len, self._by_person.values()))

    async def load(self) -> None:
        """After a restart they are all idle."""
        for idle in await open_tables(self._database):
            self._add(idle)

    def watch(self, table: Table) -> None:
        if table.kind is None:
            return
        if table.phase is Phase.CLOSED:
            if look := self._looks.pop(table.id, None):
                look.cancel()
        elif table.id not in self._looks:
            self._looks[table.id] = self._clock.call_later(
                _SECONDS_BETWEEN_LOOKS, partial(self._look_at, table.id)
            )

    async def take_up(self, user_id: int) -> None:
        """Bring into memory all that this person has open alone, in any server."""
        if user_id in self._by_person:
            await self._take_up(user_id, {idle.id for idle in self._by_person[user_id]})

    async def _take_up(self, user_id: int, table_ids: Collection[int]) -> None:
        async with self._loading:
            wanted = [idle.id for idle in self._by_person.get(user_id, ()) if idle.id in table_ids]
            if not wanted:
                return
            recovered = await recover(self._database, wanted)
            if rest := tuple(idle for idle in self._by_person.pop(user_id) if idle.id not in wanted):
                self._by_person[user_id] = rest
            for table in recovered.tables:
                self._tables.take_up(table)
                self.watch(table)

    def _look_at(self, table_id: int) -> None:
        del self._looks[table_id]
        if (table := self._tables.get(table_id)) is None:
            return
        busy = table.computers_to_act or self.is_in_use(table_id, table.host_id)
        if busy or not self._tables.put_away(table):
            self.watch(table)
        else:
            self._add(IdleTable(table_id, table.host_id, table.deadline))
            self.on_put_away(table_id)

    def _add(self, idle: IdleTable) -> None:
        self._by_person[idle.user_id] = (*self._by_person.get(idle.user_id, ()), idle)
        self._expire_by(idle.deadline)

    def _expire_by(self, when: float) -> None:
        if when < self._expiry_due:
            if self._expiry:
                self._expiry.cancel()
            self._expiry_due = when
            self._expiry = self._clock.call_later(max(0, when - self._clock.now()), self._expiry_is_due)

    def _expiry_is_due(self) -> None:
        self._expiry, self._expiry_due = None, -inf  # No other timer is set until these are done.
        self._background.start(self._expire())

    async def _expire(self) -> None:
        """Back in memory, a table that is overdue meets its own timer."""
        try:
            for idle in [idle for idle in self._all() if idle.deadline <= self._clock.now()]:
                await self._take_up(idle.user_id, [idle.id])
                await self._clock.sleep(1 / _EXPIRIES_A_SECOND)
        except StorageError as error:
            log.warning("An idle table could not be read: %s", error)
            await self._clock.sleep(MINUTE)
        self._expiry_due = inf
        soonest = min((idle.deadline for idle in self._all()), default=inf)
        self._expire_by(max(soonest, self._clock.now() + 1))

    def _all(self) -> list[IdleTable]:
        return [idle for theirs in self._by_person.values() for idle in theirs]
