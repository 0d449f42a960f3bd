"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

FIRST_RATING = 1500
_MODEL = PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, tau=25 / 300)
_POINTS_A_UNIT = 24


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        # The estimate itself. Its lower bound grows with certainty, and so could rise after a loss.
        return round(FIRST_RATING + _POINTS_A_UNIT * (self.mu - _MODEL.mu))


def rate(skills: Sequence[Skill], penalties: Sequence[int]) -> list[Skill]:
    """The skills of two or more people after a deal. A lower penalty is a better place."""
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(map(float, penalties)))
    return [Skill(player.mu, player.sigma) for (player,) in teams]
