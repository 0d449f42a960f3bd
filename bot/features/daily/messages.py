"""What the daily deal sends unasked: the rest of a result, and the winners of a day or a month."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.features.daily.actions import month_winners_post, winners_post
from bot.features.daily.board_store import read_placings, standing_of
from bot.features.daily.days import Period
from bot.features.daily.deal_store import WINNERS_CHANNEL, Daily, daily_of
from bot.features.daily.mode import DAILY, day_of
from bot.features.daily.screens import ShownStanding
from bot.storage.database import StorageError
from bot.tables.core import Service
from bot.tables.table import Table
from bot.ui.messages.messages import Messages
from bot.ui.messages.news import post_news
from bot.ui.screens.parts import Screen


class DailyMessages(Service):
    def __init__(self, messages: Messages) -> None:
        super().__init__(messages.core)
        self._messages = messages
        self._panels = messages.panels

    def watch(self, table: Table) -> None:
        """A panel is drawn without the database, so the place and the streak are fetched for it."""
        if table.mode is DAILY and table.scored:
            self.core.background.start(self._complete_result(table))

    async def _complete_result(self, table: Table) -> None:
        database = self.core.database
        if not self._panels.is_live(table.id, table.host_id):
            return
        with suppress(StorageError), self._panels.answering(table.id, table.host_id, 0, 0) as panel:
            if daily := await daily_of(database, table.guild_id, day_of(table)):
                panel.content.keep(ShownStanding(await standing_of(database, daily, table.host_id)))

    def is_in_server(self, guild_id: int) -> bool:
        guild = self._messages.services.client.get_guild(guild_id)
        return guild is not None and not guild.unavailable and self.core.tables.is_reachable(guild_id)

    async def post_winners(self, daily: Daily) -> bool:
        placings = await read_placings(self.core.database, daily.guild_id, Period(daily.day, daily.day))
        draw = partial(winners_post, daily, placings)
        return not placings or await self._post(daily.guild_id, f"d{daily.day.toordinal():x}", draw)

    async def post_month_winners(self, guild_id: int, month: Period) -> bool:
        placings = await read_placings(self.core.database, guild_id, month)
        if not any(placing.wins for placing in placings):
            return True
        return await self._post(
            guild_id, f"m{month.first.toordinal():x}", partial(month_winners_post, month, placings)
        )

    async def _post(self, guild_id: int, key: str, draw: Callable[[], Screen]) -> bool:
        """False if it should be tried again."""
        channel_id = int(self.core.settings.get(guild_id, WINNERS_CHANNEL))
        return not channel_id or await post_news(
            self._messages, guild_id, channel_id, draw, f"{key}{guild_id:x}"
        )
