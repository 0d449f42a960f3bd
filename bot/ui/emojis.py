"""The bot's own four-colour suits, which it keeps among its application's emojis."""

import asyncio
import logging
from functools import lru_cache

import discord

from bot.render.pictures.cards import suit_emoji
from bot.runtime.background import Background
from bot.runtime.clock import HOUR, MINUTE, Clock
from bot.ui.screens.colour import in_colour
from bot.ui.screens.parts import Screen
from bot.ui.transport.faults import CallFailed, attempt
from engine import Suit

log = logging.getLogger(__name__)

# Nobody tells the bot when one is deleted, so it looks.
_CHECK_EVERY = HOUR
_CHECK_AFTER_TROUBLE = 5 * MINUTE


class SuitEmojis:
    def __init__(self, client: discord.Client, clock: Clock, background: Background) -> None:
        self.ids: tuple[int, ...] = ()  # By suit: all four, or none.
        self._client = client
        self._clock = clock
        self._background = background

    def colour(self, screen: Screen) -> Screen:
        return in_colour(screen, _markup(self.ids))

    def start(self) -> None:
        self._background.start(self._keep_checking())

    def refused(self) -> None:
        """Discord would not take a hand with these, so do without for a while."""
        if self.ids:
            self.ids = ()
            self._background.start(self._check_after_trouble())

    async def _check_after_trouble(self) -> None:
        await self._clock.sleep(_CHECK_AFTER_TROUBLE)
        await self._check()

    async def _keep_checking(self) -> None:
        while True:
            await self._check()
            await self._clock.sleep(_CHECK_EVERY)

    async def _check(self) -> None:
        try:
            owned = {emoji.name: emoji.id for emoji in await attempt(self._client.fetch_application_emojis())}
            if missing := [suit for suit in Suit if emoji_name(suit) not in owned]:
                self.ids = ()
            for suit in missing:
                image = await asyncio.to_thread(suit_emoji, suit)
                creating = self._client.create_application_emoji(name=emoji_name(suit), image=image)
                emoji = await attempt(creating)
                owned[emoji.name] = emoji.id
            self.ids = tuple(owned[emoji_name(suit)] for suit in Suit)
        except CallFailed as error:
            log.warning("The suit emojis could not be checked or uploaded: %s", error)


@lru_cache(maxsize=2)
def _markup(ids: tuple[int, ...]) -> dict[str, str]:
    return {str(suit): f"<:{emoji_name(suit)}:{id_}>" for suit, id_ in zip(Suit, ids, strict=False)}


def emoji_name(suit: Suit) -> str:
    """A screen reader says this before the rank."""
    return suit.name.lower()
