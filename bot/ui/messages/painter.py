"""Makes a table's picture off the event loop, with whichever avatars have arrived."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from bot.render.pictures.tokens import Sitter
from bot.runtime.clock import Clock
from bot.storage.records import Seat
from bot.tables.table import Table
from bot.ui.games import SCREENS, screens_of
from bot.ui.messages.avatars import Avatars


class Painter:
    def __init__(self, avatars: Avatars, clock: Clock) -> None:
        self._avatars = avatars
        self._clock = clock
        # One thread: more would only fight the event loop for the interpreter, and each keeps its own memory.
        self._thread = ThreadPoolExecutor(1, "painter")

    async def warm_up(self) -> None:
        for job in chain.from_iterable(screens.picture_preparations() for screens in SCREENS.values()):
            await asyncio.get_running_loop().run_in_executor(self._thread, job)
            await self._clock.sleep(0.01)  # Tables come first.

    async def paint(self, table: Table) -> bytes:
        job = screens_of(table).picture(table, [self._sitter(seat, table.scored) for seat in table.seats])
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    def _sitter(self, seat: Seat, scored: bool) -> Sitter:
        # A penalty is the person's, whoever played the cards.
        if seat.person and (seat.attended or scored):
            return Sitter(computer=False, avatar=self._avatars.get(seat.person.avatar))
        return Sitter(computer=True)
