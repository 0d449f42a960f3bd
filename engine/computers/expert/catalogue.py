"""Every play under one rule set, and its level.

Plays of one level are equally strong, except for flushes ranked as in poker, which have a level a top rank.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, permutations, product

import numpy as np

from engine.bigtwo.rules import Rules, Run
from engine.cards import Card, Rank
from engine.computers.expert.arrays import RANKS, Ints, highest_card

# How many levels each kind has: a pass, then the kinds from single to straight flush.
_RUNS = 12
_WIDTHS = (1, 52, 52, RANKS, 52, RANKS, 4 * _RUNS, 52, RANKS, RANKS, 4 * _RUNS)
PASS, SINGLE, PAIR, TRIPLE, TWO_PAIR, QUAD, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH, LEVELS = (
    sum(_WIDTHS[:kind]) for kind in range(len(_WIDTHS) + 1)
)
KINDS = len(_WIDTHS)
SIZES = 5

# Each of these is looked up by level.
KIND = np.repeat(np.arange(KINDS), _WIDTHS)
CARDS = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 5])[KIND]
SIZE = np.array([0, 0, 1, 2, 4, 3])[CARDS]  # Four cards come last, since few tables allow them.
STEP = np.concatenate([np.arange(width) * RANKS // width for width in _WIDTHS])  # Its rank, for most kinds.
HEIGHT = np.concatenate(  # Up to 1, among the plays of its size.
    [[0], *(np.arange(1, width + 1) / width for width in np.bincount(CARDS)[1:])], dtype=np.float32
)


class Catalogue:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        levels = dict(_plays(rules))
        self.masks = np.array(sorted(levels))
        self.levels = np.array([levels[mask] for mask in self.masks.tolist()])

        level = np.arange(LEVELS)
        sort = np.where(rules.match_kind & (CARDS == 5), KIND, CARDS)
        answers = (sort[:, None] == sort) | (rules.bombs & (level >= FOUR))[:, None]
        self.beats = answers & (level[:, None] > level)
        if rules.flushes == "poker":  # One may beat another of its level: see `poker_strength`.
            self.beats[level[FLUSH:FULL_HOUSE], level[FLUSH:FULL_HOUSE]] = True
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


def straight_level(run: Run, suit: int) -> int:
    return STRAIGHT + 4 * (run.place - Rank.FIVE) + suit


def straight_flush_level(run: Run, suit: int, rules: Rules) -> int:
    place = run.place - Rank.FIVE
    suit_first = rules.straight_flushes == "suit-first"
    return STRAIGHT_FLUSH + (_RUNS * suit + place if suit_first else 4 * place + suit)


def flush_level(rank: int, suit: int, rules: Rules) -> int:
    if rules.flushes == "suit-first":
        return FLUSH + RANKS * suit + rank
    return FLUSH + 4 * rank + (0 if rules.flushes == "poker" else suit)


def poker_strength(flushes: Ints) -> Ints:
    """Numbers in the order of these flushes: by their ranks from the highest down, and then by suit."""
    suits = highest_card(flushes) % 4
    return 4 * (flushes >> suits) + suits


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
        if rules.four_cards != "none":
            yield sum(bits[rank]), QUAD + rank
    for rank, other in permutations(range(RANKS), 2):
        if rules.four_cards == "two-pair" and other < rank:
            both = map(sum, product(pairs[rank], pairs[other]))
            yield from ((cards, TWO_PAIR + cards.bit_length() - 1) for cards in both)
        yield from ((sum(parts), FULL_HOUSE + rank) for parts in product(triples[rank], pairs[other]))
        yield from ((sum(bits[rank]) + fifth, FOUR + rank) for fifth in bits[other])
    for suit in range(4):
        in_suit = [row[suit] for row in bits]
        for rank in range(RANKS) if rules.flushes != "none" else ():
            level = flush_level(rank, suit, rules)
            yield from ((in_suit[rank] + sum(lower), level) for lower in combinations(in_suit[:rank], 4))
        for run in rules.runs.values():
            level, decider = straight_level(run, suit), in_suit[run.decider - Rank.THREE]
            others = [bits[rank - Rank.THREE] for rank in run.ranks if rank != run.decider]
            yield from ((decider + sum(cards), level) for cards in product(*others))
            yield decider + sum(row[suit] for row in others), straight_flush_level(run, suit, rules)
