"""A million deals, 100,000 of them in the server whose people play and look at their standings."""

import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import accumulate, cycle, product
from pathlib import Path
from random import Random

from bot.features.standings.board_store import ROWS_A_PAGE, Order, Ranking
from bot.features.standings.leaderboard import ShowBoard
from bot.features.standings.season_store import end_season
from bot.features.standings.store import set_struck
from bot.storage.backup_folder import backup_folder
from bot.storage.database import Database
from bot.storage.erasing import forget_person
from bot.storage.files import inspecting
from bot.storage.records import ALL_TIME, Person, Seat
from bot.storage.rulings import Decided
from tests.archive import played_table, store
from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo
from tests.stored import STORES
from tools.bench.rig import Figures, rig, spread

DEALS_A_SERVER, SERVERS, PEOPLE, SEASONS = 100_000, 10, 5000, 4
SERVER, CHANNEL = 1000, 99  # The crowd plays in the same server.
FIRST_ID, FIRST_PERSON = 1_700_000_000_000, 10**18  # As long as real ones, which matters for the size.
SECONDS = 30


async def measure() -> Figures:
    async with rig() as bot:
        await fill_one_server(bot.database)
        _copy_to_other_servers(bot.database)
        figures: Figures = {"bytes a deal": round(bot.database.stat().st_size / DEALS_A_SERVER / SERVERS)}
        skip_todays_backup(bot.database)
        await strike_the_first_deal(bot.database)
        await bot.start()
        figures |= await _play_and_look(bot)
        await bot.stop()
        return figures | await _forget_the_keenest(bot.database)


async def fill_one_server(path: Path, deals: int = DEALS_A_SERVER) -> None:
    """By the bot's own code. 200 deals are played out, and stored again and again for other people."""
    chance, people = Random(1), [Person(FIRST_PERSON + n, f"Player {n}") for n in range(PEOPLE)]
    keenness = list(accumulate(1 / (rank + 1) for rank in range(PEOPLE)))
    played = cycle([played_table(SERVER, people[:1]) for _ in range(200)])
    database = await Database.open(path)
    for start in range(0, deals, 1000):
        tables = []
        for table_id in range(FIRST_ID + start, FIRST_ID + start + 1000):
            seated = dict.fromkeys(chance.choices(people, cum_weights=keenness, k=12))
            seats = tuple(map(Seat, list(seated)[:4]))
            who = {"opened_by": seats[0].user_id, "host_id": seats[0].user_id}
            tables.append(replace(next(played), id=table_id, match_id=table_id, seats=seats, **who))
        await store(database, tables, time.time())
        await database.write("DELETE FROM postings")
        await end_season(database, SERVER, start * SEASONS // deals, time.time())
    await database.close()


def _copy_to_other_servers(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        tables = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        for copy, table in product(range(1, SERVERS), tables):
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            shifts = {"guild_id": copy * 10**17} | dict.fromkeys(("id", "table_id"), copy * DEALS_A_SERVER)
            if key := next((column for column in columns if column in shifts), None):
                values = ", ".join(f"{c} + {shifts[c]}" if c in shifts else c for c in columns)
                originals = (
                    f"{key} = {SERVER}" if key == "guild_id" else f"{key} < {FIRST_ID + DEALS_A_SERVER}"
                )
                connection.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {originals}")


def skip_todays_backup(path: Path) -> None:
    backup_folder(path).mkdir()
    (backup_folder(path) / f"{path.stem}-daily-{datetime.now(UTC):%Y-%m-%d}.sqlite3").touch()


async def strike_the_first_deal(path: Path) -> None:
    """Every later rating has to be worked out again, which the bot sets about as it starts."""
    database = await Database.open(path)
    await set_struck(database, Decided(SERVER, FIRST_PERSON, time.time()), 1, struck=True)
    await database.close()


async def until_recounted(path: Path) -> None:
    with inspecting(path) as connection:
        while connection.execute("SELECT 1 FROM recounts").fetchall():  # noqa: ASYNC110
            await asyncio.sleep(0.5)


async def _play_and_look(bot: Bigtwo) -> Figures:
    standin, chance, started = bot.standin, Random(1), time.perf_counter()
    crowd = Crowd(standin, tables=20)
    see = standin.on_message
    standin.on_message = lambda message: message.channel_id == CHANNEL or see(message)
    await crowd.sit_down()
    await standin.command(SERVER, CHANNEL, FIRST_PERSON, "leaderboard")
    [message] = standin.channels[CHANNEL].values()
    views = product(Order, (ALL_TIME, 1, SEASONS))
    boards = cycle(Ranking("bigtwo", order, season) for order, season in views)
    pages, stats = [], []

    async with crowd.playing(pace=1):
        await asyncio.sleep(3)
        crowd.answer_times.clear()
        await until_recounted(bot.database)
        recount_seconds, recounting, crowd.answer_times = (
            time.perf_counter() - started,
            crowd.answer_times,
            [],
        )
        await asyncio.sleep(SECONDS)
        undisturbed, crowd.answer_times = crowd.answer_times, []
        stop = time.perf_counter() + SECONDS
        while time.perf_counter() < stop:
            reader = FIRST_PERSON + chance.choice([0, chance.randrange(PEOPLE)])
            page = ShowBoard(*next(boards), page=chance.randrange(PEOPLE // ROWS_A_PAGE))
            pages.append(await standin.click(SERVER, reader, message, page.custom_id))
            stats.append(await standin.command(SERVER, CHANNEL, reader, "stats"))
            await asyncio.sleep(0.1)
    return {
        "a leaderboard page": spread(pages),
        "stats": spread(stats),
        "players' clicks, with nobody looking": spread(undisturbed),
        "players' clicks, meanwhile": spread(crowd.answer_times),
        "the recount after striking the first deal": f"{recount_seconds:.0f} s",
        "players' clicks, during the recount": spread(recounting),
    }


async def _forget_the_keenest(path: Path) -> Figures:
    database = await Database.open(path)
    await database.write("DELETE FROM people WHERE user_id = ? AND guild_id != ?", [FIRST_PERSON, SERVER])
    [(deals,)] = await database.read(
        "SELECT count(*) FROM results WHERE guild_id = ? AND user_id = ?", [SERVER, FIRST_PERSON]
    )
    started = time.perf_counter()
    await forget_person(database, FIRST_PERSON, -1, STORES)
    seconds = time.perf_counter() - started
    await database.close()
    return {f"forgetting someone with {deals:,} deals": f"{seconds:.1f} s"}
