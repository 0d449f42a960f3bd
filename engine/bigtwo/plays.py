"""Which cards make a play, and which play beats which."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.bigtwo.rules import CLASSIC, Rules
from engine.cards import Card, card_codes, mask_of, parse_cards
from engine.refusal import Reason, Refusal


class Kind(StrEnum):
    """Among those of one size, the kinds run from low to high."""

    SINGLE = auto()
    PAIR = auto()
    TRIPLE = auto()
    TWO_PAIR = auto()
    QUAD = auto()  # Four of a rank, with no fifth card.
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()


SIZES = dict.fromkeys(Kind, 5) | {
    Kind.SINGLE: 1,
    Kind.PAIR: 2,
    Kind.TRIPLE: 3,
    Kind.TWO_PAIR: 4,
    Kind.QUAD: 4,
}
_KIND_ORDER = {kind: place for place, kind in enumerate(Kind)}
_OF_ONE_RANK = {1: Kind.SINGLE, 2: Kind.PAIR, 3: Kind.TRIPLE, 4: Kind.QUAD}
_HIGHEST_OF_SIZE = {size: kind for kind, size in SIZES.items()}
# A strength is three numbers in one: the kind, what ranks plays of that kind, and what breaks a tie.
_KIND_STEP, _TIE_STEP = 1 << 25, 1 << 5


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Play:
    """Cards that may be played together. Making one from any others raises Refusal."""

    cards: tuple[Card, ...]
    rules: Rules
    kind: Kind = field(compare=False)
    top: Card = field(compare=False)  # The card that ranks it among plays of its kind.
    strength: int = field(compare=False)  # Its place among all plays, of any kind.
    sort: Kind | int = field(compare=False)  # What a play must share with it to follow it.
    ceiling: int = field(compare=False)  # The most strength that a play of its sort could have.
    is_bomb: bool = field(compare=False)
    mask: int = field(compare=False)

    def __init__(self, cards: Iterable[Card], rules: Rules = CLASSIC) -> None:
        ordered = tuple(sorted(cards, key=rules.strength))
        mask = mask_of(ordered)
        if mask.bit_count() < len(ordered):
            raise Refusal(Reason.REPEATED_CARD, sorted({card for card in ordered if ordered.count(card) > 1}))
        if (found := classify(ordered, rules)) is None:
            raise Refusal(Reason.NOT_A_PLAY, ordered)
        kind, top = found
        fill = object.__setattr__  # The class is frozen.
        fill(self, "cards", ordered)
        fill(self, "rules", rules)
        fill(self, "kind", kind)
        fill(self, "top", top)
        fill(self, "strength", _strength(kind, top, ordered, rules))
        must_match = rules.match_kind and len(ordered) == 5
        fill(self, "sort", kind if must_match else len(ordered))
        highest_kind = kind if must_match else _HIGHEST_OF_SIZE[len(ordered)]
        fill(self, "ceiling", _KIND_STEP * (_KIND_ORDER[highest_kind] + 1) - 1)
        fill(self, "is_bomb", rules.bombs and kind in (Kind.FOUR_OF_A_KIND, Kind.STRAIGHT_FLUSH))
        fill(self, "mask", mask)

    @classmethod
    def parse(cls, text: str, rules: Rules = CLASSIC) -> Play:
        return cls(parse_cards(text), rules)

    @classmethod
    def is_valid(cls, cards: Iterable[Card], rules: Rules = CLASSIC) -> bool:
        try:
            cls(cards, rules)
        except Refusal:
            return False
        return True

    def answers(self, other: Play) -> bool:
        """Whether this is the sort of play that could beat `other`, were it strong enough."""
        return self.sort == other.sort or self.is_bomb

    def beats(self, other: Play) -> bool:
        return self.strength > other.strength and self.answers(other)

    def beaten_by(self, plays: Iterable[Play]) -> tuple[Play, ...]:
        """Those of `plays` that beat this one. Quicker than asking each."""
        strength, sort = self.strength, self.sort
        return tuple([p for p in plays if p.strength > strength and (p.sort == sort or p.is_bomb)])

    def ties_but_for_suit(self, other: Play) -> bool:
        return self.strength // _TIE_STEP == other.strength // _TIE_STEP and self.top.rank == other.top.rank

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"Play.parse({card_codes(self.cards)!r})"


def allows(rules: Rules, kind: Kind) -> bool:
    match kind:
        case Kind.TRIPLE:
            return rules.triples
        case Kind.TWO_PAIR:
            return rules.four_cards == "two-pair"
        case Kind.QUAD:
            return rules.four_cards != "none"
        case Kind.FLUSH:
            return rules.flushes != "none"
    return True


def play_sizes(rules: Rules) -> list[int]:
    return sorted({size for kind, size in SIZES.items() if allows(rules, kind)})


def goes_by_suit(kind: Kind, rules: Rules) -> bool:
    """Whether, between plays of this kind, the suit counts before any rank."""
    order = {Kind.FLUSH: rules.flushes, Kind.STRAIGHT_FLUSH: rules.straight_flushes}
    return order.get(kind) == "suit-first"


def classify(cards: tuple[Card, ...], rules: Rules) -> tuple[Kind, Card] | None:
    """The kind and the deciding card of distinct cards given lowest first; None if they are no play."""
    found = _classify_five(cards, rules) if len(cards) == 5 else _classify_few(cards)
    return found if found and allows(rules, found[0]) else None


def _classify_few(cards: tuple[Card, ...]) -> tuple[Kind, Card] | None:
    if len(cards) in _OF_ONE_RANK and cards[0].rank == cards[-1].rank:
        return _OF_ONE_RANK[len(cards)], cards[-1]
    if len(cards) == 4 and cards[0].rank == cards[1].rank and cards[2].rank == cards[3].rank:
        return Kind.TWO_PAIR, cards[-1]
    return None


def _classify_five(cards: tuple[Card, ...], rules: Rules) -> tuple[Kind, Card] | None:
    a, b, c, d, e = cards
    if b.rank == e.rank:
        return Kind.FOUR_OF_A_KIND, e
    if a.rank == d.rank:
        return Kind.FOUR_OF_A_KIND, d
    if a.rank == b.rank and c.rank == e.rank:
        return Kind.FULL_HOUSE, e
    if a.rank == c.rank and d.rank == e.rank:
        return Kind.FULL_HOUSE, c
    one_suit = a.suit == b.suit == c.suit == d.suit == e.suit
    if run := rules.runs.get((a.rank, b.rank, c.rank, d.rank, e.rank)):
        decider = next(card for card in cards if card.rank == run.decider)
        return (Kind.STRAIGHT_FLUSH if one_suit else Kind.STRAIGHT), decider
    return (Kind.FLUSH, e) if one_suit else None


def _strength(kind: Kind, top: Card, cards: tuple[Card, ...], rules: Rules) -> int:
    suit = rules.suit_order.index(top.suit)
    match kind:
        case Kind.STRAIGHT_FLUSH if goes_by_suit(kind, rules):
            first, second = suit, rules.runs[tuple(card.rank for card in cards)].place
        case Kind.STRAIGHT | Kind.STRAIGHT_FLUSH:
            first, second = rules.runs[tuple(card.rank for card in cards)].place, suit
        case Kind.FLUSH if goes_by_suit(kind, rules):
            first, second = suit, top.rank
        case Kind.FLUSH if rules.flushes == "poker":  # The ranks as digits, the highest first.
            first, second = sum(card.rank << 4 * place for place, card in enumerate(cards)), suit
        case Kind.TRIPLE | Kind.QUAD | Kind.FULL_HOUSE | Kind.FOUR_OF_A_KIND:
            first, second = top.rank, 0
        case _:
            first, second = top.rank, suit
    return _KIND_STEP * _KIND_ORDER[kind] + _TIE_STEP * first + second
