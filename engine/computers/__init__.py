"""Computer players: a seat's view in, a move out."""

from collections.abc import Callable
from random import Random

from engine.bigtwo.view import Strategy
from engine.computers.normal import Normal
from engine.computers.simple import Beginner, Easy, Lowest, Uniform


def _expert(_chance: Random) -> Strategy:
    from engine.computers.expert.player import Expert  # NumPy loads only for those who use it.

    return Expert()


_STRATEGIES: dict[str, Callable[[Random], Strategy]] = {
    "random": Uniform,
    "beginner": Beginner,
    "easy": Easy,
    "normal": lambda _chance: Normal(),
    "expert": _expert,
    "lowest": lambda _chance: Lowest(),
}


def strategy(name: str, seed: int | None = None) -> Strategy:
    """A computer player. The same seed makes the same choices."""
    if name not in _STRATEGIES:
        raise ValueError(f"unknown strategy {name!r}: choose from {', '.join(_STRATEGIES)}")
    return _STRATEGIES[name](Random(seed))
