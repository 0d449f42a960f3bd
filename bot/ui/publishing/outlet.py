"""One table's line to its channel."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import discord

from bot.storage.database import Database, StorageError
from bot.storage.postings import save_posting
from bot.storage.records import Posting
from bot.tables.settings import Settings
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.transport.calls import Channel, Content
from bot.ui.transport.faults import Fault, fault_of
from bot.ui.transport.limiter import Limiter, Priority

log = logging.getLogger(__name__)

Draw = Callable[[], Awaitable[Content]]


@dataclass
class Outlet:
    table: Table  # Always the latest state.
    posting: Posting
    channel: Channel
    limiter: Limiter
    database: Database
    settings: Settings

    @property
    def language(self) -> str:
        return language_of(self.settings, self.table.guild_id, self.table.locale)

    async def send(self, draw: Draw, key: str, pings: Sequence[int] = ()) -> int:
        """`key` is the same for the same message, so that a retry or a restart doesn't post it twice."""
        return await self.channel.send(
            await self._in_turn(draw, Priority.MESSAGE), f"{self.table.id:x}{key}", pings
        )

    async def edit(self, message_id: int, draw: Draw) -> None:
        await self.channel.edit(message_id, await self._in_turn(draw, Priority.EDIT))

    async def delete(self, message_id: int) -> None:
        await self.limiter.wait(Priority.MESSAGE)
        try:
            await self.channel.delete(message_id)
        except discord.HTTPException as error:
            if fault_of(error) not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise

    async def remember(self, posting: Posting) -> None:
        self.posting = posting
        try:
            await save_posting(self.database, posting)
        except StorageError as error:
            # At worst, a restart now posts something a second time.
            log.warning("What table %d has posted could not be saved: %s", self.table.id, error)

    async def _in_turn(self, draw: Draw, priority: Priority) -> Content:
        # Drawn before the wait, so that the call leaves when the limiter says; and again if it went stale.
        table, content = self.table, await draw()
        await self.limiter.wait(priority)
        return content if self.table is table else await draw()
