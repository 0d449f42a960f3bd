"""Makes a table's picture off the event loop, with whichever avatars have arrived."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from bot.render.pictures.tokens import Sitter
from bot.runtime.clock import Clock
from bot.storage.records import Phase, Seat
from bot.tables.table import Table
from bot.ui.games.contract import GameScreens
from bot.ui.messages.avatars import Avatars
from bot.ui.screens.parts import PICTURE_FILE


class Painter:
    def __init__(self, games: Mapping[str, GameScreens], avatars: Avatars, clock: Clock) -> None:
        self._games = games
        self._avatars = avatars
        self._clock = clock
        # One thread: more would only fight the event loop for the interpreter, and each keeps its own memory.
        self._thread = ThreadPoolExecutor(1, "painter")

    async def warm_up(self) -> None:
        for job in chain.from_iterable(screens.picture_preparations() for screens in self._games.values()):
            await asyncio.get_running_loop().run_in_executor(self._thread, job)
            await self._clock.sleep(0.01)  # Tables come first.

    def has_picture(self, table: Table) -> bool:
        return self._games[table.game_name].illustrated and (table.scored or table.phase is Phase.PLAYING)

    async def files(self, table: Table) -> dict[str, bytes]:
        """The picture, and whatever can be downloaded beside it."""
        screens = self._games[table.game_name]
        job = screens.picture(table, [self._sitter(seat, table.scored) for seat in table.seats])
        picture = await asyncio.get_running_loop().run_in_executor(self._thread, job)
        return {PICTURE_FILE: picture} | screens.files(table)

    def _sitter(self, seat: Seat, scored: bool) -> Sitter:
        # A penalty is the person's, whoever played the cards.
        if seat.person and (seat.attended or scored):
            return Sitter(computer=False, avatar=self._avatars.get(seat.person.avatar))
        return Sitter(computer=True)
