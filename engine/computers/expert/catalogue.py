"""Every play under one rule set, and its level. Plays of one level are equally strong."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, permutations, product

import numpy as np

from engine.bigtwo.rules import Rules, Run
from engine.cards import Card, Rank
from engine.computers.expert.arrays import RANKS, Ints

# How many levels each kind has: a pass, then the kinds from single to straight flush.
_WIDTHS = (1, 52, 52, RANKS, 48, 52, RANKS, RANKS, 48)
PASS, SINGLE, PAIR, TRIPLE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH, LEVELS = (
    sum(_WIDTHS[:kind]) for kind in range(len(_WIDTHS) + 1)
)
KINDS = len(_WIDTHS)
SIZES = 4

# Each of these is looked up by level.
KIND = np.repeat(np.arange(KINDS), _WIDTHS)
CARDS = np.array([0, 1, 2, 3, 5, 5, 5, 5, 5])[KIND]
SIZE = np.clip(KIND - 1, 0, SIZES - 1)
STEP = np.concatenate([np.arange(width) * RANKS // width for width in _WIDTHS])  # Its rank, for most kinds.
HEIGHT = np.concatenate(  # Up to 1, among the plays of its size.
    [[0], *(np.arange(1, width + 1) / width for width in (*_WIDTHS[1:4], sum(_WIDTHS[4:])))], dtype=np.float32
)


class Catalogue:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        levels = dict(_plays(rules))
        self.masks = np.array(sorted(levels))
        self.levels = np.array([levels[mask] for mask in self.masks.tolist()])

        level = np.arange(LEVELS)
        sort = KIND if rules.match_kind else CARDS
        answers = (sort[:, None] == sort) | (rules.bombs & (level >= FOUR))[:, None]
        self.beats = answers & (level[:, None] > level)
        self.may_follow = self.beats.copy()
        self.may_follow[1:, PASS] = self.may_follow[PASS, 1:] = True

    def mask_of(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.rules.strength(card) for card in cards)

    def levels_of(self, masks: Ints) -> Ints:
        return self.levels[np.searchsorted(self.masks, masks)]

    def within(self, hand: int) -> Ints:
        """The places of the plays that `hand` can make. The pass is among them."""
        return np.flatnonzero(self.masks & ~hand == 0)


catalogue_for = lru_cache(maxsize=8)(Catalogue)


def run_step(run: Run) -> int:
    """How far above its kind's first level this run's four begin, one for each suit."""
    return 4 * (run.place - Rank.FIVE)


def flush_step(rank: int, suit: int, rules: Rules) -> int:
    return RANKS * suit + rank if rules.flushes == "suit-first" else 4 * rank + suit


def _plays(rules: Rules) -> Iterator[tuple[int, int]]:
    """Masks and levels. Where a mask comes twice, the later level holds."""
    bits = [[1 << 4 * rank + suit for suit in range(4)] for rank in range(RANKS)]
    pairs = [[sum(cards) for cards in combinations(row, 2)] for row in bits]
    triples = [[sum(cards) for cards in combinations(row, 3)] for row in bits]
    yield 0, PASS
    for rank in range(RANKS):
        yield from ((card, SINGLE + card.bit_length() - 1) for card in bits[rank])
        yield from ((pair, PAIR + pair.bit_length() - 1) for pair in pairs[rank])
        yield from ((triple, TRIPLE + rank) for triple in triples[rank] if rules.triples)
    for rank, other in permutations(range(RANKS), 2):
        yield from ((sum(parts), FULL_HOUSE + rank) for parts in product(triples[rank], pairs[other]))
        yield from ((sum(bits[rank]) + fifth, FOUR + rank) for fifth in bits[other])
    for suit in range(4):
        in_suit = [row[suit] for row in bits]
        for rank in range(RANKS) if rules.flushes != "none" else ():
            level = FLUSH + flush_step(rank, suit, rules)
            yield from ((in_suit[rank] + sum(lower), level) for lower in combinations(in_suit[:rank], 4))
        for run in rules.runs.values():
            step, decider = run_step(run) + suit, in_suit[run.decider - Rank.THREE]
            others = [bits[rank - Rank.THREE] for rank in run.ranks if rank != run.decider]
            yield from ((decider + sum(cards), STRAIGHT + step) for cards in product(*others))
            yield decider + sum(row[suit] for row in others), STRAIGHT_FLUSH + step
