"""What a table's message and its notices have in common: they are public, in the table's channel."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.storage.database import StorageError
from bot.storage.records import Ending
from bot.tables.refusal import TableRefusal
from bot.tables.runner import Tables
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.messages.live import LiveMessage, MessageServices
from bot.ui.transport.calls import Channel

log = logging.getLogger(__name__)


class InChannel(LiveMessage):
    def __init__(self, table: Table, services: MessageServices, on_idle: Callable[[int], None]) -> None:
        super().__init__(services)
        assert table.channel_id
        self.table = table  # Always the latest state.
        self._channel = Channel(services.client, table.channel_id, services.emojis.colour)
        self._on_idle = on_idle

    @property
    def language(self) -> str:
        return language_of(self._core.settings, self.table.guild_id, self.table.locale)

    async def channel_gone(self) -> None:
        self.blocked = True
        await close_without_channel(self._core.tables, self.table)

    def on_idle(self) -> None:
        self._on_idle(self.table.id)

    def _nonce(self, key: str) -> str:
        """The same for the same message, so that a retry or a restart doesn't post it twice."""
        return f"{self.table.id:x}{key}"

    async def _remember(self, saving: Awaitable[None]) -> None:
        try:
            await saving
        except StorageError as error:
            # At worst, a restart now posts something a second time.
            log.warning("What table %d has posted could not be saved: %s", self.table.id, error)


def link_to(table: Table, message_id: int | None) -> str:
    channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


async def close_without_channel(tables: Tables, table: Table) -> None:
    with suppress(TableRefusal, StorageError):  # If it stays open, it runs down by its clocks.
        await tables.change(table, lambda table: table.closed(Ending.CHANNEL_GONE))
