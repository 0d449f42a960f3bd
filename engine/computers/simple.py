"""The computer players that don't look ahead."""

from dataclasses import dataclass
from random import Random

from engine.bigtwo.plays import Play
from engine.bigtwo.view import View
from engine.cards import Rank

# How often the beginner does each.
_SEES_SETS, _CLINGS = 0.3, 0.65


@dataclass
class Uniform:
    """Any legal move, passing included, with equal chance."""

    chance: Random

    def choose(self, view: View) -> Play | None:
        return self.chance.choice(view.legal_moves)


class Lowest:
    """A yardstick: the weakest legal play with the fewest cards, and never a pass by choice."""

    def choose(self, view: View) -> Play | None:
        return view.legal_plays[0] if view.legal_plays else None


@dataclass
class Beginner:
    """Leads its lowest card, often missing the sets that it is in, and clings to its high cards."""

    chance: Random

    def choose(self, view: View) -> Play | None:
        if not view.legal_plays:
            return None
        if view.to_beat is None:
            with_lowest = [play for play in view.legal_plays if view.hand[0] in play.cards]
            sees_sets = with_lowest and self.chance.random() < _SEES_SETS
            return max(with_lowest, key=len) if sees_sets else view.legal_plays[0]
        weakest = view.legal_plays[0]
        goes_out = len(weakest) == len(view.hand)
        clings = weakest.top.rank >= Rank.KING and not goes_out and self.chance.random() < _CLINGS
        return None if clings and view.may_pass else weakest


@dataclass
class Easy:
    """Sheds low cards first, breaks up sets without a thought, and sometimes sits on a 2."""

    chance: Random

    def choose(self, view: View) -> Play | None:
        if not view.legal_plays:
            return None
        if view.to_beat is None:
            return max(view.legal_plays, key=lambda play: (view.hand[0] in play.cards, len(play)))
        weakest = view.legal_plays[0]
        saves_a_two = (
            weakest.top.rank is Rank.TWO and min(filter(None, view.counts)) > 5 and self.chance.random() < 0.5
        )
        return None if saves_a_two and view.may_pass else weakest
