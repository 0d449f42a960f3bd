"""Keeps a few puzzles of each length ready, so that nobody waits for a long one."""

import asyncio
from collections import OrderedDict
from random import Random

from bot.features.puzzle.finding import Setup, fresh_setups
from bot.features.puzzle.store import LONGEST, SHORTEST
from bot.tables.core import Core, Service

_RULE_SETS_KEPT, _ON_A_SHELF = 32, 4

Shelves = dict[int, list[Setup]]  # By length.


class PuzzleStock(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._by_rules: OrderedDict[str, Shelves] = OrderedDict()
        self._searching = asyncio.Lock()
        self._chance: Random | None = None

    async def take(self, rules: str, plays: int) -> Setup:
        """Of that length, or else the nearest that a short search finds."""
        shelves = self._shelves(rules)
        await self._stock(rules, shelves, plays)
        while not any(shelves.values()):  # Others took them all first.
            await self._stock(rules, shelves, SHORTEST)
        setup = shelves[min(filter(shelves.get, shelves), key=lambda length: abs(length - plays))].pop()
        for length in {plays, min(plays + 1, LONGEST)}:
            self.core.background.start(self._stock(rules, shelves, length))
        return setup

    def _shelves(self, rules: str) -> Shelves:
        shelves = self._by_rules.pop(rules, None) or {length: [] for length in range(SHORTEST, LONGEST + 1)}
        self._by_rules[rules] = shelves
        if len(self._by_rules) > _RULE_SETS_KEPT:
            self._by_rules.popitem(last=False)
        return shelves

    async def _stock(self, rules: str, shelves: Shelves, plays: int) -> None:
        if shelves[plays]:
            return
        async with self._searching:
            if not shelves[plays]:
                self._chance = self._chance or Random(self.core.tables.fresh().seed)
                for setup in await asyncio.to_thread(
                    fresh_setups, rules, plays, self._chance.getrandbits(60)
                ):
                    shelf = shelves[min(setup.plays, LONGEST)]
                    shelf[:] = [*shelf, setup][-_ON_A_SHELF:]
