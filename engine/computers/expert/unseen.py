"""Dealing out the cards that a player hadn't seen, to fit how the others have played.

A deal's odds are a product, over seats and ranks, of a weight for holding that many cards of that rank.
"""

import json
from functools import cache
from importlib import resources
from itertools import product

import numpy as np

from engine.bigtwo.view import View
from engine.computers.expert.arrays import RANKS, Array, Ints, rank_counts
from engine.computers.expert.catalogue import catalogue_for
from engine.computers.expert.clues import clues

# By the number of cards held of a rank. A clue has a weight for each card, for a pair, and for a triple.
HOLDINGS = np.array([(held, held >= 2, held >= 3) for held in range(5)], float)
_BASE = 53  # The seats' counts are the digits of one number, and none can carry.


@cache
def trained_weights() -> Array:
    """By clue, and column of `HOLDINGS`."""
    return np.array(json.loads((resources.files(__package__) / "unseen.json").read_text("utf-8")))


def unseen_cards(view: View) -> Ints:
    """The strengths of the cards that another seat could hold, lowest first."""
    cards = np.array(sorted(map(view.rules.strength, view.unseen)))
    if view.must_include:  # The opener holds the lowest card that was dealt.
        cards = cards[cards > view.rules.strength(view.must_include)]
    return cards


class Unseen:
    """Every way to deal the unseen cards, and its odds. With weights of zero, all are as likely."""

    def __init__(self, view: View, weights: Array) -> None:
        self._view, cards = view, unseen_cards(view)
        self._others = [seat for seat, count in enumerate(view.counts) if count and seat != view.turn]
        self._log_odds = clues(view)[self._others] @ weights @ HOLDINGS.T  # By seat, rank and number held.

        # One more holder takes any undealt cards. The last holder's count follows from the rest.
        counts = np.array(view.counts)[self._others]
        holders = len(counts) + int(counts.sum() < len(cards))
        seats = np.arange(len(counts))
        digits = _BASE**seats * (seats < holders - 1)
        self._wanted = int(counts @ digits)

        self._ways: list[tuple[Ints, Ints, Array]] = []  # By rank: each way's masks, counts and odds.
        self._totals = [np.eye(1, self._wanted + 1)[0]]  # By rank: the odds of each count in the lower ones.
        for rank in range(RANKS):
            bits = 1 << cards[cards // 4 == rank]
            takes = _takers(holders, len(bits))[:, : len(seats)]
            held = takes.sum(axis=2)
            taken, odds = held @ digits, np.exp(self._log_odds[seats, rank, held].sum(axis=1))
            self._ways.append((takes @ bits, taken, odds))
            self._totals.append(np.convolve(self._totals[-1], np.bincount(taken, odds))[: self._wanted + 1])

    def deal(self, samples: int, chance: np.random.Generator) -> Ints:
        """By sample and seat. Each rank is shared out in turn, by the odds of what that leaves to deal."""
        hands = np.zeros((samples, len(self._view.counts)), np.int64)
        hands[:, self._view.turn] = catalogue_for(self._view.rules).mask_of(self._view.hand)
        wanted = np.full(samples, self._wanted)
        for rank in reversed(range(RANKS)):
            masks, taken, odds = self._ways[rank]
            left = wanted[:, None] - taken
            running = (odds * self._totals[rank][left.clip(0)] * (left >= 0)).cumsum(axis=1)
            way = (running > chance.random((samples, 1)) * running[:, -1:]).argmax(axis=1)
            hands[:, self._others] |= masks[way]
            wanted -= taken[way]
        return hands

    def log_chance(self, hands: Ints) -> float:
        """Of one deal, given as a mask for each seat."""
        held = rank_counts(hands[self._others])[..., None]
        return float(np.take_along_axis(self._log_odds, held, axis=2).sum() - np.log(self._totals[-1][-1]))


def possible_hands(view: View, samples: int, chance: np.random.Generator) -> Ints:
    return Unseen(view, trained_weights()).deal(samples, chance)


@cache
def _takers(holders: int, cards: int) -> Ints:
    """By way of sharing out the cards, holder and card: 1 if that holder takes it."""
    ways = np.array(list(product(range(holders), repeat=cards)))
    takes: Ints = (ways[:, None] == np.arange(holders)[:, None]).astype(np.int64)
    return takes
