"""Slow work on a core that four busy programs share, while tables are in play."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable
from contextlib import closing

import discord

from bot.features.history.downloads import Export
from bot.features.review.feature import Review
from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo, until
from tools.bench import scale
from tools.bench.footprint import Reading, in_all, keep_reading
from tools.bench.rig import Figures, crowded_core, rig, spread

BUSY_PROGRAMS, TABLES, PACE, DEALS, DAILIES = 4, 10, 5, 10_000, 5
_ADMIN = scale.FIRST_PERSON - 1


async def measure() -> Figures:
    async with rig() as bot:
        await scale.fill_one_server(bot.database, DEALS)
        scale.skip_todays_backup(bot.database)
        await scale.strike_the_first_deal(bot.database)
        reviewer = _someone_to_review(bot)
        async with crowded_core(bot, BUSY_PROGRAMS):
            await bot.start()
            return await _work(bot, reviewer)


def _someone_to_review(bot: Bigtwo) -> int:
    """The second deal's first seat, whose moves are made their own."""
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as database:
        seat = "WHERE table_id = ? AND seat = 0"
        database.execute(f"UPDATE moves SET cause = 'player' {seat}", [scale.FIRST_ID + 1])
        [(user_id,)] = database.execute(f"SELECT user_id FROM seats {seat}", [scale.FIRST_ID + 1])
    return int(user_id)


async def _work(bot: Bigtwo, reviewer: int) -> Figures:
    standin, crowd, began = bot.standin, Crowd(bot.standin, TABLES), time.perf_counter()
    see, shown, readings = standin.on_message, list[str](), list[Reading]()
    standin.on_message = lambda m: (
        shown.append(str(m.components)) if m.channel_id == scale.CHANNEL else see(m)
    )
    reading = asyncio.create_task(keep_reading(bot.process.pid, readings, seconds_between=0.2))

    async def seconds_until(words: str, asking: Awaitable[object]) -> float:
        asked, before = time.perf_counter(), len(shown)
        await asking
        await until(lambda: any(words in each for each in shown[before:]), seconds=900)
        return time.perf_counter() - asked

    standin.permissions[_ADMIN] = discord.Permissions(manage_guild=True).value
    await crowd.sit_down()
    async with crowd.playing(PACE, least_clicks=3):
        dailies = [
            await seconds_until("It can be won", standin.command(5000 + n, scale.CHANNEL, reviewer, "daily"))
            for n in range(DAILIES)
        ]
        page = standin.create(scale.CHANNEL, reviewer, {})
        review, export = await asyncio.gather(
            seconds_until(
                "Judged only",
                standin.click(scale.SERVER, reviewer, page, Review(scale.FIRST_ID + 1).custom_id),
            ),
            seconds_until(
                "deals.csv",
                standin.click(scale.SERVER, _ADMIN, page, Export(DEALS).custom_id),
            ),
        )
        await scale.until_recounted(bot.database)
    reading.cancel()
    return {
        "a server's first daily deal, while a recount is due": spread(dailies),
        "a review and an export, asked for together": f"{review:.0f} s and {export:.0f} s",
        f"from the start until {DEALS:,} deals were recounted": f"{time.perf_counter() - began:.0f} s",
        "click to answer, all the while": spread(crowd.answer_times),
        "unanswered or stalled": crowd.interruptions,
        "memory of the bot and its workers, at most": f"{max(map(in_all, readings)):.0f} MB",
    }
