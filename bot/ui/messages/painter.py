"""Makes a table's picture off the event loop, with whichever avatars have arrived."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import TypeVar

import discord
from PIL import Image

from bot.render.pictures.tokens import Sitter, small_avatar
from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.records import Seat
from bot.tables.table import Table
from bot.ui.games import SCREENS, screens_of
from bot.ui.transport.calls import fetch_avatar
from bot.ui.transport.faults import CallFailed

_AVATARS_KEPT = 2000  # 7 KB each.
_RETRY_SECONDS = 300

Outcome = TypeVar("Outcome")


class Painter:
    def __init__(self, client: discord.Client, clock: Clock, background: Background) -> None:
        self._client = client
        self._clock = clock
        self._background = background
        self._avatars: OrderedDict[str, Image.Image | None] = OrderedDict()
        # One thread: more would only fight the event loop for the interpreter, and each keeps its own memory.
        self._thread = ThreadPoolExecutor(1, "painter")

    async def warm_up(self) -> None:
        for job in chain.from_iterable(screens.picture_preparations() for screens in SCREENS.values()):
            await self._off_the_loop(job)
            await self._clock.sleep(0.01)  # Tables come first.

    def prepare(self, table: Table) -> None:
        """A watcher: it starts fetching avatars. No picture waits for one."""
        for seat in table.seats:
            if not (url := seat.person and seat.person.avatar):
                continue
            if url not in self._avatars:
                self._avatars[url] = None
                self._background.start(self._fetch(url))
            self._avatars.move_to_end(url)
        while len(self._avatars) > _AVATARS_KEPT:
            self._avatars.popitem(last=False)

    async def paint(self, table: Table) -> bytes:
        sitters = [self._sitter(seat, table.scored) for seat in table.seats]
        return await self._off_the_loop(screens_of(table).picture(table, sitters))

    async def _off_the_loop(self, job: Callable[..., Outcome], *arguments: object) -> Outcome:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, *arguments)

    def _sitter(self, seat: Seat, scored: bool) -> Sitter:
        # A penalty is the person's, whoever played the cards.
        if seat.person and (seat.attended or scored):
            return Sitter(computer=False, avatar=self._avatars.get(seat.person.avatar or ""))
        return Sitter(computer=True)

    async def _fetch(self, url: str) -> None:
        try:
            avatar = await self._off_the_loop(small_avatar, await fetch_avatar(self._client, url))
        except (CallFailed, OSError):  # The second is for a file that is no picture.
            await self._clock.sleep(_RETRY_SECONDS)
            self._avatars.pop(url, None)  # So that the next table to show it asks again.
        else:
            if url in self._avatars:
                self._avatars[url] = avatar
