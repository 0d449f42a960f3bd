"""Beginning and ending each server's day, and its month."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Protocol
from weakref import WeakValueDictionary

from bot.features.daily import deal_store as stored
from bot.features.daily.choosing import choose
from bot.features.daily.days import Period, next_day
from bot.features.daily.deal_store import Daily, Stage
from bot.features.daily.spares import save_spare, spare_for
from bot.features.daily.store import unscored_tables
from bot.runtime.clock import HOUR, MINUTE
from bot.runtime.jobs import JobFailed
from bot.storage.database import StorageError
from bot.storage.records import DealRecord, net_points
from bot.tables import thinking
from bot.tables.core import Core, Service
from bot.tables.games import MAIN_GAME
from bot.tables.refusal import TableRefusal
from bot.tables.steps.presence import stand_in
from bot.ui.zones import zone_of

log = logging.getLogger(__name__)

_SECONDS_TO_PLAY_OUT = 30  # In which, as a rule, the tables' own timers have done it.
_FIRST_RETRY_SECONDS, _LONGEST_WAIT = 15, 10 * MINUTE
_NEWS_FOR = 24 * HOUR
_LONGEST_DAY = 25 * HOUR
_FAIR_CHANCE = 6 * HOUR  # If the bot is there for less of a day than this, missing it ends no streak.
_SPREAD_OF_CHOOSING = 5 * HOUR


class ChoosingReason(Enum):
    FAILED = auto()


class Announcer(Protocol):
    """A post gives False if it should be tried again."""

    def is_in_server(self, guild_id: int) -> bool: ...

    async def post_winners(self, daily: Daily) -> bool: ...

    async def post_month_winners(self, guild_id: int, month: Period) -> bool: ...


class Dailies(Service):
    def __init__(self, core: Core, announcer: Announcer) -> None:
        super().__init__(core)
        self._announcer = announcer
        self._failed_until: dict[int, float] = {}
        self._jobs_ahead: dict[int, int] = {}
        self._locks: WeakValueDictionary[tuple[int, date | None], asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        for day in await stored.days_not_done(self.core.database):
            self.core.background.start(self._end_on_time(*day))
        for month in await stored.months_not_done(self.core.database):
            self.core.background.start(self._end_month_on_time(*month))
        for guild_id, last in await stored.done_with_no_next_day(self.core.database):
            self.core.background.start(self._note_next_playable(guild_id, last))

    def jobs_ahead(self, guild_id: int) -> int:
        """Of the choosing of today's deal, which all who have asked for it are waiting for."""
        return self._jobs_ahead.get(guild_id, 0)

    async def today(self, guild_id: int) -> Daily:
        """If none was chosen ahead, the first to ask waits for that."""
        async with self._locks.setdefault((guild_id, None), asyncio.Lock()):
            if running := (await self.calendar(guild_id))[0]:
                return running
            rules = self.core.settings.server_rules(guild_id, MAIN_GAME)
            line = await spare_for(self.core.database, guild_id, rules) or await self._choose(guild_id)
            running, day, ends_at = await self.calendar(guild_id)
            if running:  # The clock has been put right meanwhile.
                return running
            daily = Daily(guild_id, day, ends_at, line, net_points([r.penalty for r in line.results])[0])
            if await stored.save_daily(self.core.database, daily):
                self.core.background.start(self._end_month_on_time(guild_id, Period.month_of(day)))
            self.core.background.start(self._end_on_time(guild_id, day, ends_at))
            return daily

    async def _choose(self, guild_id: int) -> DealRecord:
        """If it fails, those who have queued up behind are told so, and don't each try again."""
        if self.core.clock.now() >= self._failed_until.get(guild_id, 0):
            try:
                on_place = partial(self._jobs_ahead.__setitem__, guild_id)
                return await self.core.jobs.do(self._choice_for(guild_id), on_place)
            except JobFailed:
                log.exception("A daily deal could not be chosen")
                self._failed_until[guild_id] = self.core.clock.now() + MINUTE
            finally:
                self._jobs_ahead.pop(guild_id, None)
        raise TableRefusal(ChoosingReason.FAILED)

    async def _choose_ahead(self, guild_id: int, ends_at: float) -> None:
        """Some hours before the day ends, and not for all servers at once."""
        database, settings = self.core.database, self.core.settings
        await self._sleep_past(ends_at - HOUR - Random(guild_id).uniform(0, _SPREAD_OF_CHOOSING))
        try:
            if not await spare_for(database, guild_id, settings.server_rules(guild_id, MAIN_GAME)):
                await save_spare(
                    database, guild_id, await self.core.jobs.do_as_upkeep(self._choice_for(guild_id))
                )
        except (StorageError, JobFailed) as error:
            log.warning("The next daily deal could not be chosen ahead: %s", error)

    def _choice_for(self, guild_id: int) -> Callable[[], DealRecord]:
        return partial(
            choose, self.core.tables.fresh().seed, self.core.settings.server_rules(guild_id, MAIN_GAME)
        )

    async def calendar(self, guild_id: int) -> tuple[Daily | None, date, float]:
        """Today's deal if it has been chosen, its date and its end."""
        database, now = self.core.database, self.core.clock.now()
        zone = zone_of(self.core.settings, guild_id)
        ended = await stored.last_ended(database, guild_id, now)
        day, ends_at = next_day(now, zone, ended)
        for daily in await stored.dailies_after(database, guild_id, ended):
            if daily.day > day and daily.ends_at > now + _LONGEST_DAY:
                break  # It was chosen while the clock was ahead, and waits for its date.
            if daily.is_running(now):
                return daily, daily.day, daily.ends_at
            day, ends_at = next_day(now, zone, daily.day)
        return None, day, ends_at

    async def before_zone_change(self, guild_id: int) -> None:
        """Once a server has begun, today keeps its end. So no try is cut short."""
        if await stored.recent_days(self.core.database, guild_id, date.max, 1):
            await self.today(guild_id)

    async def when_over(self, guild_id: int, day: date) -> Daily | None:
        """That day's deal, only if anyone may now see its cards. It finishes any try that is overdue."""
        async with self._locks.setdefault((guild_id, day), asyncio.Lock()):
            daily = await stored.daily_of(self.core.database, guild_id, day)
            if daily is None or daily.is_running(self.core.clock.now()):
                return None
            if daily.stage is Stage.OPEN:
                for table_id in await unscored_tables(self.core.database, guild_id, day):
                    await self.play_out(table_id)
                await stored.reach_stage(self.core.database, daily, Stage.OVER)
            return daily

    async def play_out(self, table_id: int) -> None:
        """What the table's own timer does at the day's end, for when that can't be waited for."""
        while table := await self.core.tables.find(table_id):
            outcome = await asyncio.to_thread(thinking.think, stand_in(table, 0))
            with suppress(TableRefusal):  # The timer was first.
                step = partial(thinking.accept_thought, thought_from=table, outcome=outcome)
                await self.core.tables.change(table, step)

    async def _end_on_time(self, guild_id: int, day: date, ends_at: float) -> None:
        self.core.background.start(self._choose_ahead(guild_id, ends_at))
        await self._sleep_past(ends_at)
        await self._keep_trying(partial(self._end, guild_id, day))
        await self._note_next_playable(guild_id, day)

    async def _end_month_on_time(self, guild_id: int, month: Period) -> None:
        await self._keep_trying(partial(self._end_month, guild_id, month))

    async def _sleep_past(self, ends_at: float) -> None:
        # In short sleeps, since one doesn't count the time for which the machine was asleep.
        while (left := ends_at + _SECONDS_TO_PLAY_OUT - self.core.clock.now()) > 0:
            await self.core.clock.sleep_until(self.core.clock.now() + min(left, _LONGEST_WAIT))

    async def _keep_trying(self, attempt: Callable[[], Awaitable[bool]]) -> None:
        wait = _FIRST_RETRY_SECONDS
        while True:
            try:
                if await attempt():
                    return
            except StorageError as error:
                log.warning("The end of a daily deal could not be saved: %s", error)
            await self.core.clock.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)

    async def _note_next_playable(self, guild_id: int, after: date) -> None:
        """The first day for which the bot is there long enough."""
        clock, database = self.core.clock, self.core.database
        try:
            while True:
                zone = zone_of(self.core.settings, guild_id)
                day, ends_at = next_day(clock.now() + _FAIR_CHANCE, zone, after)
                await clock.sleep_until(max(clock.now(), ends_at - 24 * HOUR) + _FAIR_CHANCE)
                if clock.now() < ends_at:  # Or else the machine slept through that day.
                    break
            if self._announcer.is_in_server(guild_id):
                await stored.note_playable(database, guild_id, day)
        except StorageError as error:
            log.warning("That a daily deal could be played was not saved: %s", error)

    async def _end(self, guild_id: int, day: date) -> bool:
        if (daily := await self.when_over(guild_id, day)) is None:  # Erased, or the clock was put back.
            return await stored.daily_of(self.core.database, guild_id, day) is None
        if not self._announcer.is_in_server(guild_id):
            return False
        is_news = self.core.clock.now() < daily.ends_at + _NEWS_FOR
        if is_news and not await self._announcer.post_winners(daily):
            return False
        await stored.reach_stage(self.core.database, daily, Stage.DONE)
        return True

    async def _end_month(self, guild_id: int, month: Period) -> bool:
        """It waits a day at a time, since the zone may change, and the last day may have no deal."""
        _daily, day, ends_at = await self.calendar(guild_id)
        while day <= month.last:
            await self._sleep_past(ends_at)
            _daily, day, ends_at = await self.calendar(guild_id)
        if not (stages := await stored.stages_in(self.core.database, guild_id, month)):
            return True  # Erased.
        if stages != {Stage.DONE} or not self._announcer.is_in_server(guild_id):
            return False
        if not await self._announcer.post_month_winners(guild_id, month):
            return False
        await stored.note_month_done(self.core.database, guild_id, month)
        return True
