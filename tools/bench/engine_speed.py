"""Random deals through the engine's public classes, and its listing of plays beside brute force."""

import cProfile
import pstats
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations

from engine import Card, GameController, Play, Rules, strategy
from engine.bigtwo.listing import plays_in
from tools.bench.rig import Figures

ROUNDS, DEALS_A_ROUND = 20, 1000
DEALS = ROUNDS * DEALS_A_ROUND
HANDS = 200


def brute_force(hand: Iterable[Card], rules: Rules) -> list[Play]:
    groups = (cards for size in (1, 2, 3, 5) for cards in combinations(hand, size))
    return [Play(cards, rules) for cards in groups if Play.is_valid(cards, rules)]


def random_deals(seeds: range) -> None:
    for seed in seeds:
        game, computer = GameController.deal(seed=seed), strategy("random", seed)
        while not game.finished:
            view = game.view(game.turn)
            game.apply(view.seat, computer.choose(view))


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


async def measure() -> Figures:
    rounds = [seconds_for(partial(random_deals, range(first, DEALS, ROUNDS))) for first in range(ROUNDS)]
    rules = Rules.preset("classic")
    hands = [GameController.deal(seed=DEALS + seed).dealt[0] for seed in range(HANDS)]
    listed = seconds_for(lambda: [plays_in(hand, rules) for hand in hands])
    forced = seconds_for(lambda: [brute_force(hand, rules) for hand in hands])

    profile = cProfile.Profile()
    profile.runcall(random_deals, range(DEALS_A_ROUND))
    report = pstats.Stats(profile).get_stats_profile()
    shares = {
        name: report.func_profiles[name].cumtime / report.total_tt for name in ("deal", "view", "apply")
    }
    return {
        "random deals a second": f"{DEALS / sum(rounds):,.0f}",
        "the slowest and fastest rounds": [round(DEALS_A_ROUND / pick(rounds)) for pick in (max, min)],
        "listing a hand's plays": f"{1e6 * listed / HANDS:.0f} µs",
        "the same by brute force": f"{1e6 * forced / HANDS:,.0f} µs, {forced / listed:.0f} times as long",
        "profile": ", ".join(f"{name} {share:.0%}" for name, share in shares.items()),
    }
