"""Answering one interaction in time, whatever else is slow."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.ui.screens.parts import Screen
from bot.ui.transport.calls import NO_FILES, Answer, Files, Token
from bot.ui.transport.faults import CallFailed, Fault

_PATIENCE_SECONDS = 1.5  # Discord allows 3, and the trips there and back take some of them.
_TOKEN_SECONDS = 15 * 60


class PrivateMessage(NamedTuple):
    """A message, and the token that can change it until it expires."""

    id: int
    token: Token
    expires: float
    is_original: bool = True  # The token's first answer, or the message that was tapped.

    async def edit(self, screen: Screen, files: Files = NO_FILES) -> None:
        await self.token.edit(None if self.is_original else self.id, screen, files)

    async def post_another(self, screen: Screen) -> "PrivateMessage":
        return self._replace(id=await self.token.follow_up(screen), is_original=False)

    async def delete(self) -> None:
        """It is only tidying, and the player may have dismissed it, so only what may pass is a fault."""
        try:
            await self.token.delete(None if self.is_original else self.id)
        except CallFailed as failed:
            if failed.fault is Fault.TRANSIENT:
                raise


FollowUp = Callable[[PrivateMessage, Screen], Awaitable[PrivateMessage]]


class Reply:
    """If no answer is ready in time, it tells Discord that one is coming."""

    def __init__(
        self, interaction: discord.Interaction, token: Token, clock: Clock, background: Background
    ) -> None:
        self.tapped_id = interaction.message.id if interaction.message else 0
        self.refused = False  # The answer says that it wasn't done.
        self._token = token
        self._original = PrivateMessage(self.tapped_id, token, clock.now() + _TOKEN_SECONDS)
        self._is_command = interaction.type is discord.InteractionType.application_command
        self._answered = False
        self._placeholder = False  # A command's "thinking…" is showing, and the next answer must replace it.
        self._calling = asyncio.Lock()
        self._reminder = clock.call_later(_PATIENCE_SECONDS, lambda: background.start(self._remind()))

    async def private(
        self, screen: Screen, follow_up: FollowUp = PrivateMessage.post_another
    ) -> PrivateMessage:
        """A new message that only this person sees."""
        async with self._calling:
            if not self._answered:
                self._original = self._original._replace(id=await self._token.answer_with_message(screen))
            elif self._placeholder:
                await self._original.edit(screen)
            else:
                return await follow_up(self._original, screen)
            self._answered, self._placeholder = True, False
        return self._original

    async def public(self, screen: Screen) -> int | None:
        """A new message for everyone, and its id. None if it is too late for the answer to be public."""
        async with self._calling:
            if self._answered:
                return None
            message_id = await self._token.answer_with_message(screen, private=False)
            self._answered = True
        return message_id

    async def follow_in_public(self, screen: Screen) -> None:
        """A further message, for everyone, after a click has been answered."""
        await self._token.follow_up(screen, private=False)

    async def update(self, screen: Screen) -> PrivateMessage:
        """Change the message that was clicked."""
        async with self._calling:
            await (
                self._original.edit(screen) if self._answered else self._token.answer(Answer.UPDATE, screen)
            )
            self._answered = True
        return self._original

    async def acknowledge(self) -> PrivateMessage:
        """Answer a click without changing anything. What it returns leads to the message that was clicked."""
        async with self._calling:
            if not self._answered and self._is_command:
                self._original = self._original._replace(id=await self._token.answer_with_message(None))
                self._placeholder = True
            elif not self._answered:
                await self._token.answer(Answer.NO_CHANGE_YET)
            self._answered = True
        return self._original

    def finish(self) -> None:
        self._reminder.cancel()
        del self._reminder  # Its callback holds this reply: a reference cycle.

    async def _remind(self) -> None:
        with suppress(CallFailed):
            await self.acknowledge()
