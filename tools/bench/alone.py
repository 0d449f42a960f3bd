"""Choosing the daily deal while tables are in play, and holding many idle private tables."""

import asyncio
import re
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.demo.script import hand_of, text_of
from bot.features.practice.mode import new_deal
from bot.storage.database import Database
from bot.storage.records import Person
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.steps import lobby, moves, timing
from bot.tables.steps.dealing import IdAndSeeds
from bot.tables.table import Table
from engine.shuffle import as_seed
from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo, until
from tests.standin.server import Message
from tests.stored import save
from tools.bench.rig import Figures, cpu_seconds, megabytes, rig, spread

BUSY_TABLES, PACE, SECONDS_BEFORE, DAILIES = 40, 2, 8, 12
IDLE_TABLES, SERVERS, SECONDS_AT_REST, RESUMED = 5000, 100, 10, 50
_FIRST_SERVER, _FIRST_CHANNEL, _FIRST_PERSON = 5000, 500_000, 5_000_000  # Apart from a crowd's.


class AtRest(NamedTuple):
    megabytes: int
    cpu_seconds: float
    wakings: int


async def daily() -> Figures:
    async with rig() as bot:
        await _start(bot)
        on_its_own = await _choose(bot, range(DAILIES))
        crowd = Crowd(bot.standin, BUSY_TABLES)
        await crowd.sit_down()
        async with crowd.playing(PACE, least_clicks=3):
            await asyncio.sleep(PACE)
            crowd.answer_times.clear()
            await asyncio.sleep(SECONDS_BEFORE)
            before, crowd.answer_times = crowd.answer_times, []
            beside_tables = await _choose(bot, range(DAILIES, 2 * DAILIES))
        return {
            "from a server's first /bigtwo daily to its page": spread(on_its_own),
            f"the same, beside {BUSY_TABLES} busy tables": spread(beside_tables),
            "click to answer at those tables, before": spread(before),
            "and while deals are being chosen": spread(crowd.answer_times),
            "unanswered or stalled": crowd.interruptions,
        }


async def _choose(bot: Bigtwo, servers: range) -> list[float]:
    """One server after another. Returns how long each waited."""
    others_see, shown, waits = bot.standin.on_message, asyncio.Event(), []

    def see(message: Message) -> None:
        if message.channel_id < _FIRST_CHANNEL:
            others_see(message)
        elif "It can be won" in text_of(message.components):
            shown.set()

    bot.standin.on_message = see
    for number in servers:
        shown.clear()
        asked = time.perf_counter()
        await bot.standin.command(_FIRST_SERVER + number, _FIRST_CHANNEL + number, _FIRST_PERSON, "daily")
        await asyncio.wait_for(shown.wait(), 60)
        waits.append(time.perf_counter() - asked)
    return waits


async def idle() -> Figures:
    async with rig() as bot:
        none = await _at_rest(bot)
        await bot.stop()
        tables = await _store_practice(bot)
        many = await _at_rest(bot)
        hands, answers = set(), []
        bot.standin.on_message = lambda message: hand_of(message.components) and hands.add(message.viewer)
        for table in Random(1).sample(tables, RESUMED):
            channel_id = _FIRST_CHANNEL + table.id
            answers.append(await bot.standin.command(table.guild_id, channel_id, table.host_id, "hand"))
        await until(lambda: len(hands) == RESUMED, seconds=5)
        return {
            "memory": f"{many.megabytes} MB with {IDLE_TABLES:,} idle tables, {none.megabytes} MB with none",
            f"CPU in {SECONDS_AT_REST} s": f"{many.cpu_seconds:.2f} s, and {none.cpu_seconds:.2f} s",
            "times that a thread woke": f"{many.wakings}, and {none.wakings}",
            "resuming one": spread(answers),
        }


async def _start(bot: Bigtwo) -> None:
    """And wait for the work that follows a start to be done."""
    await bot.start()
    used = -1.0
    async with asyncio.timeout(30):
        while cpu_seconds(bot) - used > 0.02:
            used = cpu_seconds(bot)
            await asyncio.sleep(1.5)


async def _at_rest(bot: Bigtwo) -> AtRest:
    await _start(bot)
    cpu, wakings = cpu_seconds(bot), _wakings(bot)
    await asyncio.sleep(SECONDS_AT_REST)
    return AtRest(megabytes(bot), cpu_seconds(bot) - cpu, _wakings(bot) - wakings)


def _wakings(bot: Bigtwo) -> int:
    threads = "".join(file.read_text() for file in Path(f"/proc/{bot.process.pid}/task").glob("*/status"))
    return sum(map(int, re.findall(r"(?m)^voluntary_ctxt_switches:\s+(\d+)", threads)))


async def _store_practice(bot: Bigtwo) -> list[Table]:
    tables = [_left_at_their_turn(number) for number in range(1, IDLE_TABLES + 1)]
    database = await Database.open(bot.database)
    await save(database, [(None, table) for table in tables], time.time())
    await database.close()
    return tables


def _left_at_their_turn(number: int) -> Table:
    fresh = IdAndSeeds(number, as_seed(number), as_seed(-number % 2**32))
    host = Person(_FIRST_PERSON + number, f"user{number}")
    table = new_deal(None, lobby.new_lobby(fresh, BIG_TWO, _FIRST_SERVER + number % SERVERS, 1, host))
    while table.computers_to_act:
        [seat] = table.computers_to_act
        table = moves.computer_moves(table, seat, table.position.computer_move(seat, "easy"))
    return timing.started_afresh(table, time.time())
