"""Restarting with many tables, being killed, and running for thousands of deals."""

import asyncio
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from random import Random

from bot.storage.database import Database
from bot.storage.postings import save_message_id
from bot.storage.records import Person
from bot.storage.saving import save_tables
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.steps import lobby, moves
from bot.tables.steps.dealing import IdAndSeeds
from engine.shuffle import as_seed
from tests.standin.crowd import Crowd, Party
from tests.standin.process import Bigtwo, until
from tests.standin.server import Message
from tools.bench.rig import Figures, busiest_second, megabytes, rig, spread

OPEN_TABLES, MOVES_MADE = 2000, 20
KILLS = 100
DEALS, DEALS_A_READING = 5000, 1000


async def restart() -> Figures:
    async with rig() as bot:
        crowd = Crowd(bot.standin, OPEN_TABLES)
        await _store_deals_under_way(bot, crowd)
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


async def _store_deals_under_way(bot: Bigtwo, crowd: Crowd) -> None:
    database = await Database.open(bot.database)
    for number, party in enumerate(crowd.parties, start=1):
        host, *guests = (Person(user, f"user{user}") for user in party.users)
        table = lobby.new_lobby(
            IdAndSeeds(number, as_seed(number), as_seed(0)), BIG_TWO, party.guild_id, party.channel_id, host
        )
        for guest in guests:
            table = lobby.join(table, guest)
        table = lobby.deal(table, host.id, now=0)
        for _ in range(MOVES_MADE):
            [seat] = table.people_to_act
            table = moves.person_moves(
                table, party.users[seat], table.turn_token, table.position.move_on_timeout(seat)
            )
        await save_tables(database, [(None, table)], time.time())
        await save_message_id(database, number, bot.standin.create(party.channel_id, None, {}).id)
    await database.close()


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
                messages = party.table, *party.panels.values()
                await party.until(partial(_show_a_result, messages))

        readings = []
        for _ in range(DEALS // DEALS_A_READING):
            await asyncio.gather(*map(play, crowd.parties))
            await until(lambda: time.perf_counter() - bot.standin.requests[-1].time > 1)
            readings.append(megabytes(bot))
        with closing(sqlite3.connect(bot.database)) as database:
            [(finished,)] = database.execute("SELECT count(*) FROM deals WHERE finished_at IS NOT NULL")
        return {"deals finished": finished, f"MB after each {DEALS_A_READING:,}": readings}


def _show_a_result(messages: Iterable[Message]) -> bool:
    return all("🏆" in str(message.components) for message in messages)
