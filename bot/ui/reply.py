"""Answering one interaction in time, whatever else is slow."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord.ui import LayoutView

from bot.tables.background import Background
from bot.tables.clock import Clock
from bot.ui.faults import DISCORD_FAILURES

_PATIENCE_SECONDS = 1.5  # Discord allows 3, and the trips there and back take some of them.
_TOKEN_SECONDS = 15 * 60


@dataclass(frozen=True, slots=True)
class Link:
    """The means to edit a private message, for as long as its interaction's token lives."""

    interaction: discord.Interaction
    expires: float
    followup_id: int | None = None

    async def edit(self, view: LayoutView) -> None:
        if self.followup_id is None:
            await self.interaction.edit_original_response(view=view)
        else:
            await self.interaction.followup.edit_message(self.followup_id, view=view)

    async def delete(self) -> None:
        with suppress(*DISCORD_FAILURES):  # It is only tidying, and the player may have dismissed it.
            if self.followup_id is None:
                await self.interaction.delete_original_response()
            else:
                await self.interaction.followup.delete_message(self.followup_id)


class Reply:
    """If no answer is ready in time, it tells Discord that one is coming."""

    def __init__(self, interaction: discord.Interaction, clock: Clock, background: Background) -> None:
        self._interaction = interaction
        self._response = interaction.response
        self._expires = clock.now() + _TOKEN_SECONDS
        self._thinking = False  # A command's placeholder is showing, and the first answer must replace it.
        self._calling = asyncio.Lock()
        self._reminder = background.start(self._acknowledge_if_slow(clock))

    async def private(self, view: LayoutView) -> Link:
        """A new message that only this person sees."""
        async with self._calling:
            if not self._response.is_done():
                await self._response.send_message(view=view, ephemeral=True)
            elif self._thinking:
                await self._interaction.edit_original_response(view=view)
                self._thinking = False
            else:
                sent = await self._interaction.followup.send(view=view, ephemeral=True, wait=True)
                return self._link(sent.id)
        return self._link()

    async def public(self, view: LayoutView) -> int | None:
        """A new message for everyone, and its id. None if it is too late for the answer to be public."""
        async with self._calling:
            if self._response.is_done():
                return None
            return (await self._response.send_message(view=view)).message_id

    async def update(self, view: LayoutView) -> Link:
        """Change the message that was clicked."""
        async with self._calling:
            if self._response.is_done():
                await self._interaction.edit_original_response(view=view)
            else:
                await self._response.edit_message(view=view)
        return self._link()

    async def acknowledge(self) -> Link:
        """Answer a click without changing anything. The link is to the message that was clicked."""
        async with self._calling:
            if not self._response.is_done():
                is_command = self._interaction.type is discord.InteractionType.application_command
                await self._response.defer(ephemeral=True, thinking=is_command)
                self._thinking = is_command
        return self._link()

    def finish(self) -> None:
        self._reminder.cancel()
        self._interaction.message = None  # A link keeps the interaction, and this is most of its weight.

    async def _acknowledge_if_slow(self, clock: Clock) -> None:
        await clock.sleep(_PATIENCE_SECONDS)
        with suppress(*DISCORD_FAILURES):
            await self.acknowledge()

    def _link(self, followup_id: int | None = None) -> Link:
        return Link(self._interaction, self._expires, followup_id)
