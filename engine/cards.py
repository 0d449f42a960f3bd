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


def cards_in(mask: int) -> list[Card]:
    """The opposite of `mask_of`, in the classic order."""
    cards = []
    while mask:
        card = ALL_CARDS[mask.bit_length() - 1]
        cards.append(card)
        mask -= card.bit
    return cards[::-1]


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

    def draw_several(self, count: int) -> list[Card]:
        if count > len(self._cards):
            raise IndexError(f"the deck has fewer than {count} cards")
        drawn, self._cards = self._cards[:count], self._cards[count:]
        return drawn

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)


class Hand:
    """The cards that someone holds, lowest first, and those of them picked for the next play."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.mask: int = 0  # The sum of its cards' bits.
        self._selected = 0
        if isinstance(cards, Hand):
            self.mask = cards.mask
        else:
            for card in cards:
                self.add(card)

    def add(self, card: Card) -> None:
        if card.bit & self.mask:
            raise Refusal(Reason.REPEATED_CARD, [card])
        self.mask |= card.bit

    def release(self, card: Card) -> Card:
        """Take `card` out of the hand, and out of the selection."""
        self._require(card)
        self.discard(card.bit)
        return card

    def discard(self, mask: int) -> None:
        """Release whichever of the cards in `mask` it holds."""
        self.mask &= ~mask
        self._selected &= self.mask

    def clear(self) -> None:
        self.discard(self.mask)

    def toggle(self, card: Card) -> None:
        self._require(card)
        self._selected ^= card.bit

    def is_selected(self, card: Card) -> bool:
        return bool(self._selected & card.bit)

    @property
    def selection(self) -> tuple[Card, ...]:
        return tuple(cards_in(self._selected))

    def clear_selection(self) -> None:
        self._selected = 0

    def _require(self, card: Card) -> None:
        if not card.bit & self.mask:
            raise Refusal(Reason.NOT_IN_HAND, [card])

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and bool(card.bit & self.mask)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self.mask))

    def __repr__(self) -> str:
        return f"<Hand {' '.join(map(str, self))}>"
