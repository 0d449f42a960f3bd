"""Ratings and streaks, which depend on the order of a person's deals."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.standings.ratings import Skill, rate
from bot.storage.records import Result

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
