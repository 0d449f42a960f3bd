"""Ratings, by OpenSkill's Plackett-Luce model, and streaks. Both depend on the order of the deals."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.storage.records import Result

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


_UNKNOWN = Skill()


class CareerSoFar(NamedTuple):
    """A row of `careers`."""

    mu: float = _UNKNOWN.mu
    sigma: float = _UNKNOWN.sigma
    rating: int | None = None
    rated: int = 0  # Deals.
    winning: int = 0  # Deals running, up to now.
    most_won: int = 0
    losing: int = 0
    most_lost: int = 0
    caught: int = 0


def after_deal(
    before: Sequence[CareerSoFar], results: Sequence[Result]
) -> list[tuple[CareerSoFar, int | None]]:
    """Each person's career, and the change in their rating. Someone alone is not rated."""
    after = [_with_streaks(career, result) for career, result in zip(before, results, strict=True)]
    if len(after) < 2:
        return [(career, None) for career in after]
    old_skills = [Skill(career.mu, career.sigma) for career in before]
    new_skills = rate(old_skills, [result.penalty for result in results])
    return [
        (
            career._replace(mu=new.mu, sigma=new.sigma, rating=new.rating, rated=career.rated + 1),
            new.rating - old.rating,
        )
        for career, old, new in zip(after, old_skills, new_skills, strict=True)
    ]


def _with_streaks(career: CareerSoFar, result: Result) -> CareerSoFar:
    winning, losing = (career.winning + 1, 0) if result.won else (0, career.losing + 1)
    return career._replace(
        winning=winning,
        most_won=max(career.most_won, winning),
        losing=losing,
        most_lost=max(career.most_lost, losing),
        caught=career.caught + result.caught,
    )
