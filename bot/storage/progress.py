"""Ratings and streaks, which depend on the order of a person's deals."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.ratings import Skill, rate
from bot.storage.records import Result

_UNKNOWN = Skill()


class Progress(NamedTuple):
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


def after_deal(before: Sequence[Progress], results: Sequence[Result]) -> list[tuple[Progress, int | None]]:
    """Each person's progress, and the change in their rating. Someone alone is not rated."""
    after = [_with_streaks(progress, result) for progress, result in zip(before, results, strict=True)]
    if len(after) < 2:
        return [(progress, None) for progress in after]
    old_skills = [Skill(progress.mu, progress.sigma) for progress in before]
    new_skills = rate(old_skills, [result.penalty for result in results])
    return [
        (
            progress._replace(mu=new.mu, sigma=new.sigma, rating=new.rating, rated=progress.rated + 1),
            new.rating - old.rating,
        )
        for progress, old, new in zip(after, old_skills, new_skills, strict=True)
    ]


def _with_streaks(progress: Progress, result: Result) -> Progress:
    winning, losing = (progress.winning + 1, 0) if result.won else (0, progress.losing + 1)
    return progress._replace(
        winning=winning,
        most_won=max(progress.most_won, winning),
        losing=losing,
        most_lost=max(progress.most_lost, losing),
        caught=progress.caught + result.caught,
    )
