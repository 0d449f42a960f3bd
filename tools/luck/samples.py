"""The three sets of deals that the trainer needs. Each is kept in a folder, so that a second run is quick."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from engine.bigtwo.rules import PRESETS, SEAT_COUNTS
from tools.luck.playing import Played, draw_table, real_play, self_play

LEVELS = ("random", "beginner", "easy", "normal", "expert")
MIXED_TABLE = ("expert", "normal", "normal", "easy")

Batch = Callable[[int, Random], list[Played]]


def rough(_number: int, chance: Random) -> list[Played]:
    """To learn the game from."""
    return self_play(*draw_table(chance, (0.22, 0.2, 0.58)), 400, chance)


def mixed(_number: int, chance: Random) -> list[Played]:
    """To learn how the real computers fare."""
    rules, seats = draw_table(chance, (0.2, 0.12, 0.68))
    return real_play(rules, [tuple(chance.sample(MIXED_TABLE, seats)) for _ in range(200)], chance)


def every_level(number: int, chance: Random) -> list[Played]:
    """To measure the levels by. Each table size, preset and way of ending comes up in turn."""
    seats = SEAT_COUNTS[number % 3]
    preset = list(PRESETS.values())[number % 4]
    rules = replace(preset, scoring="places") if number % 5 == 0 else preset
    return real_play(rules, [tuple(chance.sample(LEVELS, seats)) for _ in range(200)], chance)


BATCHES: dict[Batch, int] = {rough: 320, mixed: 160, every_level: 60}


def sample(batch: Batch, batches: int, seed: int, folder: Path) -> list[Played]:
    folder.mkdir(parents=True, exist_ok=True)
    played = []
    for number in range(batches):
        name = f"{batch.__name__}-{seed}-{number}"
        if not (file := folder / f"{name}.pickle").exists():
            file.write_bytes(pickle.dumps(batch(number, Random(name))))
        played += pickle.loads(file.read_bytes())
    return played
