"""How likely a play is to take the trick, judged from the cards that one seat has not seen."""

from itertools import combinations, groupby

from engine.bigtwo.plays import Kind, Play
from engine.bigtwo.view import View

# Rough guesses: counting every five-card set that the others might hold costs too much for a move.
_LARGE_PLAYS_HOLD = {
    Kind.QUAD: 0.98,
    Kind.STRAIGHT: 0.2,
    Kind.FLUSH: 0.35,
    Kind.FULL_HOUSE: 0.65,
    Kind.FOUR_OF_A_KIND: 0.95,
    Kind.STRAIGHT_FLUSH: 0.99,
}
# The chance that one unseen set which could beat a play is not, in the end, played on it.
_THREAT_FAILS = {1: 0.75, 2: 0.88, 3: 0.93}
_TWO_PAIR_THREAT_FAILS = 0.92


class Odds:
    def __init__(self, view: View) -> None:
        unseen = sorted(view.unseen, key=view.rules.strength)
        by_rank = [list(cards) for _, cards in groupby(unseen, key=lambda card: card.rank)]
        self._rules = view.rules
        self._largest_hand = max(count for seat, count in enumerate(view.counts) if seat != view.seat)
        self._threats = {
            size: [view.rules.strength(cards[-1]) for rank in by_rank for cards in combinations(rank, size)]
            for size in _THREAT_FAILS
        }

    def holds(self, play: Play) -> float:
        """From 0 to 1, where 1 means that nobody can beat it."""
        size = len(play)
        if size > self._largest_hand:
            return 1
        if play.kind in _LARGE_PLAYS_HOLD:
            return _LARGE_PLAYS_HOLD[play.kind]
        top = self._rules.strength(play.top)
        if play.kind is Kind.TWO_PAIR:  # It takes a higher pair, and another to go with it.
            return _TWO_PAIR_THREAT_FAILS ** sum(threat > top for threat in self._threats[2])
        return _THREAT_FAILS[size] ** sum(threat > top for threat in self._threats[size])
