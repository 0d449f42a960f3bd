"""Random deals through the engine's public classes, and listing plays beside brute force."""

import cProfile
import pstats
import time
from collections.abc import Callable, Iterable
from itertools import combinations

from engine import Card, GameController, Play, Rules, strategy
from engine.bigtwo.listing import plays_in
from tools.bench.rig import Figures

DEALS, DEALS_PROFILED = 20_000, 1000
HANDS = 200


def brute_force(hand: Iterable[Card], rules: Rules) -> list[Play]:
    groups = (cards for size in (1, 2, 3, 5) for cards in combinations(hand, size))
    return [Play(cards, rules) for cards in groups if Play.is_valid(cards, rules)]


def seconds_for(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def play_deals(count: int) -> None:
    for seed in range(count):
        game = GameController.deal(seed=seed)
        game.play([strategy("random", seed)] * len(game.players))


async def measure() -> Figures:
    # This comes first because it makes most of the plays, which are then kept for the listing.
    playing = seconds_for(lambda: play_deals(DEALS))

    rules = Rules.preset("classic")
    hands = [GameController.deal(seed=DEALS + seed).dealt[0] for seed in range(HANDS)]
    listed = seconds_for(lambda: [plays_in(hand, rules) for hand in hands])
    forced = seconds_for(lambda: [brute_force(hand, rules) for hand in hands])

    profile = cProfile.Profile()
    profile.runcall(play_deals, DEALS_PROFILED)
    parts = pstats.Stats(profile).get_stats_profile().func_profiles
    whole = parts["deal"].cumtime + parts["play"].cumtime
    return {
        "random deals a second": f"{DEALS / playing:,.0f}",
        "listing a hand's plays": f"{1e6 * listed / HANDS:.0f} µs",
        "the same by brute force": f"{1e6 * forced / HANDS:,.0f} µs, {forced / listed:.0f} times as long",
        "profile": ", ".join(
            f"{name} {parts[name].cumtime / whole:.0%}" for name in ("deal", "view", "apply")
        ),
    }
