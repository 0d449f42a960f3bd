"""One table's line to its channel."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import discord
from discord.ui import LayoutView

from bot.storage.database import Database, StorageError
from bot.storage.postings import save_posting
from bot.storage.records import Posting
from bot.tables.table import Table
from bot.ui.faults import Fault, fault_of
from bot.ui.publishing.limiter import Limiter, Priority

log = logging.getLogger(__name__)

_NO_PINGS = discord.AllowedMentions.none()


@dataclass
class Outlet:
    table: Table  # Always the latest state.
    posting: Posting
    channel: discord.PartialMessageable
    limiter: Limiter
    database: Database

    async def send(self, draw: Callable[[], LayoutView], key: str, ping: int | None = None) -> int:
        """For a few minutes Discord won't post the same `key` twice, so a retry or a restart can't."""
        await self.limiter.wait(Priority.MESSAGE)
        mentions = (
            _NO_PINGS.merge(discord.AllowedMentions(users=[discord.Object(ping)])) if ping else _NO_PINGS
        )
        nonce = f"{self.table.id:x}{key}"[:25]
        return (await self.channel.send(view=draw(), allowed_mentions=mentions, nonce=nonce)).id

    async def edit(self, message_id: int, draw: Callable[[], LayoutView]) -> None:
        await self.limiter.wait(Priority.EDIT)
        # discord.py drops the client's allowed_mentions from an edit that has no content.
        await self.channel.get_partial_message(message_id).edit(view=draw(), allowed_mentions=_NO_PINGS)

    async def delete(self, message_id: int) -> None:
        await self.limiter.wait(Priority.MESSAGE)
        try:
            await self.channel.get_partial_message(message_id).delete()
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
