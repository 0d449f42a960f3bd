"""Runs every open table. Each change takes one path: lock, step, commit, apply, unlock, publish."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

from bot.runtime.background import Background, uninterrupted
from bot.runtime.clock import Clock
from bot.runtime.load import Load, Shed
from bot.storage.database import Database, StorageError
from bot.storage.loading import last_table_id, unfinished_table_ids
from bot.storage.personal import IdleTable, open_tables
from bot.storage.records import Ending, Phase
from bot.storage.saving import Change, make_private, save_tables
from bot.storage.store import Store
from bot.tables import limits, thinking
from bot.tables.index import TableIndex
from bot.tables.mode import Mode, personal_names
from bot.tables.recovery import recover
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import Settings
from bot.tables.steps import giving_way, moves, timing
from bot.tables.steps.dealing import IdAndSeeds
from bot.tables.table import Table

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 300
# Each restarted table costs an edit and perhaps a ping, which must leave room for those already going.
_RESTARTS_A_SECOND = 15
_UNNOTICED_SECONDS = 3  # Discord keeps the taps of a short disconnection, and they can still be answered.

Step = Callable[[Table], Table]
OpeningStep = Callable[[Table | None], Table]


def unchanged(table: Table) -> Table:
    """The step that only restarts a stopped clock."""
    return table


class Guard(Protocol):
    """A rule that holds at every table, whatever the step."""

    def prepare(self, table: Table) -> Table:
        """Taken before each step, as a part of it."""

    def admit(self, before: Table | None, after: Table) -> None:
        """Raises TableRefusal."""


class Tables(TableIndex):
    def __init__(
        self,
        *,
        database: Database,
        clock: Clock,
        load: Load,
        settings: Settings,
        modes: Sequence[Mode],
        stores: Sequence[Store],
        guards: Sequence[Guard],
        is_reachable: Callable[[int], bool],  # Whether a server's people can play.
        computer_delay: float,
        new_seed: Callable[[], bytes],
    ) -> None:
        super().__init__()
        self.modes = {mode.name: mode for mode in modes}
        self._watchers: list[Callable[[Table], None]] = []
        self._settings = settings
        self._stores = stores
        self._guards = guards
        self.is_reachable = is_reachable
        self._database = database
        self._clock = clock
        self._load = load
        self._computer_delay = computer_delay
        self._new_seed = new_seed
        self._background = Background()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[int, asyncio.Task[None]] = {}
        self._stopped_at: dict[int, float] = {}  # For each table at which nobody can play.
        self._opening = asyncio.Lock()
        self._taking_up = asyncio.Lock()
        self._restarting: asyncio.Task[None] | None = None
        self._unshown: list[Table] = []  # Closed before a restart, with the channel not yet told.
        self._suspended: dict[int, int] = {}
        self._only_interrupted: set[int] = set()  # Stopped while running, with their messages up to date.
        self._last_id = 0

    async def load(self) -> None:
        """Take up the stored tables. Their clocks wait for `start_clocks`."""
        self._last_id = await last_table_id(self._database)
        now = self._clock.now()
        for idle in await open_tables(self._database, personal_names(self.modes.values())):
            self._add_idle(idle)
        wanted = await unfinished_table_ids(self._database) - self.idle.keys()
        stored, self._suspended = await recover(self._database, self.modes, wanted)
        for table in stored:
            if table.phase is Phase.CLOSED:
                self._unshown.append(table)
            else:
                self._apply(timing.after_restart(table, now))

    def add_watchers(self, *watchers: Callable[[Table], None]) -> None:
        """Each is told of a change once it is committed, and of a table that is no longer idle."""
        self._watchers += watchers

    async def shut_down(self) -> None:
        await self._background.stop()

    def is_stopped(self, table: Table) -> bool:
        return table.id in self._stopped_at

    def fresh(self) -> IdAndSeeds:
        # The id is from the time, so that after a backup is restored no old button can name a new table.
        self._last_id = max(self._last_id + 1, int(self._clock.now() * 1000))
        return IdAndSeeds(self._last_id, self._new_seed(), self._new_seed())

    async def open(self, channel_id: int, step: OpeningStep) -> Table:
        """Take a step that may open a table in this channel, in place of any that is there."""

        async def find() -> Table | None:
            return self.in_channel(channel_id)

        def within_limits(current: Table | None) -> Table:
            table = step(current)
            # A match under way already has its place.
            if (
                table.mode.has_host
                and table.match_id == table.id
                and not (current and current.id == table.id)
            ):
                plays_on = current is not None and current.group_id == table.group_id
                self.require_room(table.guild_id, table.opened_by, plays_on=plays_on)
            return table

        return await uninterrupted(self._open(find, within_limits))

    async def open_personal(self, user_id: int, guild_id: int, mode: Mode, step: OpeningStep) -> Table:
        """The same, in place of any that this person has of this mode in this server."""

        async def find() -> Table | None:
            if (current := await self.private_table(user_id, guild_id, mode)) is None:
                self._require_time()
                limits.require_room_in_private(await self.private_tables(user_id))
            return current

        return await uninterrupted(self._open(find, step))

    def require_room(self, guild_id: int, user_id: int, *, plays_on: bool = False) -> None:
        """For another table. A group that `plays_on` is never asked to wait."""
        if not plays_on:
            self._require_time()
        limits.require_room(guild_id, user_id, self)

    def _require_time(self) -> None:
        if self._load.sheds(Shed.NEW_GROUPS):
            raise TableRefusal(TableReason.TOO_BUSY)

    async def change(self, table: Table, step: Step) -> Table:
        """Take a step from the table's latest state. If it raises, nothing has changed."""
        # Memory must follow the commit even if the caller is cancelled.
        if committed := await uninterrupted(self._commit_if_open(table.id, step)):
            return committed
        raise TableRefusal(TableReason.OLD_TABLE)

    def put_away(self, table: Table) -> bool:
        """Make a personal table idle. False if a step is being taken there."""
        if table.id in self._locks:
            return False
        self._apply(table.closed(Ending.EXPIRED))  # In memory only.
        self._add_idle(IdleTable(table.id, table.guild_id, table.host_id, table.deadline))
        return True

    def stop_unreachable_clocks(self) -> None:
        for table in self:
            if not self.is_reachable(table.guild_id):
                if not self.is_stopped(table):
                    self._only_interrupted.add(table.id)
                self._stop_clock(table, self._clock.now())

    def stop_all_clocks(self, since: float) -> None:
        for table in self:
            self._stop_clock(table, since)
        self._only_interrupted.clear()

    def start_clocks(self, after: float = 0) -> None:
        """Restart the stopped tables a few at a time. Any step at one of them restarts it at once."""
        for table in map(self._by_id.__getitem__, list(self._only_interrupted)):
            brief = self._clock.now() - self._stopped_at[table.id] < _UNNOTICED_SECONDS
            if brief and self.is_reachable(table.guild_id):
                self._apply(table)  # No time is given back, so no message has to change.
        if self._restarting:
            self._restarting.cancel()
        self._restarting = self._background.start(self._restart_tables(after))

    async def _restart_tables(self, after: float) -> None:
        await self._clock.sleep_until(self._clock.now() + after)
        for table in sorted(self, key=lambda table: (table.phase is not Phase.PLAYING, table.turn_seconds)):
            if self.is_stopped(table) and self.is_reachable(table.guild_id):
                with suppress(TableRefusal, StorageError):
                    await self.change(table, unchanged)
                await self._clock.sleep(1 / _RESTARTS_A_SECOND)
        while self._unshown:
            self._publish([self._unshown.pop()])
            await self._clock.sleep(1 / _RESTARTS_A_SECOND)

    async def _open(self, find: Callable[[], Awaitable[Table | None]], step: OpeningStep) -> Table:
        async with self._opening:  # One at a time, so that the limits hold and a channel gets one table.
            while found := await find():
                if committed := await self._commit_if_open(found.id, step):
                    return committed
            table = step(None)
            if table.channel_id in self._suspended:  # It goes on without its channel, once mended.
                await make_private(self._database, self._suspended[table.channel_id])
                del self._suspended[table.channel_id]
            return self._publish(await self._commit(None, None, table))

    async def _take_up(self, table_id: int) -> None:
        async with self._taking_up:
            if table_id in self.idle:
                recovered = await recover(self._database, self.modes, [table_id])
                self._remove_private(self.idle.pop(table_id).user_id, table_id)
                for table in recovered.tables:
                    self._publish([self._apply(table)])

    async def _commit_if_open(self, table_id: int, step: Step) -> Table | None:
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            if (stored := await self.find(table_id)) is None:
                return None
            current = stored
            if table_id in self._stopped_at:
                current = timing.after_stoppage(stored, self._stopped_at[table_id], self._clock.now())
            for guard in self._guards:
                if (prepared := guard.prepare(current)) is not current:
                    current = timing.keep_time(current, prepared, self._clock.now())
            current = timing.with_old_taps_dropped(current, self._clock.now())
            after = step(current)
            if after is stored:
                return after
            committed = await self._commit(stored, current, after)
        return self._publish(committed)

    async def _commit(self, stored: Table | None, current: Table | None, after: Table) -> list[Table]:
        """`current` is `stored` with any lost time given back. Returns what changed, with `after` last."""
        for guard in self._guards:
            guard.admit(stored, after)
        now = self._clock.now()
        changes: list[tuple[Table | None, Table]] = []
        if stored and stored.id == after.id:
            changes.append((stored, after if after is current else timing.keep_time(current, after, now)))
        else:
            previous_id = None
            if stored and current:
                changes.append((stored, old := giving_way.left_behind(current, after)))
                previous_id = old.id if old.phase is Phase.CLOSED else None
            after = replace(after, previous_id=previous_id)
            changes.append((None, timing.started_afresh(after, now)))
        try:
            to_save = [Change(before, table, table.mode.keeps_on_record(table)) for before, table in changes]
            scored = await save_tables(self._database, to_save, now, self._stores)
        except StorageError as error:
            log.warning("Table %d could not be saved: %s", after.id, error)
            if stored:
                self._stop_clock(stored, now)
                self._reset_timer(stored)
            raise
        saved = zip(changes, scored, strict=True)
        return [
            self._apply(table.with_results(results) if results else table) for (_, table), results in saved
        ]

    def _apply(self, table: Table) -> Table:
        if before := self._by_id.get(table.id):
            self._remove(before)
        self._stopped_at.pop(table.id, None)
        self._only_interrupted.discard(table.id)
        if table.phase is not Phase.CLOSED:
            self._add(table)
            if not self.is_reachable(table.guild_id):
                self._stopped_at[table.id] = self._clock.now()
        self._reset_timer(table)
        return table

    def _publish(self, tables: list[Table]) -> Table:
        for table in tables:
            for watcher in self._watchers:
                try:
                    watcher(table)
                except Exception:
                    log.exception("A watcher of table %d failed", table.id)
        return tables[-1]

    def _stop_clock(self, table: Table, since: float) -> None:
        self._stopped_at[table.id] = min(self._stopped_at.get(table.id, since), since)
        self._cancel_timer(table)

    def _cancel_timer(self, table: Table) -> None:
        if timer := self._timers.pop(table.id, None):
            timer.cancel()

    def _reset_timer(self, table: Table) -> None:
        self._cancel_timer(table)
        if self.is_reachable(table.guild_id) and table.phase is not Phase.CLOSED:
            self._timers[table.id] = self._background.start(self._run_timer(table))

    async def _run_timer(self, table: Table) -> None:
        """Take the step that comes next if no person acts first. Any commit replaces this timer."""
        retry_seconds = _RETRY_SECONDS
        while True:
            try:
                await self.change(table, await self._next_step(table))
            except StorageError:
                pass  # The timer that replaces this one tries again.
            except Exception:
                log.exception("The timer of table %d failed", table.id)
                await self._clock.sleep(retry_seconds)
                retry_seconds = min(2 * retry_seconds, _LONGEST_RETRY_SECONDS)

    async def _next_step(self, table: Table) -> Step:
        if self.is_stopped(table):
            await self._clock.sleep(_RETRY_SECONDS)
            return unchanged
        if table.computers_to_act:
            # A stand-in may take over a turn whose clock has yet to start.
            turn_began = self._clock.now() - max(0, timing.idle_for(table, self._clock.now()))
            pauses = table.mode.computers_pause and not table.ending
            await self._clock.sleep_until(turn_began + self._computer_delay if pauses else 0)
            outcome = await asyncio.to_thread(thinking.think, table)
            return partial(thinking.accept_thought, thought_from=table, outcome=outcome)
        due = moves.next_due(table)
        await self._clock.sleep_until(due)
        # Only a turn is put off: a match's next deal and the end of a break are what people are waiting for.
        if table.phase is Phase.PLAYING and table.mode.has_clock and not table.paused:
            # While the bot was behind, their hand may have come late, and their tap may be waiting its turn.
            began = due - timing.time_allowed(table)
            while (later := due + self._load.seconds_behind_since(began)) > self._clock.now():
                await self._clock.sleep_until(later)
        return partial(moves.time_passes, now=self._clock.now(), fresh=self.fresh())
