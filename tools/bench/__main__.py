"""`python -m tools.bench [PART…]`: measures the real process against the loopback stand-in. Linux only."""

import asyncio
import os
import platform
import sys
from functools import partial

from tools.bench import (
    alone,
    cost,
    crowded,
    endurance,
    engine_speed,
    expert,
    footprint,
    load,
    luck,
    overload,
    pictures,
    reasons,
    review_costs,
    scale,
    seasons,
    slow_games,
    toggle,
    tournaments,
)

PARTS = {
    "toggle": toggle.measure,
    "pictures": pictures.measure,
    "cost": cost.measure,
    "load": partial(load.measure, tables=120),
    "overload": partial(overload.measure, first_tables=200),
    "quarter-core": partial(overload.measure, first_tables=30, busy_programs=3),
    "crowded": crowded.measure,
    "bad-day": endurance.bad_day,
    "restart": endurance.restart,
    "kills": endurance.kills,
    "memory": endurance.memory,
    "footprint": footprint.measure,
    "scale": scale.measure,
    "seasons": seasons.measure,
    "tournaments": tournaments.measure,
    "slow-games": slow_games.measure,
    "engine": engine_speed.measure,
    "par": luck.measure,
    "thinking": expert.thinking,
    "reviews": expert.reviews,
    "reasons": reasons.measure,
    "review-costs": review_costs.measure,
    "daily": alone.daily,
    "idle": alone.idle,
}
LONGEST_PART_SECONDS = 30 * 60


def main() -> None:
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}", flush=True)
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}", flush=True)
        for what, figure in asyncio.run(asyncio.wait_for(PARTS[name](), LONGEST_PART_SECONDS)).items():
            print(f"  {what}: {figure}", flush=True)


main()
