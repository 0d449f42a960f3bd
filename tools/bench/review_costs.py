"""Whether a review's costs are true, with the unseen cards dealt uniformly and dealt to fit the play."""

import time
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from itertools import count, islice
from random import Random

import numpy as np

from engine.bigtwo.rules import CLASSIC
from engine.computers.expert.arrays import Array, Ints
from engine.computers.expert.deals import Deals, Plays
from engine.computers.expert.player import Expert
from engine.computers.expert.review import (
    LEAST_COST,
    LEAST_ERRORS,
    SECOND_LOOK,
    Doubt,
    after_both_moves,
    play_out,
)
from engine.computers.expert.unseen import Unseen, trained_weights
from engine.computers.manners import keeps_guard, with_guard
from tools.bench.rig import Figures
from tools.unseen import mixed_deal, positions

TABLE = ("normal", "expert", "normal", "expert")
# A seed, the samples of each kind, the batches, and the doubts in each. More doubts pin down the real cost,
# and more samples choose the verdicts as a review would.
RUNS = ("review costs", 16, 320, 25), ("review costs again", 64, 254, 8)
HELD_OUT_DEALS, TIMED_DOUBTS = 400, 30

Case = tuple[int, Doubt, Ints]  # The deal's number, a doubt, and the hands that were really held.


async def measure() -> Figures:
    figures = _likelihood() | _times()
    for number, (seed, samples, batches, doubts) in enumerate(RUNS):
        cases, chance = _cases(seed), np.random.default_rng(number)
        rows = np.concatenate([_gains(list(islice(cases, doubts)), samples, chance) for _ in range(batches)])
        figures |= {f"{samples} samples, {name}": figure for name, figure in _costs(rows).items()}
    return figures


def _dealers(doubt: Doubt) -> list[Unseen]:
    """Uniform, and fitted."""
    return [Unseen(doubt.view, share * trained_weights()) for share in (0, 1)]


def _cases(seed: str) -> Iterator[Case]:
    """The moves of `normal` that a review would test."""
    expert, chance = Expert(), Random(seed)
    for deal in count():
        for view, hands, move in positions(CLASSIC, TABLE, chance):
            if TABLE[view.turn] == "normal":
                preferred = expert.choose(with_guard(view) if keeps_guard(view, move) else view)
                if preferred != move:
                    yield deal, Doubt(view, move, preferred), hands


def _gains(cases: list[Case], samples: int, chance: np.random.Generator) -> Array:
    """A row for each doubt: its deal, its real cost, and its cost in each uniform and each fitted sample."""
    parts = [
        after_both_moves(doubt, np.vstack([real, *(way.deal(samples, chance) for way in _dealers(doubt))]))
        for _, doubt, real in cases
    ]
    play_out(deals := _together(parts))
    by_case = deals.points().reshape(len(cases), 2, -1, len(TABLE))
    own = by_case[np.arange(len(cases)), :, :, [doubt.view.turn for _, doubt, _ in cases]]
    return np.column_stack([[deal for deal, _, _ in cases], own[:, 0] - own[:, 1]])


def _together(parts: list[Deals]) -> Deals:
    """One large batch is played far more quickly than many small ones. The parts are of one size."""
    whole = copy(parts[0])
    for name, value in vars(parts[0]).items():
        if isinstance(value, np.ndarray):
            setattr(whole, name, np.concatenate([getattr(part, name) for part in parts]))
    held = [part.held._replace(deal=part.held.deal + at * len(part.turn)) for at, part in enumerate(parts)]
    whole.held = Plays(*map(np.concatenate, zip(*held, strict=True)))
    return whole


def _costs(rows: Array) -> Figures:
    """Each pair of samples in turn gives the estimate, and only the rest choose the verdicts."""
    deal, real = rows[:, 0], rows[:, 1:2]
    uniform, fitted = np.split(rows[:, 2:], 2, axis=1)
    samples, pairs = uniform.shape[1], (uniform + fitted) / 2
    others = 2 * samples - 2
    rough = (pairs.sum(axis=1, keepdims=True) - pairs) / (samples - 1)
    squares = uniform**2 + fitted**2
    variance = ((squares.sum(axis=1, keepdims=True) - squares) - others * rough**2) / (others - 1)
    clear = rough >= np.maximum(LEAST_COST, LEAST_ERRORS * np.sqrt(variance.clip(0) / SECOND_LOOK))
    groups = {
        "doubts": np.ones_like(clear),
        "verdicts": clear,
        "verdicts under two points": clear & (rough < 2),
    }
    costs = {"uniform": uniform, "fitted": fitted, "real": real, "uniform less fitted": uniform - fitted}
    costs |= {"uniform less real": uniform - real, "fitted less real": fitted - real}
    figures: Figures = {}
    for group, chosen in groups.items():
        figures[group] = f"{chosen.sum() / samples:,.0f}"
        for name, cost in costs.items():
            figures[f"{group}, {name}"] = _mean(deal, (cost * chosen).sum(axis=1), chosen.sum(axis=1))
    before, after = ((cost.mean(axis=1) - real[:, 0]) ** 2 for cost in (uniform, fitted))
    gain = _mean(deal, before - after, np.ones_like(before))
    return figures | {"squared error": f"uniform {before.mean():.1f}, fitted is less by {gain}"}


def _likelihood() -> Figures:
    chance, found = Random("held out"), defaultdict(list)
    for deal in range(HELD_OUT_DEALS):
        for view, hands, move in mixed_deal(chance):
            uniform, fitted = (way.log_chance(hands) for way in _dealers(Doubt(view, move, move)))
            found[len(hands)].append((deal, uniform, fitted - uniform))
    figures: Figures = {}
    for seats, rows in sorted(found.items()):
        deals, before, gain = np.array(rows).T
        gained = _mean(deals.astype(int), gain, np.ones_like(gain))
        figures[f"log-likelihood, {seats} seats"] = f"uniform {before.mean():.2f}, fitted gains {gained}"
    return figures


def _times() -> Figures:
    chance, dealing, playing = np.random.default_rng(0), np.zeros(2), np.zeros(2)
    for _, doubt, _ in islice(_cases("review costs"), TIMED_DOUBTS):
        for share in (0, 1):
            started = time.process_time()
            hands = Unseen(doubt.view, share * trained_weights()).deal(SECOND_LOOK, chance)
            dealt = time.process_time()
            play_out(after_both_moves(doubt, hands))
            dealing[share] += 1000 * (dealt - started) / TIMED_DOUBTS
            playing[share] += 1000 * (time.process_time() - dealt) / TIMED_DOUBTS
    return {
        f"a second look, {name}": f"{dealing[share]:.1f} ms to deal, {playing[share]:.0f} ms to play out"
        for share, name in enumerate(("uniform", "fitted"))
    }


def _mean(deal: Ints, sums: Array, counts: Array) -> str:
    """With a standard error that takes each deal as one sample."""
    mean = sums.sum() / counts.sum()
    error = np.linalg.norm(np.bincount(deal, sums - mean * counts)) / counts.sum()
    return f"{mean:.2f} ± {error:.2f}"
