"""The points on which one Big Two table can differ from another."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from engine.cards import Card, Rank, Suit

SEATS = 4
HAND_SIZE = 13


@dataclass(frozen=True)
class Rules:
    """A rule set. Get one from `Rules.preset`."""

    name: str
    suits: tuple[Suit, ...]

    @staticmethod
    def preset(name: str) -> Rules:
        if name not in _PRESETS:
            raise ValueError(f"unknown rules {name!r}: choose from {', '.join(_PRESETS)}")
        return _PRESETS[name]

    def strength(self, card: Card) -> int:
        """The card's place among all 52, from 0 for the lowest."""
        return 4 * (card.rank - Rank.THREE) + self.suits.index(card.suit)

    @cached_property
    def sequences(self) -> frozenset[tuple[Rank, ...]]:
        """The sets of ranks that make a straight, each in rank order."""
        around = [Rank.ACE, Rank.TWO, *(rank for rank in Rank if rank != Rank.TWO)]
        return frozenset(tuple(sorted(around[start : start + 5])) for start in range(len(around) - 4))

    def penalty_factor(self, cards_left: int) -> int:
        """The points that each card left in a hand costs."""
        played = HAND_SIZE - cards_left
        if played == 0:
            return 3
        return 2 if played <= 3 else 1


CLASSIC = Rules("classic", suits=(Suit.DIAMONDS, Suit.CLUBS, Suit.HEARTS, Suit.SPADES))
_PRESETS = {CLASSIC.name: CLASSIC}
