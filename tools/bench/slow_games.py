"""How many days and taps a deal takes with 24-hour turns, among friends in four time zones."""

from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from tests.time_zones import Friends
from tests.world import World
from tools.bench.rig import Figures

MATCHES, DEALS_A_MATCH = 6, 3
WAYS = {
    "called in for every turn": {"agree": False},
    "with passes made for them": {"agree": True},
    "and queueing a play after each of their own": {"agree": True, "queue": True},
}


async def _match(seed: int, **ways: bool) -> Friends:
    with TemporaryDirectory() as folder:
        async with World.running(Path(folder) / "bigtwo.sqlite3") as world:
            world.seed, world.seed_step = seed, 1
            friends: Friends = await Friends.at_a_match(world, **ways)
            while not friends.table.ends_match:
                await friends.an_hour_passes()
    return friends


async def measure() -> Figures:
    figures: Figures = {}
    for name, ways in WAYS.items():  # With the same cards, and the same moves.
        matches = [await _match(1000 * number, **ways) for number in range(MATCHES)]
        days, taps, calls, to_pass = (
            fmean(getattr(friends, what) for friends in matches) / DEALS_A_MATCH
            for what in ("hours", "taps", "calls", "calls_to_pass")
        )
        figures[f"a deal, {name}"] = (
            f"{days / 24:.1f} days, {taps:.0f} taps, {calls:.1f} calls to move, {to_pass:.1f} only to pass"
        )
    return figures
