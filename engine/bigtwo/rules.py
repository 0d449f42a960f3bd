"""The points on which one Big Two table can differ from another."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from engine.cards import ALL_CARDS, Card, Rank, Suit

SEAT_COUNTS = (2, 3, 4)
SEATS = 4
HAND_SIZE = 13
LARGEST_HAND = 18

_YES_OR_NO = (True, False)
SWITCHES: Mapping[str, tuple[str | bool, ...]] = {
    "suits": ("♦♣♥♠", "♣♦♥♠", "♣♠♥♦", "♠♣♦♥"),
    "straights": ("high-card", "hong-kong", "taiwan", "natural", "two-high", "no-twos", "two-six"),
    "flushes": ("suit-first", "rank-first", "none", "poker"),
    "straight_flushes": ("card-first", "suit-first"),
    "triples": _YES_OR_NO,
    "four_cards": ("none", "quads", "two-pair"),
    "bombs": _YES_OR_NO,
    "match_kind": _YES_OR_NO,
    "lock_out": _YES_OR_NO,
    "open_with_lowest": _YES_OR_NO,
    "last_card_guard": _YES_OR_NO,
    "next_opener": ("lowest-card", "last-winner"),
    "scoring": ("classic", "hong-kong", "taiwan", "flat", "steep", "places"),
}


class Run(NamedTuple):
    """Five ranks that make a straight."""

    ranks: tuple[Rank, ...]  # As they are spoken: A 2 3 4 5.
    place: int  # A higher place beats a lower.
    decider: Rank  # In one place, the suit of this card decides.


def _run(first: Rank, place: int, decider: Rank) -> Run:
    ranks = list(Rank)
    return Run(tuple(ranks[(ranks.index(first) + step) % len(ranks)] for step in range(5)), place, decider)


_PLAIN_RUNS = [_run(Rank(top - 4), top, Rank(top)) for top in range(Rank.SEVEN, Rank.ACE + 1)]
_RUNS_WITH_A_TWO = {
    "high-card": [_run(Rank.ACE, 15, Rank.TWO), _run(Rank.TWO, 15, Rank.TWO)],
    "hong-kong": [_run(Rank.TWO, 15, Rank.TWO), _run(Rank.ACE, 16, Rank.TWO)],
    "taiwan": [_run(Rank.ACE, 5, Rank.FIVE), _run(Rank.TWO, 15, Rank.TWO)],
    "natural": [_run(Rank.ACE, 5, Rank.FIVE), _run(Rank.TWO, 6, Rank.SIX)],
    "two-high": [_run(Rank.JACK, 15, Rank.TWO)],
    "no-twos": [],
    "two-six": [_run(Rank.TWO, 15, Rank.TWO)],
}
# By how many cards were played, from none. Past the end, the factor is 1.
_FACTORS = {
    "classic": (3, 2, 2, 2),
    "hong-kong": (4, 3, 3, 3, 2, 2),
    "taiwan": (2, 2, 2, 2),
    "steep": (3, 3, 3, 3, 2, 2, 2, 2, 2),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A preset, and any switches changed from it. Get one from `Rules.preset`.

    A switch's default is the behaviour from before it existed, which is how older records are read.
    """

    name: str = "classic"
    suits: str = "♦♣♥♠"
    straights: str = "high-card"
    flushes: str = "suit-first"
    straight_flushes: str = "card-first"
    triples: bool = True
    four_cards: str = "none"
    bombs: bool = False
    match_kind: bool = False
    lock_out: bool = False
    open_with_lowest: bool = True
    last_card_guard: bool = False
    next_opener: str = "lowest-card"
    scoring: str = "classic"

    def __post_init__(self) -> None:
        for switch, choices in SWITCHES.items():
            if getattr(self, switch) not in choices:
                raise ValueError(f"{switch} can't be {getattr(self, switch)!r}: choose from {choices}")

    @staticmethod
    def preset(name: str, **switches: Any) -> Rules:
        if name not in PRESETS:
            raise ValueError(f"unknown rules {name!r}: choose from {', '.join(PRESETS)}")
        if unknown := switches.keys() - SWITCHES.keys():
            raise ValueError(f"unknown switch {min(unknown)!r}: choose from {', '.join(SWITCHES)}")
        return replace(PRESETS[name], **switches) if switches else PRESETS[name]

    def differences(self, other: Rules) -> dict[str, str | bool]:
        """This rule set's switches, where `other` has them otherwise."""
        return {name: getattr(self, name) for name in SWITCHES if getattr(self, name) != getattr(other, name)}

    def strength(self, card: Card) -> int:
        """The card's place among all 52, from 0 for the lowest."""
        return self._strengths[card.bit]

    @cached_property
    def _strengths(self) -> dict[int, int]:
        return {c.bit: 4 * (c.rank - Rank.THREE) + self.suit_order.index(c.suit) for c in ALL_CARDS}

    @cached_property
    def suit_order(self) -> tuple[Suit, ...]:
        return tuple(sorted(Suit, key=lambda suit: self.suits.index(str(suit))))

    @cached_property
    def runs(self) -> dict[tuple[Rank, ...], Run]:
        """Lowest first, each under its ranks in rank order."""
        runs = sorted(_PLAIN_RUNS + _RUNS_WITH_A_TWO[self.straights], key=lambda run: run.place)
        return {tuple(sorted(run.ranks)): run for run in runs}

    @property
    def for_places(self) -> bool:
        """Whether a deal goes on until one player is left, and is scored by the order of going out."""
        return self.scoring == "places"

    def ends_deal(self, counts: Sequence[int]) -> bool:
        """Whether a deal is over when the seats hold this many cards."""
        return counts.count(0) >= (len(counts) - 1 if self.for_places else 1)

    def penalty_factor(self, cards_left: Collection[Card], dealt: int = HAND_SIZE) -> int:
        """The points that each card left in a hand costs, where cards are what is scored."""
        played, factors = max(0, dealt - len(cards_left)), _FACTORS.get(self.scoring, ())
        factor = factors[played] if played < len(factors) else 1
        twos = sum(card.rank is Rank.TWO for card in cards_left) if self.scoring == "taiwan" else 0
        return factor << twos


CLASSIC = Rules()
PRESETS = {
    rules.name: rules
    for rules in (
        CLASSIC,
        Rules(
            name="hong-kong",
            straights="hong-kong",
            flushes="rank-first",
            last_card_guard=True,
            next_opener="last-winner",
            scoring="hong-kong",
        ),
        Rules(
            name="taiwan",
            suits="♣♦♥♠",
            straights="taiwan",
            flushes="none",
            triples=False,
            bombs=True,
            match_kind=True,
            scoring="taiwan",
        ),
        Rules(name="pusoy-dos", suits="♣♠♥♦", straights="natural", scoring="flat"),
    )
}
