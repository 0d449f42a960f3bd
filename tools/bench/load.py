"""Many tables of four people, each at its own point in a deal."""

import asyncio
import gc
from collections import Counter

from bot.storage.database import Database
from bot.storage.settings import save_setting
from bot.tables.settings import PINGS
from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo
from tests.standin.traffic import busiest_second
from tools.bench.lateness import Lateness
from tools.bench.rig import (
    Figures,
    cpu_seconds,
    megabytes,
    quiet,
    rig,
    spread,
    stolen_seconds,
)
from tools.bench.stored_deals import store_deals_under_way

PACE, SECONDS = 5, 90
ONE_WANTS_PINGS_IN = 25  # Tables.


async def measure(tables: int) -> Figures:
    async with rig() as bot:
        crowd = Crowd(bot.standin, tables)
        await store_deals_under_way(bot, crowd, share_played=lambda number: number / tables)
        await _ask_for_pings(bot, crowd)
        await bot.start()
        for party in crowd.parties:
            await party.ask_for_hands()
        await quiet(bot)
        return await _run(bot, crowd)


async def _ask_for_pings(bot: Bigtwo, crowd: Crowd) -> None:
    database = await Database.open(bot.database)
    for party in crowd.parties[::ONE_WANTS_PINGS_IN]:
        await save_setting(database, party.users[0], PINGS.name, "at_once")
    await database.close()


async def _run(bot: Bigtwo, crowd: Crowd) -> Figures:
    requests, lateness = bot.standin.requests, Lateness(crowd)
    requests.clear()
    cpu, stolen = cpu_seconds(bot), stolen_seconds()
    gc.disable()  # The stand-in's own pauses would count as the bot's.
    async with crowd.playing(PACE, least_clicks=3):
        await asyncio.sleep(SECONDS)
    gc.enable()
    lateness.finish()
    moves = len(crowd.move_times)
    return {
        "played": f"{moves / SECONDS:.1f} moves a second, {len(crowd.answer_times) / moves:.1f} clicks each",
        "click to answer": spread(crowd.answer_times),
        "move to the next player's hand": spread(crowd.handover_times),
        **{f"until a {kind} shows": spread(seconds) for kind, seconds in sorted(lateness.seconds.items())},
        "unanswered or stalled": crowd.interruptions,
        "limited requests": f"at most {busiest_second([r.time for r in requests])} a second; "
        f"{dict(Counter(request.method for request in requests))}",
        "most fetches of one avatar": max(bot.standin.avatar_fetches.values()),
        "CPU": f"{(cpu_seconds(bot) - cpu) / SECONDS:.0%} of a core",
        "taken by other virtual machines": f"{(stolen_seconds() - stolen) / SECONDS:.0%} of a core",
        "memory": f"{megabytes(bot)} MB",
    }
