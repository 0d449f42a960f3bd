"""Makes a personal table idle when nobody is looking at it, and wakes it when it is due to expire."""

import logging
from collections.abc import Callable
from functools import partial
from math import inf

from bot.runtime.clock import MINUTE, Timer
from bot.storage.database import StorageError
from bot.storage.records import Phase
from bot.tables.core import Core, Service
from bot.tables.table import Table

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 8 * MINUTE  # At a table in memory, to see whether it is still in use.
_EXPIRIES_A_SECOND = 15  # Each is a write, which moves wait for.


class IdleTables(Service):
    """One timer serves all the idle tables."""

    def __init__(
        self, core: Core, *, is_in_use: Callable[[int, int], bool], on_put_away: Callable[[int], None]
    ) -> None:
        super().__init__(core)
        self._is_in_use = is_in_use
        self._on_put_away = on_put_away
        self._looks: dict[int, Timer] = {}
        self._expiry: Timer | None = None
        self._expiry_due = inf

    async def load(self) -> None:
        self._expire_by(self._soonest())

    def watch(self, table: Table) -> None:
        if not table.mode.is_personal:
            return
        if table.phase is Phase.CLOSED:
            if look := self._looks.pop(table.id, None):
                look.cancel()
        elif table.id not in self._looks:
            look_at = partial(self._look_at, table.id)
            self._looks[table.id] = self.core.clock.call_later(_SECONDS_BETWEEN_LOOKS, look_at)

    def _look_at(self, table_id: int) -> None:
        del self._looks[table_id]
        self.core.background.start(self._put_away(table_id))

    async def _put_away(self, table_id: int) -> None:
        if (table := await self.core.tables.find(table_id)) is None:
            return
        busy = table.computers_to_act or self._is_in_use(table_id, table.host_id)
        if busy or not self.core.tables.put_away(table):
            self.watch(table)
        else:
            self._expire_by(table.deadline)
            self._on_put_away(table_id)

    def _expire_by(self, when: float) -> None:
        if when < self._expiry_due:
            if self._expiry:
                self._expiry.cancel()
            clock, self._expiry_due = self.core.clock, when
            self._expiry = clock.call_later(max(0, when - clock.now()), self._expiry_is_due)

    def _expiry_is_due(self) -> None:
        self._expiry, self._expiry_due = None, -inf  # No other timer is set until these are done.
        self.core.background.start(self._expire())

    async def _expire(self) -> None:
        """Back in memory, a table that is overdue meets its own timer."""
        tables, clock = self.core.tables, self.core.clock
        try:
            for table_id in [idle.id for idle in tables.idle.values() if idle.deadline <= clock.now()]:
                await tables.find(table_id)
                await clock.sleep(1 / _EXPIRIES_A_SECOND)
        except StorageError as error:
            log.warning("An idle table could not be read: %s", error)
            await clock.sleep(MINUTE)
        self._expiry_due = inf
        self._expire_by(max(self._soonest(), clock.now() + 1))

    def _soonest(self) -> float:
        return min((idle.deadline for idle in self.core.tables.idle.values()), default=inf)
