"""More and more groups come, up to four times as many as fill a core, and then most of them stop."""

import asyncio
import gc
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

from bot.storage.database import Database
from bot.storage.settings import save_setting
from bot.tables.settings import TURN_TIME
from tests.standin.bad_day import wrong_messages
from tests.standin.crowd import Crowd, Party
from tests.standin.process import Bigtwo
from tools.bench.rig import Figures, cpu_seconds, crowded_core, megabytes, quiet, rig, spread
from tools.bench.stored_deals import store_deals_under_way

PACE, MOST_TABLES = 5, 2400
SECONDS_TO_ARRIVE, SECONDS_MEASURED, SECONDS_BEFORE_ASKING_AGAIN = 40, 30, 30
TURN = 300  # So that those who stop at the end don't time out, and leave computers to play on.


class Evening:
    def __init__(self, bot: Bigtwo, crowd: Crowd) -> None:
        self._bot, self._crowd = bot, crowd
        self._groups: list[asyncio.Task[None]] = []
        self.seated: set[Party] = set()
        self.turned_away: set[Party] = set()

    def resume(self, tables: int) -> None:
        self.seated = set(self._crowd.parties[:tables])
        self._groups = [asyncio.create_task(party.play(PACE, 3)) for party in self._crowd.parties[:tables]]

    async def grow_to(self, groups: int) -> None:
        coming = self._crowd.parties[len(self._groups) : groups]
        for number, party in enumerate(coming):
            self._groups.append(
                asyncio.create_task(self._come(party, SECONDS_TO_ARRIVE * number / len(coming)))
            )
        await asyncio.sleep(SECONDS_TO_ARRIVE + PACE)

    def shrink_to(self, groups: int) -> None:
        for group in self._groups[groups:]:
            group.cancel()

    async def _come(self, party: Party, after: float) -> None:
        await asyncio.sleep(after)
        while not await party.opens_a_table():
            self.turned_away.add(party)
            await asyncio.sleep(SECONDS_BEFORE_ASKING_AGAIN)
        await party.join_and_deal()
        self.seated.add(party)
        await party.play(PACE, 3)

    async def share_of_a_core(self) -> float:
        cpu = cpu_seconds(self._bot)
        await asyncio.sleep(SECONDS_MEASURED)
        return (cpu_seconds(self._bot) - cpu) / SECONDS_MEASURED

    async def figures(self, name: str, groups: int) -> Figures:
        """Clicks and hands are timed from when the first new group comes."""
        crowd = self._crowd
        crowd.answer_times, crowd.handover_times = [], []
        await self.grow_to(groups)
        crowd.move_times.clear()
        own_cpu, share = time.process_time(), await self.share_of_a_core()
        return {
            name: f"{groups} groups, {len(self.seated)} playing, {len(self.turned_away)} asked to wait; "
            f"{len(crowd.move_times) / SECONDS_MEASURED:.0f} moves a second; {share:.0%} of a core, "
            f"and the stand-in {(time.process_time() - own_cpu) / SECONDS_MEASURED:.0%}; "
            f"{megabytes(self._bot)} MB",
            f"{name}, click to answer": spread(crowd.answer_times),
            f"{name}, move to the next player's hand": spread(crowd.handover_times),
            f"{name}, the log": _changes(self._bot)[-1:],
        }


async def measure(first_tables: int, busy_programs: int = 0) -> Figures:
    """`first_tables` must be few enough that nothing is shed."""
    async with rig() as bot:
        crowd = Crowd(bot.standin, MOST_TABLES)
        await store_deals_under_way(bot, crowd, lambda number: number / first_tables, TURN, first_tables)
        await _set_turn_time(bot, crowd)
        async with crowded_core(bot, busy_programs):
            await bot.start()
            for party in crowd.parties[:first_tables]:
                await party.ask_for_hands()
            await quiet(bot)
            gc.disable()  # The stand-in's own pauses would count as the bot's.
            try:
                return await _run(bot, crowd, first_tables, cores=1 / (1 + busy_programs))
            finally:
                gc.enable()


async def _run(bot: Bigtwo, crowd: Crowd, tables: int, cores: float) -> Figures:
    evening = Evening(bot, crowd)
    evening.resume(tables)
    await asyncio.sleep(PACE)
    crowd.answer_times, crowd.handover_times = [], []
    full = round(tables * cores / (share := await evening.share_of_a_core()))
    figures: Figures = {
        f"{tables} tables": f"{share:.0%} of a core, so full is {full}; {megabytes(bot)} MB",
        f"{tables} tables, the log": _changes(bot),
        f"{tables} tables, click to answer": spread(crowd.answer_times),
        f"{tables} tables, move to the next player's hand": spread(crowd.handover_times),
    }
    figures |= await evening.figures("twice full", 2 * full)
    figures |= await evening.figures("four times full", 4 * full)
    evening.shrink_to(full // 2)
    await asyncio.sleep(60)
    figures["a minute after the load drops to half, the log"] = _changes(bot)[-1]
    evening.shrink_to(0)
    await asyncio.sleep(PACE)  # For the last moves to show.
    with closing(sqlite3.connect(bot.database)) as database:
        [(timeouts,)] = database.execute("SELECT count(*) FROM moves WHERE cause = 'timeout'")
    return figures | {
        "wrong messages then": len(wrong_messages(SimpleNamespace(parties=evening.seated), bot.database)),
        "turns timed out; clicks unanswered or tables stalled": f"{timeouts}; {crowd.interruptions}",
        "changes of what is shed": len(_changes(bot)),
    }


def _changes(bot: Bigtwo) -> list[str]:
    return [
        line.partition("The machine ")[2]
        for line in bot.log.read_text().splitlines()
        if "The machine " in line
    ]


async def _set_turn_time(bot: Bigtwo, crowd: Crowd) -> None:
    database = await Database.open(bot.database)
    for guild_id in {party.guild_id for party in crowd.parties}:
        await save_setting(database, guild_id, TURN_TIME.name, str(TURN))
    await database.close()
