"""One table's line to its channel."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.storage.database import Database, StorageError
from bot.storage.postings import save_posting
from bot.storage.records import Posting
from bot.tables.table import Table
from bot.ui.faults import Fault, fault_of
from bot.ui.publishing.limiter import Limiter, Priority
from bot.ui.screens.parts import Screen
from bot.ui.wire import Channel

log = logging.getLogger(__name__)


@dataclass
class Outlet:
    table: Table  # Always the latest state.
    posting: Posting
    channel: Channel
    limiter: Limiter
    database: Database

    async def send(self, draw: Callable[[], Screen], key: str, ping: int | None = None) -> int:
        """`key` is the same for the same message, so that a retry or a restart doesn't post it twice."""
        await self.limiter.wait(Priority.MESSAGE)
        return await self.channel.send(draw(), f"{self.table.id:x}{key}", ping)

    async def edit(self, message_id: int, draw: Callable[[], Screen]) -> None:
        await self.limiter.wait(Priority.EDIT)
        await self.channel.edit(message_id, draw())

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
