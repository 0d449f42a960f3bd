"""Puts an evening's summary right when one of its deals is struck or restored."""

import asyncio
import logging

from bot.locales import speaking
from bot.storage.archive import deals_up_to
from bot.storage.database import StorageError
from bot.storage.summaries import Summary, summaries_around
from bot.tables.core import Service
from bot.tables.steps.groups import evening_of
from bot.ui.languages import language_of
from bot.ui.messages.messages import Messages
from bot.ui.screens.evening import summary_text
from bot.ui.transport.faults import CallFailed
from bot.ui.transport.limiter import Priority

log = logging.getLogger(__name__)


class Summaries(Service):
    def __init__(self, messages: Messages) -> None:
        super().__init__(messages.core)
        self._messages = messages
        self._one_at_a_time = asyncio.Lock()

    async def deal_ruled_on(self, guild_id: int, table_id: int) -> None:
        self.core.background.start(self._follow(guild_id, table_id))

    async def _follow(self, guild_id: int, table_id: int) -> None:
        try:
            async with self._one_at_a_time:
                for summary, locale in await summaries_around(self.core.database, guild_id, table_id):
                    await self._edit(summary, table_id, language_of(self.core.settings, guild_id, locale))
        except (StorageError, CallFailed) as error:
            log.warning("An evening's summary could not be put right after a strike: %s", error)

    async def _edit(self, summary: Summary, table_id: int, language: str) -> None:
        deals = await deals_up_to(self.core.database, summary.table_id, summary.first_id)
        deals = [each for each in deals if each.finished_at <= summary.posted_at]  # One may end in private.
        if any(each.table_id == table_id for each in deals):
            with speaking(language):
                text = summary_text(evening_of(deals))
            await self._messages.services.limiter.wait(Priority.MESSAGE)
            await self._messages.channel(summary.channel_id).edit_notice(summary.message_id, text)
