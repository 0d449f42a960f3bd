"""From what was typed on the command line to strategies and rules."""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import cast

from bot.errors import HostError
from engine import Rules, Strategy, strategy
from engine.bigtwo.rules import SWITCHES


@cache
def factory_for(name: str) -> Callable[[int], Strategy]:
    """`name` is one of ours, or someone's `module:factory`."""
    if ":" not in name:
        try:
            strategy(name)
        except ValueError as error:
            raise HostError(f"There is an {error}, or give module:factory.") from None
        return partial(strategy, name)
    sys.path.append(str(Path.cwd()))  # Last, or a bot.py there would hide this program.
    try:
        factory = resolve_name(name)
        parameters = inspect.signature(factory).parameters
    except (Exception, SystemExit) as error:
        raise HostError(
            f"Can't load {name} ({type(error).__name__}: {error}). "
            "For a function `make` in mine.py, in this folder, give mine:make."
        ) from None
    if any(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters.values()):
        return cast("Callable[[int], Strategy]", factory)
    return lambda seed: factory(seed=seed) if "seed" in parameters else factory()


def line_up(names: Sequence[str], seats: int) -> tuple[str, ...]:
    """The last name takes the seats that are left."""
    if not 2 <= len(names) <= seats:
        raise HostError(f"Name at least 2 strategies, and at most {seats}: bigtwo arena expert normal")
    for name in names:
        factory_for(name)
    return (*names, *[names[-1]] * (seats - len(names)))


def rules_from_flags(preset: str, switches: Sequence[str]) -> Rules:
    """Each switch is `name=value`."""
    changed: dict[str, object] = {}
    for switch in switches:
        name, _, typed = switch.partition("=")
        positions = {_as_typed(position): position for position in SWITCHES.get(name, ())}
        if not positions:
            raise HostError(f"There is no switch {name!r}. Choose from {', '.join(SWITCHES)}.")
        if typed not in positions:
            raise HostError(f"Give --switch {name}=VALUE, with one of: {', '.join(positions)}.")
        changed[name] = positions[typed]
    return Rules.preset(preset, **changed)


def _as_typed(position: str | bool) -> str:
    if isinstance(position, bool):
        return "on" if position else "off"
    return position.translate(str.maketrans("♦♣♥♠", "dchs"))
