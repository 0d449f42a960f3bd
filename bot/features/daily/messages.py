"""What the daily deal sends unasked: the rest of a result, and yesterday's winners."""

import logging
from contextlib import suppress

from bot.features.daily.actions import winners_post
from bot.features.daily.board_store import Period, read_board, standing_of
from bot.features.daily.deal_store import WINNERS_CHANNEL, Daily, daily_of
from bot.features.daily.mode import DAILY, day_of
from bot.features.daily.screens import ShownStanding
from bot.locales import speaking
from bot.storage.database import StorageError
from bot.tables.core import Service
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.messages.messages import Messages
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.limiter import Priority

log = logging.getLogger(__name__)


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
        """False if it should be tried again."""
        services, guild_id = self._messages.services, daily.guild_id
        channel_id = int(self.core.settings.get(guild_id, WINNERS_CHANNEL))
        board = await read_board(self.core.database, guild_id, Period(daily.day, daily.day), 0, 0)
        if not (channel_id and board.players):
            return True
        if (guild := services.client.get_guild(guild_id)) is None:
            return False
        with speaking(language_of(self.core.settings, guild_id, guild.preferred_locale.value)):
            content = Content(winners_post(daily, board))
        # The same each time, so that a retry or a restart doesn't post it twice.
        nonce = f"d{daily.day.toordinal():x}{guild_id:x}"
        await services.limiter.wait(Priority.MESSAGE)
        try:
            await self._messages.channel(channel_id).send(content, nonce)
        except CallFailed as failed:
            log.warning("The winners of a daily deal could not be posted: %s", failed)
            return failed.fault is not Fault.TRANSIENT
        return True
