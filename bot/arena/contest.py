"""Each deal is played once from every seat, so that the luck of the cards mostly cancels."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, stdev
from traceback import extract_tb
from typing import NamedTuple

from bot.arena.entrants import factory_for
from bot.errors import HostError
from engine import GameController, Rules


class Score(NamedTuple):
    points: float  # A loser scores minus their penalty, and the winner the sum of the penalties.
    penalty: float
    wins: float


class Estimate(NamedTuple):
    mean: float
    error: float


@dataclass(frozen=True)
class Contest:
    names: tuple[str, ...]  # One a seat, in playing order.
    rules: Rules
    seed: int

    def play_deals(self, numbers: range) -> list[dict[str, Score]]:
        return [self._play_deal(number) for number in numbers]

    def _play_deal(self, number: int) -> dict[str, Score]:
        """Each strategy's mean over its seats and the rotations."""
        chance = Random(f"{self.seed} {number}")
        deal_seed = chance.getrandbits(64)
        scores = [
            entry
            for turned in range(len(self.names))
            for entry in self._play(self.names[turned:] + self.names[:turned], deal_seed, chance)
        ]
        return {
            name: Score(*map(fmean, zip(*(score for who, score in scores if who == name), strict=True)))
            for name in self.names
        }

    def _play(self, names: tuple[str, ...], deal_seed: int, chance: Random) -> Iterator[tuple[str, Score]]:
        game, players = GameController.deal(self.rules, len(names), deal_seed), []
        try:
            for name in names:
                players.append(factory_for(name)(chance.getrandbits(64)))
            game.play(players)
        except (Exception, SystemExit) as error:
            culprit = names[game.turn if len(players) == len(names) else len(players)]
            where = f"move {len(game.history) + 1} of the deal with seed {deal_seed}"
            raise HostError(f"{culprit} failed at {where}.\n{_explain(error)}") from None
        for seat, (name, penalty) in enumerate(zip(names, game.penalties, strict=True)):
            won = seat == game.winner
            yield name, Score(sum(game.penalties) if won else -penalty, penalty, won)


def estimates(deals: Sequence[Score]) -> list[Estimate]:
    """One for each part of a score. The errors are over deals, since one deal's games are alike."""
    return [Estimate(fmean(part), stdev(part) / len(part) ** 0.5) for part in zip(*deals, strict=True)]


def _explain(error: BaseException) -> str:
    innermost, cause = extract_tb(error.__traceback__)[-1], f"{type(error).__name__}: {error}"
    if innermost.filename != inspect.getfile(GameController):
        return f"{cause} ({innermost.filename}, line {innermost.lineno})"
    return (
        f"{cause}. Its factory must give an object whose choose(view) returns "
        "one of view.legal_plays, or None if view.may_pass."
    )
