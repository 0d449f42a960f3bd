"""The features. Each is a folder, whose `feature.py` has the one value that it hands to the core."""

from importlib import import_module
from typing import Any

NAMES = ("lesson", "practice", "daily", "puzzle", "review", "standings", "history", "tournament")


def all_features() -> list[Any]:
    """Imported only now: a job's process loads one file of one feature, and must not pay for the rest."""
    return [import_module(f"{__name__}.{name}.feature").FEATURE for name in NAMES]
