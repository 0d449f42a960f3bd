"""The rating: how far someone does better than their cards, and against whom.

Margins and strengths are in *spreads*, the usual size of net points less par under a deal's scoring at its
table's size. That puts all deals on one scale, where a Normal computer has a strength of zero.

Results are kept by opponent, and each opponent's count for only so much. That is why beating a second
account, however often, gets nobody far.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import tanh
from typing import NamedTuple

from engine.luck.scale import LIMIT

MIDDLE = 1500
_POINTS_A_SPREAD = 1000
# Each of these keeps a short record near the middle: one of few deals, and one against few people.
_DEALS_OF_DOUBT = 20
_WEIGHT_OF_DOUBT = 1.5

_MOST_WEIGHT = 2  # Of one opponent, in deals.
_MOST_POINTS = 0.6  # From one opponent: about what an expert takes from a weak player.
_PEOPLE_TO_COUNT_IN_FULL = 6  # Someone who has played fewer says little about where you stand.
_OPPONENTS_KEPT = 20
_FORGOTTEN = -1  # They are all one opponent, so that forget-me can't make a new one.


class Meetings(NamedTuple):
    """All of someone's deals against one opponent."""

    deals: float = 0  # A deal is shared out among the other people in it.
    points: float = 0
    people_played: int = 0  # By that opponent, as of the last of them.

    def counted(self) -> tuple[float, float]:
        """The weight and the points that they come to."""
        trust = min(1, self.people_played / _PEOPLE_TO_COUNT_IN_FULL)
        fading = _MOST_WEIGHT / (self.deals + _MOST_WEIGHT)
        return trust * self.deals * fading, trust * _MOST_POINTS * tanh(self.points * fading / _MOST_POINTS)


@dataclass(slots=True)
class Sheet:
    """What someone's rating for a period is worked out from."""

    deals: int = 0
    weight: float = 0
    points: float = 0
    met: dict[int, Meetings] = field(default_factory=dict)  # By opponent.

    @property
    def strength(self) -> float:
        certainty = self.deals / (self.deals + _DEALS_OF_DOUBT)
        return certainty * self.points / (self.weight + _WEIGHT_OF_DOUBT)

    @property
    def rating(self) -> int:
        return MIDDLE + round(_POINTS_A_SPREAD * self.strength)

    def add(self, opponent: int, more: Meetings) -> None:
        if opponent not in self.met and len(self.met) == _OPPONENTS_KEPT:
            del self.met[
                min(self.met, key=self.met.__getitem__)
            ]  # The least met. Their part stays in the sums.
        before = self.met.get(opponent, Meetings())
        deals, points = round(before.deals + more.deals, 4), round(before.points + more.points, 4)
        after = self.met[opponent] = Meetings(deals, points, more.people_played)
        (old_weight, old_points), (new_weight, new_points) = before.counted(), after.counted()
        self.weight += new_weight - old_weight
        self.points += new_points - old_points


class Player(NamedTuple):
    """One seat of a competitive deal."""

    user_id: int | None  # None for a computer.
    margin: float  # Net points less par.
    # These two are from before the deal.
    strength: float
    met: Collection[int] = ()


def rate(sheets: dict[int, Sheet], players: Sequence[Player]) -> None:
    """Add a deal to each person's sheet. They are by seat."""
    ids = {seat: max(player.user_id, _FORGOTTEN) for seat, player in enumerate(players) if player.user_id}
    played = {seat: len({*players[seat].met, *ids.values()} - {ids[seat]}) for seat in ids}
    share = 1 / (len(ids) - 1)
    for seat, sheet in sheets.items():
        made = {other: _made(players, seat, other) for other in range(len(players)) if other != seat}
        from_computers = sum(points for other, points in made.items() if other not in ids)
        for other in made:
            if other in ids:
                sheet.add(ids[other], Meetings(share, made[other] + share * from_computers, played[other]))
        sheet.deals += 1


def _made(players: Sequence[Player], seat: int, other: int) -> float:
    """The part of a seat's performance that was against one other seat."""
    # What one seat gains the rest lose, which makes a lead look wider than it is.
    lead = (_limited(players[seat].margin) - _limited(players[other].margin)) / len(players)
    return lead + players[other].strength / (len(players) - 1)


def _limited(margin: float) -> float:
    """So that one huge deal decides nothing."""
    return max(-LIMIT, min(margin, LIMIT))
