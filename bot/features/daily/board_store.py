"""Places and streaks in the daily deal."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.features.daily.days import Period
from bot.features.daily.deal_store import Daily
from bot.features.daily.store import Try, try_of
from bot.storage.database import Database
from bot.storage.rulings import NOT_BARRED

ROWS_A_PAGE = 8


class Placing(NamedTuple):
    place: int  # Equal points share one.
    user_id: int
    name: str
    points: int  # A day's net points. A month adds up those of the days that they won.
    days: int
    wins: int
    stood_in: int  # On how many days a computer finished their try.


class Board(NamedTuple):
    page: int  # From 0.
    players: int
    rows: list[Placing]
    own: Placing | None  # The reader's, on whichever page it is.

    @property
    def pages(self) -> int:
        return -(-self.players // ROWS_A_PAGE)


async def read_board(database: Database, guild_id: int, period: Period, page: int, reader_id: int) -> Board:
    """A page past either end gives the one at that end."""
    everyone = await read_placings(database, guild_id, period)
    shown = max(0, min(page, (len(everyone) - 1) // ROWS_A_PAGE))
    own = next((placing for placing in everyone if placing.user_id == reader_id), None)
    return Board(shown, len(everyone), everyone[shown * ROWS_A_PAGE :][:ROWS_A_PAGE], own)


async def read_placings(database: Database, guild_id: int, period: Period) -> list[Placing]:
    """Best first. A lost day adds nothing to a month, so that turning up never costs anyone."""
    points = "sum(net)" if period.is_one_day else "sum(max(net, 0))"
    select = f"""
        SELECT place, user_id, coalesce(name, ''), points, days, wins, stand_ins
        FROM (
            SELECT guild_id, user_id, {points} AS points, count(*) AS days, sum(net > 0) AS wins,
                sum(stood_in) AS stand_ins, rank() OVER (ORDER BY {points} DESC) AS place,
                min(table_id) AS began
            FROM daily_tries WHERE guild_id = ? AND day BETWEEN ? AND ? AND net IS NOT NULL AND {NOT_BARRED}
            GROUP BY user_id
        )
        LEFT JOIN people USING (guild_id, user_id) ORDER BY place, began
    """
    which = [guild_id, str(period.first), str(period.last)]
    return await database.snapshot(
        lambda connection: [Placing(*row) for row in connection.execute(select, which)]
    )


async def streak_of(database: Database, guild_id: int, user_id: int, day: date) -> int:
    """How many days they have played, up to that one, since they last missed one that could be played."""

    def count(connection: Connection) -> int:
        played = connection.execute(
            "SELECT day, next_day FROM daily_tries JOIN daily_deals USING (guild_id, day) "
            "WHERE user_id = ? AND guild_id = ? AND day <= ? ORDER BY day DESC",
            [user_id, guild_id, str(day)],
        )
        streak, after = 0, str(day)
        for each, next_day in played:
            if next_day and next_day < after:
                break
            streak, after = streak + 1, each
        return streak

    return await database.snapshot(count)


class DayStanding(NamedTuple):
    """It holds no card, so any screen may be given it."""

    day: date
    ends_at: float
    experts_net: int
    own: Try | None
    place: int | None
    players: int  # Who have finished.
    streak: int

    @property
    def net(self) -> int | None:
        return self.own.net if self.own else None

    @property
    def stood_in(self) -> bool:
        return bool(self.own and self.own.stood_in)


async def standing_of(database: Database, daily: Daily, user_id: int) -> DayStanding:
    guild_id, day = daily.guild_id, daily.day
    own = await try_of(database, guild_id, day, user_id)
    board = await read_board(database, guild_id, Period(day, day), 0, user_id)
    place = board.own.place if board.own else None
    streak = await streak_of(database, guild_id, user_id, day)
    return DayStanding(day, daily.ends_at, daily.net, own, place, board.players, streak)


async def days_and_wins(database: Database, guild_id: int, user_id: int) -> tuple[int, int]:
    select = "SELECT count(net), total(net > 0) FROM daily_tries WHERE (user_id, guild_id) = (?, ?)"
    [(days, wins)] = await database.read(select, [user_id, guild_id])
    return days, int(wins)
