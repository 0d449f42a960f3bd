"""Sets of cards as arrays, and lists in which each entry names the row that owns it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Array = NDArray[Any]

RANKS = 13
WHOLE_DECK = (1 << 52) - 1
EACH_RANK = WHOLE_DECK // 15  # One bit in each group of four.


def count_cards(masks: Ints) -> Ints:
    return np.bitwise_count(masks).astype(np.int64)


def highest_card(masks: Ints) -> Ints:
    """The strength of the highest card, or -1 where there is none."""
    lengths: Ints = np.frexp(masks)[1].astype(np.int64)
    return lengths - 1


def card_grid(masks: Ints) -> NDArray[np.uint8]:
    """Two more axes, rank and suit, with 1 for a card that is there."""
    octets = masks.astype("<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=52, bitorder="little").reshape(*masks.shape, RANKS, 4)


def packed_rank_counts(masks: Ints) -> Ints:
    """Each group of four bits, replaced by how many of them are set."""
    halves = masks - (masks >> 1 & 5 * EACH_RANK)
    return (halves & 3 * EACH_RANK) + (halves >> 2 & 3 * EACH_RANK)


def rank_counts(masks: Ints) -> Ints:
    """One more axis: how many cards there are of each rank."""
    return packed_rank_counts(masks)[..., None] >> np.arange(0, 52, 4) & 15


def starts_of(owners: Ints) -> Ints:
    """Where each owner's entries begin, in a list sorted by owner."""
    return np.flatnonzero(np.diff(owners, prepend=-1))


def join(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """Every pair of places at which two lists of owners agree. `right` is sorted."""
    sizes = np.bincount(right, minlength=left.max(initial=0) + 1)
    repeats = sizes[left]
    lefts = np.repeat(np.arange(len(left)), repeats)
    return lefts, np.arange(len(lefts)) + (sizes.cumsum()[left] - repeats.cumsum())[lefts]


def best_of_each(scores: Array, owners: Ints) -> Ints:
    """The place of each owner's highest score; of equal ones, the first."""
    best = np.maximum.reduceat(scores, starts_of(owners))
    places = np.flatnonzero(scores == best[owners])
    return places[starts_of(owners[places])]


def columns(*parts: Array) -> Floats:
    """The parts side by side, each flattened to one row an entry."""
    return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1, dtype=np.float32)


def one_hot(values: Array, choices: int) -> Array:
    found: Array = values[..., None] == np.arange(choices)
    return found
