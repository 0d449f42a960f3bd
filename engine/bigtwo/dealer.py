"""The dealer shuffles, deals and scores."""

from collections.abc import Iterable, Sequence
from itertools import cycle, repeat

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
        """One card at a time, from the first hand: 13 each, or to three hands 17 and the spare."""
        each = 17 if len(hands) == 3 else HAND_SIZE
        if len(self.deck) < each * len(hands):
            raise ValueError(f"{len(self.deck)} cards are too few for {len(hands)} hands")
        for hand, card in zip(cycle(hands), self.deck.draw_several(each * len(hands))):
            hand.add(card)
        if len(hands) == 3 and self.deck:
            self.deal_card(min(hands, key=lambda hand: min(map(self.rules.strength, hand))))

    def score(self, hands: Iterable[Hand], dealt: Iterable[int] | None = None) -> tuple[int, ...]:
        """The penalty for the cards left in each hand. `dealt` is how many each began with, if not 13."""
        sizes = repeat(HAND_SIZE) if dealt is None else dealt
        return tuple(
            len(hand) * self.rules.penalty_factor(hand, size)
            for hand, size in zip(hands, sizes, strict=False)
        )
