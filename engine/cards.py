"""Cards, their notation, and the two things that hold them: a deck and a hand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from engine.refusal import Reason, Refusal
from engine.shuffle import as_seed, shuffled


class Rank(IntEnum):
    """Low to high, in Big Two's order."""

    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    TWO = 15

    def __str__(self) -> str:
        return str(self.value) if self <= Rank.TEN else "JQKA2"[self - Rank.JACK]


class Suit(IntEnum):
    """Low to high, in the classic order."""

    DIAMONDS = 0
    CLUBS = 1
    HEARTS = 2
    SPADES = 3

    def __str__(self) -> str:
        return "♦♣♥♠"[self]


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Card:
    """A rank and a suit. Cards sort in the classic order, from 3♦ to 2♠."""

    rank: Rank
    suit: Suit
    bit: int = field(init=False, compare=False)  # A set of cards is the sum of their bits.

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", Rank(self.rank))
        object.__setattr__(self, "suit", Suit(self.suit))
        object.__setattr__(self, "bit", 1 << (4 * (self.rank - Rank.THREE) + self.suit))

    @staticmethod
    def parse(text: str) -> Card:
        """Read one card, such as `10h`, `QS` or `3♦`."""
        try:
            return _BY_NOTATION[text.strip().lower()]
        except KeyError:
            raise Refusal(Reason.UNREADABLE, text=text) from None

    def with_rank(self, rank: Rank) -> Card:
        return Card(rank, self.suit)

    def with_suit(self, suit: Suit) -> Card:
        return Card(self.rank, suit)

    @property
    def code(self) -> str:
        """The card in plain letters: `10h`."""
        return _CODES[self.bit]

    def __hash__(self) -> int:
        return self.bit

    def __str__(self) -> str:
        return _NAMES[self.bit]

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"


ALL_CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
_NAMES = {card.bit: f"{card.rank}{card.suit}" for card in ALL_CARDS}
_CODES = {card.bit: f"{card.rank}{card.suit.name[0]}".lower() for card in ALL_CARDS}
_BY_NOTATION = {text: card for card in ALL_CARDS for text in (card.code, str(card).lower())}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces or commas."""
    return tuple(Card.parse(word) for word in text.replace(",", " ").split())


def card_codes(cards: Iterable[Card]) -> str:
    """The text that `parse_cards` reads back."""
    return " ".join(card.code for card in cards)


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card.bit
    return mask


class Deck:
    """The 52 cards, top card first."""

    def __init__(self) -> None:
        self.refill()

    def refill(self) -> None:
        """Put all 52 cards back, in order from 3♦ to 2♠."""
        self._cards = list(ALL_CARDS)

    def clear(self) -> None:
        self._cards.clear()

    def shuffle(self, seed: int | bytes) -> None:
        self._cards = shuffled(self._cards, as_seed(seed))

    def draw(self) -> Card:
        if not self._cards:
            raise IndexError("the deck is empty")
        return self._cards.pop(0)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)


class Hand:
    """The cards that someone holds, lowest first, and those of them picked for the next play."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._cards: dict[int, Card] = {}
        self._selected = 0
        for card in cards:
            self.add(card)

    def add(self, card: Card) -> None:
        if card.bit in self._cards:
            raise Refusal(Reason.REPEATED_CARD, [card])
        self._cards[card.bit] = card

    def release(self, card: Card) -> Card:
        """Take `card` out of the hand, and out of the selection."""
        self._require(card)
        self._selected &= ~card.bit
        return self._cards.pop(card.bit)

    def clear(self) -> None:
        self._cards.clear()
        self.clear_selection()

    def toggle(self, card: Card) -> None:
        self._require(card)
        self._selected ^= card.bit

    def is_selected(self, card: Card) -> bool:
        return bool(self._selected & card.bit)

    @property
    def selection(self) -> tuple[Card, ...]:
        return tuple(card for card in self if self.is_selected(card)) if self._selected else ()

    @property
    def mask(self) -> int:
        return sum(self._cards)

    def clear_selection(self) -> None:
        self._selected = 0

    def _require(self, card: Card) -> None:
        if card.bit not in self._cards:
            raise Refusal(Reason.NOT_IN_HAND, [card])

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and card.bit in self._cards

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return map(self._cards.__getitem__, sorted(self._cards))

    def __repr__(self) -> str:
        return f"<Hand {' '.join(map(str, self))}>"
