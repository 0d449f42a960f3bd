"""Each server's deal of the day, and what its admins have chosen for it."""

import json
from datetime import date
from enum import StrEnum, auto
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.features.daily.days import Period
from bot.storage.database import Database
from bot.storage.records import Cause, DealRecord, MoveRecord
from bot.tables.options import Setting

WINNERS_CHANNEL = Setting("daily_channel", "0", ())
_COULD_BE_PLAYED = """
    UPDATE daily_deals SET next_day = :day
    WHERE guild_id = :guild_id AND day < :day AND (next_day IS NULL OR next_day > :day)
"""


class Stage(StrEnum):
    OPEN = auto()
    OVER = auto()  # Every try has been played out, so the cards can be shown.
    DONE = auto()  # The winners have been posted too, or never will be.


class Daily(NamedTuple):
    guild_id: int
    day: date
    ends_at: float
    line: DealRecord  # With the expert in the player's seat, which is the first.
    net: int  # The expert's.
    stage: Stage = Stage.OPEN

    def is_running(self, now: float) -> bool:
        return self.stage is Stage.OPEN and now < self.ends_at


async def last_ended(database: Database, guild_id: int, now: float) -> date | None:
    ended = await _read(database, "guild_id = ? AND ends_at <= ? ORDER BY day DESC LIMIT 1", guild_id, now)
    return ended[0].day if ended else None


async def dailies_after(database: Database, guild_id: int, day: date | None) -> list[Daily]:
    return await _read(database, "guild_id = ? AND day > ? ORDER BY day", guild_id, str(day or ""))


async def daily_of(database: Database, guild_id: int, day: date) -> Daily | None:
    return next(iter(await _read(database, "guild_id = ? AND day = ?", guild_id, str(day))), None)


async def days_not_done(database: Database) -> list[tuple[int, date, float]]:
    """Each with its server and its end."""
    rows = await database.read("SELECT guild_id, day, ends_at FROM daily_deals WHERE stage != 'done'")
    return [(guild_id, date.fromisoformat(day), ends_at) for guild_id, day, ends_at in rows]


async def done_with_no_next_day(database: Database) -> list[tuple[int, date]]:
    """Each server's last deal, if it is over and no later day could yet be played."""
    select = "SELECT guild_id, day FROM daily_deals WHERE stage = 'done' AND next_day IS NULL"
    return [(guild_id, date.fromisoformat(day)) for guild_id, day in await database.read(select)]


async def recent_days(database: Database, guild_id: int, today: date, limit: int) -> list[date]:
    """Newest first."""
    select = "SELECT day FROM daily_deals WHERE guild_id = ? AND day <= ? ORDER BY day DESC LIMIT ?"
    return [date.fromisoformat(day) for (day,) in await database.read(select, [guild_id, str(today), limit])]


async def save_daily(database: Database, daily: Daily) -> bool:
    """True if it is the server's first of its month."""
    deal = daily.line
    row = daily._asdict() | {name: getattr(deal, name) for name in ("game", "rules", "seed", "opener")}
    line = json.dumps([[move.seat, move.move] for move in deal.moves])
    row |= {"day": str(daily.day), "hands": "/".join(deal.hands), "line": line}

    def save(connection: Connection) -> bool:
        connection.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", [daily.guild_id])
        connection.execute(f"INSERT INTO daily_deals ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
        connection.execute(_COULD_BE_PLAYED, row)
        insert = "INSERT OR IGNORE INTO daily_months (guild_id, first_day) VALUES (?, ?)"
        return connection.execute(insert, [daily.guild_id, str(daily.day.replace(day=1))]).rowcount > 0

    return await database.transact(save)


async def note_playable(database: Database, guild_id: int, day: date) -> None:
    """Whoever misses that day loses their streak, even if nobody asks for its deal."""
    which = {"guild_id": guild_id, "day": str(day)}
    await database.transact(lambda connection: connection.execute(_COULD_BE_PLAYED, which).rowcount)


async def reach_stage(database: Database, daily: Daily, stage: Stage) -> None:
    def reach(connection: Connection) -> None:
        which = [daily.guild_id, str(daily.day)]
        connection.execute("UPDATE daily_deals SET stage = ? WHERE guild_id = ? AND day = ?", [stage, *which])
        connection.execute("DELETE FROM daily_markers WHERE guild_id = ? AND day = ?", which)

    await database.transact(reach)


async def months_not_done(database: Database) -> list[tuple[int, Period]]:
    """Each with its server."""
    rows = await database.read("SELECT guild_id, first_day FROM daily_months WHERE NOT done")
    return [(guild_id, Period.month_of(date.fromisoformat(day))) for guild_id, day in rows]


async def stages_in(database: Database, guild_id: int, month: Period) -> set[Stage]:
    select = "SELECT DISTINCT stage FROM daily_deals WHERE guild_id = ? AND day BETWEEN ? AND ?"
    return {Stage(stage) for (stage,) in await database.read(select, [guild_id, *map(str, month)])}


async def note_month_done(database: Database, guild_id: int, month: Period) -> None:
    update = "UPDATE daily_months SET done = 1 WHERE guild_id = ? AND first_day = ?"
    await database.write(update, [guild_id, str(month.first)])


async def _read(database: Database, where: str, *values: object) -> list[Daily]:
    return list(map(_daily, await database.read(f"SELECT * FROM daily_deals WHERE {where}", values)))


def _daily(row: Row) -> Daily:
    moves = tuple(MoveRecord(seat, move, Cause.COMPUTER) for seat, move in json.loads(row["line"]))
    hands = tuple(row["hands"].split("/"))
    line = DealRecord(row["game"], row["rules"], row["seed"], hands, opener=row["opener"], moves=moves)
    day = date.fromisoformat(row["day"])
    return Daily(row["guild_id"], day, row["ends_at"], line, row["net"], Stage(row["stage"]))
