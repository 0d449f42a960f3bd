"""Random deals through the engine's public classes beside the release's, and listing beside brute force."""

import cProfile
import pstats
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from engine import Card, GameController, Play, Rules
from engine.bigtwo.listing import plays_in
from tools import first_release
from tools.bench import random_deals
from tools.bench.rig import Figures

ROOT = Path(__file__).parents[2]
ROUNDS, DEALS_A_ROUND = 100, 200  # Short rounds, so that a busy moment slows both engines alike.
DEALS = ROUNDS * DEALS_A_ROUND
HANDS = 200


def brute_force(hand: Iterable[Card], rules: Rules) -> list[Play]:
    groups = (cards for size in (1, 2, 3, 5) for cards in combinations(hand, size))
    return [Play(cards, rules) for cards in groups if Play.is_valid(cards, rules)]


def seconds_for(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def deals_a_second(*folders: Path) -> list[float]:
    """For the engine in each folder. Each has a process of its own, and they take turns at the same seeds."""
    seconds = [0.0] * len(folders)
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, random_deals.__file__]
        processes = [stack.enter_context(subprocess.Popen([*command, folder], **pipes)) for folder in folders]
        for first in range(0, DEALS, DEALS_A_ROUND):
            hashes = set()
            for number, process in enumerate(processes):
                print(first, DEALS_A_ROUND, file=process.stdin, flush=True)
                spent, moves = process.stdout.readline().split()
                seconds[number] += float(spent)
                hashes.add(moves)
            if len(hashes) > 1:
                raise RuntimeError(f"the engines made different moves in the round from seed {first}")
    return [DEALS / spent for spent in seconds]


def beside_the_release() -> str:
    with TemporaryDirectory(prefix="bigtwo-release-") as folder:
        try:
            first_release.unpack_engine(Path(folder))
        except (FileNotFoundError, subprocess.CalledProcessError):
            [ours] = deals_a_second(ROOT)
            return f"{ours:,.0f}. Measuring the release needs git, and commit {first_release.COMMIT}"
        ours, theirs = deals_a_second(ROOT, Path(folder))
    return f"{ours:,.0f}, against the release's {theirs:,.0f}: {ours / theirs:.2f}×"


async def measure() -> Figures:
    speed = beside_the_release()

    random_deals.play_deals(range(5000))  # Makes most of the plays, which are then kept.
    rules = Rules.preset("classic")
    hands = [GameController.deal(seed=DEALS + seed).dealt[0] for seed in range(HANDS)]
    listed = seconds_for(lambda: [plays_in(hand, rules) for hand in hands])
    forced = seconds_for(lambda: [brute_force(hand, rules) for hand in hands])

    profile = cProfile.Profile()
    profile.runcall(random_deals.play_deals, range(1000))
    parts = pstats.Stats(profile).get_stats_profile().func_profiles
    whole = parts["deal"].cumtime + parts["play"].cumtime
    return {
        "random deals a second": speed,
        "listing a hand's plays": f"{1e6 * listed / HANDS:.0f} µs",
        "the same by brute force": f"{1e6 * forced / HANDS:,.0f} µs, {forced / listed:.0f} times as long",
        "profile": ", ".join(
            f"{name} {parts[name].cumtime / whole:.0%}" for name in ("deal", "view", "apply")
        ),
    }
