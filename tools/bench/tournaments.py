"""How often the strongest of twelve wins a tournament, ranked by score and by net points."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, stdev

from bot.features.tournament.scores import DealScore, standings
from bot.features.tournament.seating import Tables, seat
from bot.features.tournament.tournament import Entry, Ranked, Status, Tournament, TournamentPlan
from bot.storage.records import Result, net_points
from tests.club import play
from tools.bench.rig import Figures

LEVELS = dict(enumerate(["expert", *["normal"] * 5, *["easy"] * 6], 1))  # By person.
EXPERT = 1
PLANS = (TournamentPlan(), TournamentPlan(rounds=5, deals=5))

# Tournaments that share a pool share its luck, so the uncertainty comes from batches with a pool each.
BATCHES, STUDENTS_T = 10, 2.262  # For 95%.
TOURNAMENTS_A_BATCH = 100
POOL = 60  # For each mix of levels: as many as two tables can draw in 5 rounds and a second final.

Mix = tuple[str, ...]
Pool = Callable[[Mix, int], Sequence[Result]]


class Evening:
    """One tournament, which draws no deal of the pool twice."""

    def __init__(self, plan: TournamentPlan, pool: Pool, chance: Random) -> None:
        entries = dict.fromkeys(LEVELS, Entry(Status.IN, 0))
        self._tournament = Tournament(id=0, guild_id=0, channel_id=0, locale="", plan=plan, entries=entries)
        self._pool, self._chance = pool, chance
        self._undrawn: dict[Mix, list[int]] = defaultdict(lambda: chance.sample(range(POOL), POOL))

    def experts_share(self) -> dict[Ranked, float]:
        """Of the title. Both rankings have the same rounds until the final, which each seats in its way."""
        plan, people = self._tournament.plan, list(LEVELS)
        earlier: list[Tables] = []
        scores: list[DealScore] = []
        for number in range(1, plan.rounds):
            earlier.append(seat(people, earlier, self._chance, final=False))
            scores += self._play(number, earlier[-1])
        shares = {}
        for ranked in Ranked:
            tournament = replace(self._tournament, plan=replace(plan, ranked=ranked))
            best_first = [row.user_id for row in standings(tournament, scores)]
            final = self._play(plan.rounds, seat(best_first, earlier, self._chance, final=True))
            winners = [row.user_id for row in standings(tournament, [*scores, *final]) if row.place == 1]
            shares[ranked] = (EXPERT in winners) / len(winners)
        return shares

    def _play(self, round_number: int, tables: Tables) -> Iterator[DealScore]:
        for number, table in enumerate(tables, 1):
            people = sorted(table, key=lambda person: (LEVELS[person], self._chance.random()))
            mix = tuple(LEVELS[person] for person in people)
            for deal in range(1, self._tournament.plan.deals + 1):
                results = self._pool(mix, self._undrawn[mix].pop())
                nets = net_points([result.penalty for result in results])
                for person, net, result in zip(people, nets, results, strict=True):
                    assert result.par is not None
                    yield DealScore(round_number, deal, number, person, net, round(10 * (net - result.par)))


def _batch(number: int) -> dict[tuple[TournamentPlan, Ranked], float]:
    @cache
    def pool(mix: Mix, deal: int) -> Sequence[Result]:
        return play(mix, Random(f"{number} {mix} {deal}").getrandbits(60))

    chance, shares = Random(number), {}
    for plan in PLANS:
        won = [Evening(plan, pool, chance).experts_share() for _ in range(TOURNAMENTS_A_BATCH)]
        shares |= {(plan, ranked): fmean(each[ranked] for each in won) for ranked in Ranked}
    return shares


def _estimate(by_batch: Sequence[float]) -> str:
    return f"{fmean(by_batch):.1%} ± {100 * STUDENTS_T * stdev(by_batch) / sqrt(BATCHES):.1f}"


async def measure() -> Figures:
    batches = [_batch(number) for number in range(BATCHES)]
    figures: Figures = {"titles of one of twelve, by chance": f"{1 / len(LEVELS):.1%}"}
    for plan in PLANS:
        by_score, by_net = ([batch[plan, ranked] for batch in batches] for ranked in Ranked)
        what = f"titles of the expert, {plan.rounds} rounds of {plan.deals} deals"
        figures[f"{what}, by score"] = _estimate(by_score)
        figures[f"{what}, by net points"] = _estimate(by_net)
        figures[f"{what}, the difference"] = _estimate([a - b for a, b in zip(by_score, by_net, strict=True)])
    return figures
