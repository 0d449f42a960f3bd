"""The dealer shuffles, deals and scores."""

from collections.abc import Iterable, Sequence

from engine.bigtwo.rules import CLASSIC, HAND_SIZE, Rules
from engine.cards import Card, Deck, Hand
from engine.shuffle import as_seed


class Dealer:
    def __init__(self, rules: Rules = CLASSIC) -> None:
        self.rules = rules
        self.deck = Deck()

    def shuffle(self, seed: int | bytes | None = None) -> bytes:
        """Gather all 52 cards and shuffle them. Returns the 32 bytes that give this order."""
        seed = as_seed(seed)
        self.deck.refill()
        self.deck.shuffle(seed)
        return seed

    def deal_card(self, hand: Hand) -> Card:
        card = self.deck.draw()
        hand.add(card)
        return card

    def deal_out(self, hands: Sequence[Hand]) -> None:
        """Give each hand 13 cards, one at a time, starting with the first hand."""
        if len(self.deck) < HAND_SIZE * len(hands):
            raise ValueError(f"{len(self.deck)} cards are too few for {len(hands)} hands")
        for _ in range(HAND_SIZE):
            for hand in hands:
                self.deal_card(hand)

    def score(self, hands: Iterable[Hand]) -> tuple[int, ...]:
        """The penalty for the cards left in each hand."""
        return tuple(len(hand) * self.rules.penalty_factor(len(hand)) for hand in hands)
