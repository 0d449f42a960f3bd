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

    def score(
        self, hands: Iterable[Hand], dealt: Iterable[int] | None = None, out: Sequence[int] = ()
    ) -> tuple[int, ...]:
        """Each hand's penalty. `dealt` is how many cards each began with, if not 13.

        Playing for places needs `out`: the seats whose hands are empty, in the order that they went out.
        """
        if self.rules.for_places:
            return _by_place(list(hands), out)
        sizes = repeat(HAND_SIZE) if dealt is None else dealt
        return tuple(
            len(hand) * self.rules.penalty_factor(hand, size)
            for hand, size in zip(hands, sizes, strict=False)
        )


def _by_place(hands: Sequence[Hand], out: Sequence[int]) -> tuple[int, ...]:
    if sorted(out) != [seat for seat, hand in enumerate(hands) if not hand]:
        raise ValueError("scoring by places needs `out`: the empty seats, in the order that they went out")
    return tuple(out.index(seat) if seat in out else len(out) for seat in range(len(hands)))
