"""How much there is, among the unseen cards, that beats a play of each level."""

from math import comb

import numpy as np

from engine.bigtwo.rules import Rules
from engine.cards import Rank
from engine.computers.expert import catalogue as at
from engine.computers.expert.arrays import RANKS, Floats, Ints, card_grid, count_cards

_WAYS = np.array([[comb(cards, taken) for cards in range(53)] for taken in range(6)], np.float32)


def threats(catalogue: at.Catalogue, unseen: Ints, counts: Ints) -> Floats:
    """By row and level, how many better plays opponents with `counts` cards hold, on average.

    Where it is 0, the play can't be beaten.
    """
    in_one_hand = _WAYS[:, counts].sum(axis=2) / np.maximum(_WAYS[:, count_cards(unseen)], 1)
    expected = _plays_by_level(unseen, catalogue.rules) * in_one_hand[at.CARDS]
    better: Floats = expected.T @ catalogue.beats.astype(np.float32)
    return better


def _plays_by_level(cards: Ints, rules: Rules) -> Floats:
    """By level and row. A straight flush is also counted as a straight and as a flush."""
    grid = np.ascontiguousarray(card_grid(cards).transpose(1, 2, 0)).astype(np.float32)
    of_rank = grid.sum(axis=1)
    pairs, triples = (_WAYS[size, of_rank.astype(np.int64)] for size in (2, 3))

    found = np.zeros((at.LEVELS, len(cards)), np.float32)
    found[at.SINGLE : at.PAIR] = grid.reshape(52, -1)
    pairs_by_top = grid * (grid.cumsum(axis=1) - 1)
    found[at.PAIR : at.TRIPLE] = pairs_by_top.reshape(52, -1)
    found[at.TRIPLE : at.TWO_PAIR] = triples * rules.triples
    if rules.four_cards == "two-pair":
        lower_pairs = pairs.cumsum(axis=0) - pairs
        found[at.TWO_PAIR : at.QUAD] = (pairs_by_top * lower_pairs[:, None]).reshape(52, -1)
    found[at.QUAD : at.STRAIGHT] = (of_rank == 4) * (rules.four_cards != "none")
    found[at.FULL_HOUSE : at.FOUR] = triples * (pairs.sum(axis=0) - pairs)
    found[at.FOUR : at.STRAIGHT_FLUSH] = (of_rank == 4) * (of_rank.sum(axis=0) - 4)
    if rules.flushes != "none":
        lower_in_suit = (grid.cumsum(axis=0) - grid).astype(np.int64)
        flushes = grid * _WAYS[4, lower_in_suit]
        for suit in range(4):
            found[[at.flush_level(rank, suit, rules) for rank in range(RANKS)]] += flushes[:, suit]
    for run in rules.runs.values():
        others = [rank - Rank.THREE for rank in run.ranks if rank != run.decider]
        deciders = grid[run.decider - Rank.THREE]
        found[at.straight_level(run, 0) :][:4] += deciders * of_rank[others].prod(axis=0)
        suited = [at.straight_flush_level(run, suit, rules) for suit in range(4)]
        found[suited] += deciders * grid[others].prod(axis=0)
    return found
