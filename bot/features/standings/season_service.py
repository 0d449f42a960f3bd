"""Ends the seasons that are planned to end, and posts their winners."""

import asyncio
import logging
from datetime import date, datetime, time
from functools import partial

from bot.features.standings import season_store
from bot.features.standings.season_screens import winners_screen
from bot.features.standings.season_store import Plan
from bot.runtime.background import uninterrupted
from bot.runtime.clock import MINUTE
from bot.storage.database import StorageError
from bot.tables.core import Service
from bot.ui.messages.messages import Messages
from bot.ui.messages.news import post_news
from bot.ui.zones import zone_of

log = logging.getLogger(__name__)

# Short, since a sleep doesn't count the time for which the machine was asleep, and a zone can change.
_LONGEST_SLEEP = 10 * MINUTE
_FIRST_RETRY_SECONDS = 15


def next_start(today: date, months: int) -> date:
    """The first day of the next month, or of the next quarter."""
    years, month = divmod((today.month - 1) // months * months + months, 12)
    return date(today.year + years, month + 1, 1)


class Seasons(Service):
    def __init__(self, messages: Messages) -> None:
        super().__init__(messages.core)
        self._messages = messages
        self._plans: dict[int, Plan] = {}  # By server.
        self._has_news = True  # Until the database has been asked.
        self._keeping_time: asyncio.Task[None] | None = None

    async def load(self) -> None:
        self._plans = await season_store.read_plans(self.core.database)
        self._look_now()

    def plan_of(self, guild_id: int) -> Plan | None:
        return self._plans.get(guild_id)

    def end_of_present(self, guild_id: int) -> float | None:
        """None if it ends by hand."""
        plan, zone = self._plans.get(guild_id), zone_of(self.core.settings, guild_id)
        return datetime.combine(plan.next_start, time(), zone).timestamp() if plan else None

    async def plan(self, guild_id: int, months: int, channel_id: int) -> None:
        """With no months, seasons end by hand."""

        async def save() -> None:
            plan = self._plan_from_today(guild_id, months, channel_id) if months else None
            await season_store.save_plan(self.core.database, guild_id, plan)
            self._plans = await season_store.read_plans(self.core.database)
            self._look_now()

        await uninterrupted(save())

    def _plan_from_today(self, guild_id: int, months: int, channel_id: int) -> Plan:
        today = datetime.fromtimestamp(self.core.clock.now(), zone_of(self.core.settings, guild_id)).date()
        return Plan(months, channel_id, next_start(today, months))

    def _look_now(self) -> None:
        if self._keeping_time:
            self._keeping_time.cancel()
        self._keeping_time = self.core.background.start(self._keep_time())

    async def _keep_time(self) -> None:
        clock, retry = self.core.clock, _FIRST_RETRY_SECONDS
        while self._plans or self._has_news:
            all_done = await self._do_what_is_due()
            coming = [when for when in map(self.end_of_present, self._plans) if when and when > clock.now()]
            await clock.sleep_until(min([clock.now() + (_LONGEST_SLEEP if all_done else retry), *coming]))
            retry = _FIRST_RETRY_SECONDS if all_done else min(2 * retry, _LONGEST_SLEEP)

    async def _do_what_is_due(self) -> bool:
        """False if something has to be tried again."""
        try:
            ended = [await self._end(guild_id) for guild_id in list(self._plans) if self._is_due(guild_id)]
            if ended:
                self._plans = await season_store.read_plans(self.core.database)
            if self._has_news:
                self._has_news = not await self._announce()
        except StorageError as error:
            log.warning("The end of a season could not be saved: %s", error)
            return False
        return all(ended) and not self._has_news

    def _is_due(self, guild_id: int) -> bool:
        ends_at = self.end_of_present(guild_id)
        return ends_at is not None and ends_at <= self.core.clock.now()

    async def _end(self, guild_id: int) -> bool:
        due, self._has_news = self._plans[guild_id], True
        following = self._plan_from_today(guild_id, due.months, due.channel_id)
        return await season_store.end_as_planned(
            self.core.database, guild_id, due, following, self.core.clock.now()
        )

    async def _announce(self) -> bool:
        all_posted = True
        for guild_id, channel_id, winners in await season_store.unannounced(self.core.database):
            season = winners.ranking.season
            news, nonce = partial(winners_screen, winners), f"s{season:x}-{guild_id:x}"
            if await post_news(self._messages, guild_id, channel_id, news, nonce):
                await season_store.note_announced(self.core.database, guild_id, season)
            else:
                all_posted = False
        return all_posted
