"""Many tables of four people: at a usual pace, and then fast enough to throttle the edits."""

import asyncio
import gc
import time
from collections import defaultdict
from itertools import pairwise

from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo, until
from tools.bench.rig import Figures, busiest_second, cpu_seconds, megabytes, rig, spread, stolen_seconds

TABLES = 200
RUNS = ((5, 90), (3.5, 30))  # Seconds a move, and seconds measured.


async def measure() -> Figures:
    figures: Figures = {}
    async with rig() as bot:
        await bot.start()
        crowd = Crowd(bot.standin, TABLES)
        await crowd.sit_down()
        await until(lambda: time.perf_counter() - bot.standin.requests[-1].time > 1)
        for pace, seconds in RUNS:
            run = await _run(bot, crowd, pace, seconds)
            figures |= {f"{TABLES} tables, a move every {pace} s, {what}": run[what] for what in run}
    return figures


async def _run(bot: Bigtwo, crowd: Crowd, pace: float, seconds: float) -> Figures:
    for record in (crowd.answer_times, crowd.move_times, crowd.handover_times, bot.standin.requests):
        record.clear()
    cpu, stolen = cpu_seconds(bot), stolen_seconds()
    gc.disable()  # The stand-in's own pauses would count as the bot's.
    async with crowd.playing(pace, least_clicks=3):
        await asyncio.sleep(seconds)
    gc.enable()
    requests, moves = bot.standin.requests, len(crowd.move_times)
    edits = defaultdict(list)
    for request in requests:
        if request.method == "PATCH":
            edits[request.path].append(request.time)
    closest = min(later - earlier for times in edits.values() for earlier, later in pairwise(times))
    return {
        "played": f"{moves / seconds:.1f} moves a second, {len(crowd.answer_times) / moves:.1f} clicks each",
        "click to answer": spread(crowd.answer_times),
        "move to the next player's hand": spread(crowd.handover_times),
        "unanswered or stalled": crowd.interruptions,
        "limited requests": f"at most {busiest_second([r.time for r in requests])} a second, "
        f"{len(requests) / moves:.2f} a move",
        "closest edits of a table": f"{closest:.2f} s",
        "CPU": f"{(cpu_seconds(bot) - cpu) / seconds:.0%} of a core",
        "taken by other virtual machines": f"{(stolen_seconds() - stolen) / seconds:.0%} of a core",
        "memory": f"{megabytes(bot)} MB",
    }
