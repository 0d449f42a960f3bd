"""Figures measured among the computers, which put every scoring and table size on one scale."""

import json
from functools import cache
from importlib import resources

from engine.bigtwo.rules import Rules

LIMIT = 1.5  # In spreads. The strengths were fitted to results held within this, either way.

_Scale = dict[str, dict[str, dict[str, float]]]  # By scoring, and then by the number of seats.


def spread(rules: Rules, seats: int) -> float:
    """The standard deviation of net points less par, at a table of mixed levels."""
    return _measured()[rules.scoring][str(seats)]["spread"]


def strength(level: str, rules: Rules, seats: int) -> float:
    """A computer's strength in spreads, with `normal` at 0.

    A seat can expect to beat par by its own strength, less the average of the other seats'.
    """
    return _measured()[rules.scoring][str(seats)][level]


@cache
def _measured() -> _Scale:
    scale: _Scale = json.loads((resources.files(__package__) / "scale.json").read_bytes())
    return scale
