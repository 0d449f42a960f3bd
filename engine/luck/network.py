"""The small network behind par. It is plain Python, because NumPy is slow to load."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import resources
from math import exp, fsum
from operator import mul

from engine.bigtwo.controller import GameController
from engine.bigtwo.rules import Rules
from engine.cards import Card
from engine.luck.facts import seat_facts, table_facts

Layer = Sequence[Sequence[float]]  # A row of weights for each unit, with its bias last.


def par(rules: Rules, hands: Iterable[Iterable[Card]], opener: int | None = None) -> tuple[float, ...]:
    """The net points that each seat can expect from the cards as dealt. They add up to zero.

    `hands` and `opener` are as for `GameController`.
    """
    return expected_points(GameController(rules, hands, opener=opener), _trained_layers())


def expected_points(game: GameController, layers: Mapping[str, Layer]) -> tuple[float, ...]:
    """Each seat has a chance of winning, and a penalty to expect if it doesn't. The winner collects."""
    seats = len(game.dealt)
    table = table_facts(game.rules, seats)
    own = [_rectified(layers["own"], facts + table) for facts in seat_facts(game)]
    worst = _worst_penalties(game)  # The network can guess wildly about hands that no dealer would give.
    odds, penalties = [], []
    for seat in range(seats):
        others = own[seat + 1 :] + own[:seat]
        average = [sum(unit) / len(others) for unit in zip(*others, strict=True)]
        joined = _rectified(layers["joined"], own[seat] + others[0] + others[-1] + average + table)
        log_odds, log_penalty = _outputs(layers[game.rules.scoring], joined)
        odds.append(exp(log_odds))
        penalties.append(min(exp(log_penalty), worst[seat]))
    pot, all_odds = fsum(penalties), fsum(odds)  # `fsum` gives the same, whichever seat comes first.
    return tuple(pot * share / all_odds - penalty for share, penalty in zip(odds, penalties, strict=True))


def _worst_penalties(game: GameController) -> list[int]:
    if game.rules.for_places:
        return [len(game.dealt) - 1] * len(game.dealt)
    return [len(hand) * game.rules.penalty_factor(hand, len(hand)) for hand in game.dealt]


@cache
def _trained_layers() -> dict[str, Layer]:
    layers: dict[str, Layer] = json.loads((resources.files(__package__) / "weights.json").read_bytes())
    return layers


def _outputs(layer: Layer, inputs: list[float]) -> list[float]:
    inputs = [*map(float, inputs), 1.0]
    return [sum(map(mul, weights, inputs)) for weights in layer]


def _rectified(layer: Layer, inputs: list[float]) -> list[float]:
    return [max(output, 0.0) for output in _outputs(layer, inputs)]
