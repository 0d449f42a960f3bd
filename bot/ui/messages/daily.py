"""What the daily deal sends unasked: the rest of a result, and yesterday's winners."""

import logging
from contextlib import suppress

from bot.locales import speaking
from bot.storage.daily_boards import Period, read_board
from bot.storage.daily_deals import Daily, daily_of, daily_settings
from bot.storage.database import StorageError
from bot.tables.daily.progress import progress_of
from bot.tables.kinds.daily import DAILY
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.messages.live import MessageServices
from bot.ui.messages.panels import Panels
from bot.ui.screens.daily_boards import winners_screen
from bot.ui.transport.calls import Channel, Content
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.limiter import Priority

log = logging.getLogger(__name__)


class DailyMessages:
    def __init__(self, services: MessageServices, panels: Panels) -> None:
        self._services = services
        self._panels = panels

    def watch(self, table: Table) -> None:
        """A panel is drawn without the database, so the place and the streak are fetched for it."""
        if table.kind is DAILY and table.scored:
            self._services.background.start(self._complete_result(table))

    async def _complete_result(self, table: Table) -> None:
        database = self._services.database
        if not self._panels.is_live(table.id, table.host_id):
            return
        with suppress(StorageError), self._panels.answering(table.id, table.host_id, 0, 0) as panel:
            if daily := await daily_of(database, table.guild_id, DAILY.day_of(table)):
                panel.content.game_state = await progress_of(database, daily, table.host_id)

    async def post_winners(self, daily: Daily) -> bool:
        """False if it should be tried again."""
        services, guild_id = self._services, daily.guild_id
        channel_id = (await daily_settings(services.database, guild_id)).channel_id
        board = await read_board(services.database, guild_id, Period(daily.day, daily.day), 0, 0)
        if not (channel_id and board.players):
            return True
        if (guild := services.client.get_guild(guild_id)) is None or guild.unavailable:
            return False
        with speaking(language_of(services.settings, guild_id, guild.preferred_locale.value)):
            content = Content(winners_screen(daily, board))
        # The same each time, so that a retry or a restart doesn't post it twice.
        nonce = f"d{daily.day.toordinal():x}{guild_id:x}"
        await services.limiter.wait(Priority.MESSAGE)
        try:
            await Channel(services.client, channel_id, services.emojis.colour).send(content, nonce)
        except CallFailed as failed:
            log.warning("The winners of a daily deal could not be posted: %s", failed)
            return failed.fault is not Fault.TRANSIENT
        return True
