"""The avatars of everyone who is seated, and of some who lately were. No picture waits for one."""

import asyncio
from collections import Counter, OrderedDict

import discord
from PIL import Image

from bot.render.pictures.tokens import small_avatar
from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.records import Phase
from bot.tables.table import Table
from bot.ui.transport.calls import fetch_avatar
from bot.ui.transport.faults import CallFailed

_SPARES_KEPT = 500  # 7 KB each.
_FETCHES_AT_ONCE = 4
_RETRY_SECONDS = 300


class Avatars:
    def __init__(self, client: discord.Client, clock: Clock, background: Background) -> None:
        self._client = client
        self._clock = clock
        self._background = background
        self._by_url: dict[str, Image.Image | None] = {}
        self._at_table: dict[int, frozenset[str]] = {}
        self._seats_using: Counter[str] = Counter()
        self._spares: OrderedDict[str, None] = OrderedDict()
        self._fetching = asyncio.Semaphore(_FETCHES_AT_ONCE)

    def get(self, url: str | None) -> Image.Image | None:
        return self._by_url.get(url or "")

    def watch(self, table: Table) -> None:
        """The watcher: it fetches those that the table lacks, and lets go of a closed table's."""
        before = self._at_table.pop(table.id, frozenset())
        wanted = frozenset(seat.person.avatar for seat in table.seats if seat.person and seat.person.avatar)
        if table.phase is Phase.CLOSED or not table.channel_id:
            wanted = frozenset()
        elif wanted:
            self._at_table[table.id] = wanted
        for url in wanted - before:
            self._seats_using[url] += 1
            self._spares.pop(url, None)
        for url in [url for url in wanted if url not in self._by_url]:
            self._by_url[url] = None
            self._background.start(self._fetch(url))
        for url in before - wanted:
            self._release(url)

    def _release(self, url: str) -> None:
        self._seats_using[url] -= 1
        if not self._seats_using[url]:
            del self._seats_using[url]
            self._spares[url] = None
        if len(self._spares) > _SPARES_KEPT:
            self._by_url.pop(self._spares.popitem(last=False)[0], None)

    async def _fetch(self, url: str) -> None:
        try:
            async with self._fetching:
                avatar = await asyncio.to_thread(small_avatar, await fetch_avatar(self._client, url))
        except (CallFailed, OSError):  # The second is for a file that is no picture.
            await self._clock.sleep(_RETRY_SECONDS)
            self._by_url.pop(url, None)  # So that the table's next change asks again.
        else:
            if url in self._by_url:
                self._by_url[url] = avatar
