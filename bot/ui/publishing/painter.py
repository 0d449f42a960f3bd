"""Makes a table's picture off the event loop, with whichever avatars have arrived."""

import asyncio
from collections import OrderedDict
from contextlib import suppress

import discord
from PIL import Image

from bot.render.pictures.scenes import result_picture, table_picture
from bot.render.pictures.tokens import Sitter, round_avatar
from bot.storage.records import Seat
from bot.tables.background import Background
from bot.tables.table import Table
from bot.ui.faults import DISCORD_FAILURES

_AVATARS_KEPT = 1000  # 26 KB each.


class Painter:
    def __init__(self, client: discord.Client, background: Background) -> None:
        self._client = client
        self._background = background
        self._avatars: OrderedDict[str, Image.Image | None] = OrderedDict()

    def prepare(self, table: Table) -> None:
        """Start fetching avatars. No picture waits for one."""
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
        assert table.game
        assert table.deal
        view, sitters = table.game.view(), [self._sitter(seat, table.scored) for seat in table.seats]
        if not table.scored:
            return await asyncio.to_thread(table_picture, view, sitters)
        hands = [table.game.view(seat).hand for seat in range(len(sitters))]
        penalties = [result.penalty for result in table.deal.results]
        return await asyncio.to_thread(result_picture, sitters, hands, penalties)

    def _sitter(self, seat: Seat, scored: bool) -> Sitter:
        # A penalty is the person's, whoever played the cards.
        if seat.person and (seat.attended or scored):
            return Sitter(computer=False, avatar=self._avatars.get(seat.person.avatar or ""))
        return Sitter(computer=True)

    async def _fetch(self, url: str) -> None:
        with suppress(*DISCORD_FAILURES):  # OSError is among them, for a file that is no picture.
            avatar = await asyncio.to_thread(round_avatar, await self._client.http.get_from_cdn(url))
            if url in self._avatars:
                self._avatars[url] = avatar
