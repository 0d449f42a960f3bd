"""Splitting a hand into plays."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.bigtwo.plays import Play


class Plan(NamedTuple):
    cost: float
    plays: tuple[Play, ...]


class Planner:
    """Finds the cheapest way to empty any part of one hand. At the default cost, that is the fewest plays."""

    def __init__(self, plays: Iterable[Play], cost: Callable[[Play], float] = lambda _play: 1) -> None:
        self._by_lowest_card: dict[int, list[tuple[Play, float]]] = defaultdict(list)
        for play in plays:
            self._by_lowest_card[_lowest_bit(play.mask)].append((play, cost(play)))
        self._plans = {0: Plan(0, ())}

    def plan(self, mask: int) -> Plan:
        if mask not in self._plans:
            # Some play must hold the lowest card, so only those need trying.
            options = []
            for play, cost in self._by_lowest_card[_lowest_bit(mask)]:
                if play.mask & mask == play.mask:
                    rest = self.plan(mask ^ play.mask)
                    options.append(Plan(cost + rest.cost, (play, *rest.plays)))
            self._plans[mask] = min(options, key=lambda plan: plan.cost)
        return self._plans[mask]


def _lowest_bit(mask: int) -> int:
    return mask & -mask
