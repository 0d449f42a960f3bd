"""Runs every open table. Each change takes one path: lock, step, commit, apply, unlock, publish."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from bot.runtime.background import Background, uninterrupted
from bot.runtime.clock import Clock
from bot.storage.database import Database, StorageError
from bot.storage.loading import last_table_id
from bot.storage.records import Ending, Phase
from bot.storage.saving import save_tables
from bot.tables import limits
from bot.tables.recovery import recover
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import moves, timing
from bot.tables.steps.dealing import IdAndSeeds
from bot.tables.table import Table

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
# Each restarted table costs an edit and perhaps a ping, which must leave room for those already going.
_RESTARTS_A_SECOND = 15

Step = Callable[[Table], Table]


def unchanged(table: Table) -> Table:
    """The step that only restarts a stopped clock."""
    return table


@dataclass
class _Running:
    table: Table
    timer: asyncio.Task[None] | None = None
    stopped_at: float | None = None  # Set while the clock stands still because nobody can play.

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None  # A cancelled task holds its frames, and they hold this: a cycle.


class Tables:
    def __init__(
        self, database: Database, clock: Clock, computer_delay: float, new_seed: Callable[[], bytes]
    ) -> None:
        self.watchers: list[Callable[[Table], None]] = []  # Told of each change once it is committed.
        self._database = database
        self._clock = clock
        self._computer_delay = computer_delay
        self._new_seed = new_seed
        self._background = Background()
        self._by_channel: dict[int, _Running] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening = asyncio.Lock()
        self._restarting: asyncio.Task[None] | None = None
        self._unshown: list[Table] = []  # Closed before a restart, with the channel not yet told.
        self._online = False
        self._last_id = 0

    async def load(self) -> None:
        """Take up the stored tables. Their clocks wait for `start_clocks`."""
        self._last_id = await last_table_id(self._database)
        now = self._clock.now()
        for table in await recover(self._database):
            if table.phase is Phase.CLOSED:
                self._unshown.append(table)
            else:
                self._by_channel[table.channel_id] = _Running(timing.started_afresh(table, now), None, now)

    async def shut_down(self) -> None:
        await self._background.stop()

    def __iter__(self) -> Iterator[Table]:
        return iter([running.table for running in self._by_channel.values()])

    def in_channel(self, channel_id: int) -> Table | None:
        running = self._by_channel.get(channel_id)
        return running.table if running else None

    def is_stopped(self, table: Table) -> bool:
        running = self._by_channel.get(table.channel_id)
        return running is not None and running.stopped_at is not None

    def fresh(self) -> IdAndSeeds:
        # The id is from the time, so that after a backup is restored no old button can name a new table.
        self._last_id = max(self._last_id + 1, int(self._clock.now() * 1000))
        return IdAndSeeds(self._last_id, self._new_seed(), self._new_seed())

    async def open(self, channel_id: int, step: Callable[[Table | None], Table]) -> Table:
        """Take a step that may put a new table in the channel, in place of any that is there."""
        async with self._opening:  # One at a time, so that the limits hold.
            return await uninterrupted(self._commit(channel_id, step))

    async def change(self, table: Table, step: Step) -> Table:
        """Take a step from the table's latest state. If it raises, nothing has changed."""

        def same_table_only(current: Table | None) -> Table:
            if current is None or current.id != table.id:
                raise TableRefusal(TableReason.OLD_TABLE)
            return step(current)

        # Memory must follow the commit even if the caller is cancelled.
        return await uninterrupted(self._commit(table.channel_id, same_table_only))

    def stop_clocks(self, since: float) -> None:
        self._online = False
        if self._restarting:
            self._restarting.cancel()
        for running in self._by_channel.values():
            running.cancel_timer()
            running.stopped_at = min(running.stopped_at or since, since)

    def start_clocks(self, after: float = 0) -> None:
        """Restart the stopped tables a few at a time. Any step at one of them restarts it at once."""
        self._online = True
        if self._restarting:
            self._restarting.cancel()
        self._restarting = self._background.start(self._restart_tables(after))

    async def _restart_tables(self, after: float) -> None:
        await self._clock.sleep_until(self._clock.now() + after)
        for table in sorted(self, key=lambda table: (table.phase is not Phase.PLAYING, table.turn_seconds)):
            if self.is_stopped(table):
                with suppress(TableRefusal, StorageError):
                    await self.change(table, unchanged)
                await self._clock.sleep(1 / _RESTARTS_A_SECOND)
        while self._unshown:
            self._publish(self._unshown.pop())
            await self._clock.sleep(1 / _RESTARTS_A_SECOND)

    async def _commit(self, channel_id: int, step: Callable[[Table | None], Table]) -> Table:
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            running, now = self._by_channel.get(channel_id), self._clock.now()
            before = current = running.table if running else None
            if running and running.stopped_at is not None:
                current = timing.after_stoppage(running.table, running.stopped_at, now)
            after = step(current)
            if after is before:
                return after

            changes: list[tuple[Table | None, Table]] = []
            if before is None or before.id != after.id:
                if after.match_id == after.id:  # A match under way already has its place.
                    limits.require_room(after.guild_id, after.opened_by, self)
                if before:
                    changes.append((before, before.closed(Ending.REPLACED)))
                before = current = None
            changes.append((before, after if after is current else timing.keep_time(current, after, now)))
            try:
                saved = await self._save(changes, now)
            except StorageError as error:
                log.warning("Table %d could not be saved: %s", after.id, error)
                if running:
                    running.stopped_at = running.stopped_at or now
                    self._set_timer(running)
                raise
            self._apply(saved[-1])
        for table in saved:
            self._publish(table)
        return saved[-1]

    async def _save(self, changes: list[tuple[Table | None, Table]], now: float) -> list[Table]:
        scored = await save_tables(self._database, changes, now)
        return [
            replace(table, deal=replace(table.deal, results=results)) if table.deal and results else table
            for (_, table), results in zip(changes, scored, strict=True)
        ]

    def _apply(self, table: Table) -> None:
        if previous := self._by_channel.pop(table.channel_id, None):
            previous.cancel_timer()
        if table.phase is not Phase.CLOSED:
            running = _Running(table, stopped_at=None if self._online else self._clock.now())
            self._by_channel[table.channel_id] = running
            self._set_timer(running)

    def _publish(self, table: Table) -> None:
        for watcher in self.watchers:
            watcher(table)

    def _set_timer(self, running: _Running) -> None:
        running.cancel_timer()
        if self._online:
            running.timer = self._background.start(self._drive(running))

    async def _drive(self, running: _Running) -> None:
        """Take the step that comes next if no person acts first. Any commit replaces this timer."""
        while True:
            step = await self._next_step(running)
            with suppress(TableRefusal, StorageError):
                await self.change(running.table, step)

    async def _next_step(self, running: _Running) -> Step:
        table = running.table
        if running.stopped_at is not None:
            await self._clock.sleep(_RETRY_SECONDS)
            return unchanged
        if table.computers_to_act:
            turn_began = self._clock.now() - timing.idle_for(table, self._clock.now())
            await self._clock.sleep_until(0 if table.ending else turn_began + self._computer_delay)
            outcome = await asyncio.to_thread(moves.think, table)
            return partial(moves.computer_moves, thought_from=table, outcome=outcome)
        await self._clock.sleep_until(table.paused_until or table.deadline)
        return partial(moves.time_passes, now=self._clock.now(), fresh=self.fresh())
