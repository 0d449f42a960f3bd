"""The flow of one duel."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.cards import Card, Deck, Hand, Rank
from engine.refusal import Reason, Refusal
from engine.shuffle import as_seed

HAND_SIZE = 3
TRICKS = 26

Hands = tuple[tuple[Card, ...], ...]


def height(card: Card) -> int:
    """From 2 for a two up to 14 for an ace. Suits don't matter."""
    return 2 if card.rank is Rank.TWO else int(card.rank)


def points(card: Card) -> int:
    return 15 if card.rank is Rank.ACE else min(height(card), 10)


class Player:
    def __init__(self, cards: Iterable[Card] = (), score: int = 0) -> None:
        self.hand = Hand(cards)
        self.score = score

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(sorted(self.hand, key=height))

    def take(self, card: Card) -> None:
        self.score += points(card)


class Trick(NamedTuple):
    """Each field has one entry a seat, but for `taker`, which is None on equal ranks."""

    hands_before: Hands
    scores_before: tuple[int, ...]
    cards: tuple[Card, ...]
    taker: int | None
    hands_after: Hands
    scores_after: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class DuelView:
    """What one seat, or a spectator, may know: who has chosen, but never what the other chose."""

    seat: int | None
    hand: tuple[Card, ...]
    choice: Card | None
    chosen: tuple[bool, ...]
    scores: tuple[int, ...]
    counts: tuple[int, ...]
    pile: int
    shown: tuple[tuple[Card, ...], ...]  # The two cards of each trick so far.
    taker: int | None  # Of the last trick.


class Duel:
    def __init__(self, deck: Iterable[Card], seed: bytes | None = None) -> None:
        """`deck` is already shuffled, top card first."""
        self.seed = seed
        self.deck = tuple(deck)
        if sorted(self.deck) != list(Deck()):
            raise ValueError("a duel needs each of the 52 cards once")
        self.players = tuple(Player(self.deck[seat : 2 * HAND_SIZE : 2]) for seat in range(2))
        self.pile = self.deck[2 * HAND_SIZE :]
        self.tricks: tuple[Trick, ...] = ()
        self._choices: dict[int, Card] = {}

    @classmethod
    def deal(cls, seed: int | bytes | None = None) -> Duel:
        deck, seed = Deck(), as_seed(seed)
        deck.shuffle(seed)
        return cls(deck, seed)

    @property
    def finished(self) -> bool:
        return len(self.tricks) == TRICKS

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return () if self.finished else tuple(seat for seat in range(2) if seat not in self._choices)

    @property
    def hands(self) -> Hands:
        return tuple(player.cards for player in self.players)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.players)

    @property
    def winner(self) -> int | None:
        """None until the end, and after a draw."""
        return _higher(*self.scores) if self.finished else None

    def view(self, seat: int | None = None) -> DuelView:
        if seat not in (None, 0, 1):
            raise ValueError(f"there is no seat {seat}")
        return DuelView(
            seat=seat,
            hand=() if seat is None else self.players[seat].cards,
            choice=None if seat is None else self._choices.get(seat),
            chosen=tuple(other in self._choices for other in range(2)),
            scores=self.scores,
            counts=tuple(len(player.hand) for player in self.players),
            pile=len(self.pile),
            shown=tuple(trick.cards for trick in self.tricks),
            taker=self.tricks[-1].taker if self.tricks else None,
        )

    def choose(self, seat: int, card: Card) -> None:
        """Choose in secret. The second choice of a trick plays it."""
        if self.finished:
            raise Refusal(Reason.DEAL_OVER)
        if seat not in self.waiting_for:
            raise Refusal(Reason.ALREADY_CHOSEN)
        if card not in self.players[seat].hand:
            raise Refusal(Reason.NOT_IN_HAND, [card])
        self._choices = self._choices | {seat: card}
        if not self.waiting_for:
            self._play_trick()

    def copy(self) -> Duel:
        twin = copy(self)
        twin.players = tuple(Player(player.hand, player.score) for player in self.players)
        return twin

    def _play_trick(self) -> None:
        hands, scores, cards = self.hands, self.scores, (self._choices[0], self._choices[1])
        taker = _higher(*map(height, cards))
        for seat, player in enumerate(self.players):
            self.players[seat if taker is None else taker].take(player.hand.release(cards[seat]))
            if self.pile:
                player.hand.add(self.pile[0])
                self.pile = self.pile[1:]
        self.tricks += (Trick(hands, scores, cards, taker, self.hands, self.scores),)
        self._choices = {}


def choose_card(view: DuelView, seed: int | None = None) -> Card:
    """The computer's choice. Counting cards gains nothing measurable here, and chance can't be read."""
    return Random(seed).choice(view.hand)


def _higher(first: int, second: int) -> int | None:
    return None if first == second else int(second > first)
