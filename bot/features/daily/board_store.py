"""Places and streaks in the daily deal."""

from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from bot.features.daily.deal_store import Daily
from bot.features.daily.store import Try, try_of
from bot.storage.database import Database
from bot.storage.rulings import NOT_BARRED

ROWS_A_PAGE = 8

# Whoever is on the boards, between two days.
_LISTED = f"""
    daily_tries WHERE guild_id = :guild AND day BETWEEN :first AND :last AND net IS NOT NULL AND {NOT_BARRED}
"""


class Period(NamedTuple):
    first: date
    last: date

    @classmethod
    def month_of(cls, day: date) -> "Period":
        next_month = (day.replace(day=28) + timedelta(days=4)).replace(day=1)
        return cls(day.replace(day=1), next_month - timedelta(days=1))

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last


class Placing(NamedTuple):
    place: int  # Equal points share one.
    user_id: int
    name: str
    net: int
    days: int
    wins: int
    stood_in: int  # On how many days a computer finished their try.


class Board(NamedTuple):
    page: int  # From 0.
    players: int
    wins: int
    rows: list[Placing]
    own: Placing | None  # The reader's, on whichever page it is.

    @property
    def pages(self) -> int:
        return -(-self.players // ROWS_A_PAGE)


async def read_board(database: Database, guild_id: int, period: Period, page: int, reader_id: int) -> Board:
    """A page past either end gives the one at that end."""
    which = {"guild": guild_id, "first": str(period.first), "last": str(period.last)}

    def read(connection: Connection) -> Board:
        [(players, wins)] = connection.execute(
            f"SELECT count(DISTINCT user_id), count(*) FILTER (WHERE net > 0) FROM {_LISTED}", which
        )
        shown = max(0, min(page, (players - 1) // ROWS_A_PAGE))
        found = connection.execute(
            f"""
            SELECT page, place, user_id, coalesce(name, ''), points, days, wins, stand_ins
            FROM (
                SELECT guild_id, user_id, sum(net) AS points, count(*) AS days, sum(net > 0) AS wins,
                    sum(stood_in) AS stand_ins,
                    rank() OVER (ORDER BY sum(net) DESC) AS place, min(table_id) AS began,
                    (row_number() OVER (ORDER BY sum(net) DESC, min(table_id)) - 1) / {ROWS_A_PAGE} AS page
                FROM {_LISTED} GROUP BY user_id
            )
            LEFT JOIN people USING (guild_id, user_id)
            WHERE page = :page OR user_id = :reader ORDER BY place, began
            """,
            which | {"page": shown, "reader": reader_id},
        )
        pages = {Placing(*place): its_page for its_page, *place in found}
        own = next((place for place in pages if place.user_id == reader_id), None)
        return Board(shown, players, wins, [place for place in pages if pages[place] == shown], own)

    return await database.snapshot(read)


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
