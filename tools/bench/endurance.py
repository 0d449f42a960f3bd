"""Restarting with many tables, being killed, running for thousands of deals, and a bad day at Discord."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing
from functools import partial
from random import Random

from bot.demo.script import buttons_of
from tests.standin.bad_day import BAD_DAY, play_through, wrong_messages
from tests.standin.crowd import Crowd, Party
from tests.standin.traffic import busiest_second
from tools.bench.rig import Figures, megabytes, quiet, rig, spread
from tools.bench.stored_deals import store_deals_under_way

OPEN_TABLES = 2000
KILLS = 100
BAD_DAY_TABLES, BAD_DAY_MINUTES, SECONDS_TO_SETTLE = 40, 5, 20
DEALS, DEALS_A_READING = 5000, 1000


async def restart() -> Figures:
    async with rig() as bot:
        crowd = Crowd(bot.standin, OPEN_TABLES)
        await store_deals_under_way(bot, crowd, share_played=lambda _number: 0.5)
        launched = time.perf_counter()
        await bot.start()
        ready, answers = bot.standin.ready_at, []
        for party in Random(1).sample(crowd.parties, 100):
            seconds = await bot.standin.command(party.guild_id, party.channel_id, party.users[0], "hand")
            answers.append((time.perf_counter(), seconds))
            await asyncio.sleep(0.2)
        requests = [request for request in bot.standin.requests if request.time > ready]
        return {
            "launch to READY": f"{ready - launched:.1f} s, with {OPEN_TABLES:,} tables",
            "READY to the first answer": f"{1000 * (answers[0][0] - ready):.0f} ms",
            "answers in the next 20 s": spread([seconds for _, seconds in answers]),
            "edits": f"at most {busiest_second([r.time for r in requests if r.method == 'PATCH'])} a second",
            "limited requests": f"at most {busiest_second([r.time for r in requests])} a second",
            "memory": f"{megabytes(bot)} MB",
        }


async def kills() -> Figures:
    chance, faults = Random(1), Counter()
    async with rig() as bot:
        await bot.start()
        crowd = Crowd(bot.standin, tables=20, people=3, patience=1)
        await crowd.sit_down()
        async with crowd.playing(pace=0):
            for _ in range(KILLS):
                await asyncio.sleep(chance.uniform(0.1, 1.2))
                await bot.stop(kill=True)
                faults.update(crowd.audit(bot.database))
                await bot.start()
        played = f"{len(crowd.move_times):,} moves by people, {len(crowd.results_shown)} results seen"
        return {f"{KILLS} kills": played, **faults}


async def memory() -> Figures:
    """Each deal is started, dealt, given one move, and left for the computers to finish."""
    async with rig() as bot:
        await bot.start()
        crowd = Crowd(bot.standin, tables=20, people=1)

        async def play(party: Party) -> None:
            for _ in range(DEALS_A_READING // len(crowd.parties)):
                party.panels.clear()
                await party.sit_down()
                await party.act()
                await bot.standin.command(party.guild_id, party.channel_id, party.users[0], "leave")
                await party.until(lambda: "Yes, leave" in buttons_of(party.panels[party.users[0]].components))
                await party.tap(party.users[0], "Yes, leave")
                await party.until(partial(_shows_a_result, party))

        readings = []
        for _ in range(DEALS // DEALS_A_READING):
            await asyncio.gather(*map(play, crowd.parties))
            await quiet(bot)
            readings.append(megabytes(bot))
        with closing(sqlite3.connect(bot.database)) as database:
            [(finished,)] = database.execute("SELECT count(*) FROM deals WHERE finished_at IS NOT NULL")
        return {"deals finished": finished, f"MB after each {DEALS_A_READING:,}": readings}


def _shows_a_result(party: Party) -> bool:
    return all("🏆" in str(panel.components) for panel in party.panels.values())


async def bad_day() -> Figures:
    async with rig() as bot:
        await bot.start()
        crowd = Crowd(bot.standin, BAD_DAY_TABLES, patience=30)
        await crowd.sit_down()
        readings = []

        async def keep_reading() -> None:
            for _ in range(BAD_DAY_MINUTES):
                await asyncio.sleep(60)
                readings.append(megabytes(bot))

        reading = asyncio.create_task(keep_reading())
        await play_through(crowd, BAD_DAY, reading.done, pace=1, seconds=60 * BAD_DAY_MINUTES + 10)
        await asyncio.sleep(SECONDS_TO_SETTLE)
        with closing(sqlite3.connect(bot.database)) as database:
            [(finished,)] = database.execute("SELECT count(*) FROM deals WHERE finished_at IS NOT NULL")
            [(timeouts,)] = database.execute("SELECT count(*) FROM moves WHERE cause = 'timeout'")
        return {
            "played": f"{len(crowd.move_times):,} moves, {finished} whole deals",
            "faults": f"{dict(bot.standin.faults_drawn)}, in {len(bot.standin.arrivals):,} calls",
            "refusals, by status": dict(bot.standin.refusals),
            "turns timed out": timeouts,
            "wrong messages afterwards": wrong_messages(crowd, bot.database),
            "MB after each minute": readings,
            **crowd.audit(bot.database),
        }
