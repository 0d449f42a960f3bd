"""Leaderboards, read from the running totals."""

from enum import StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.records import ALL_TIME

DEALS_TO_QUALIFY = 5
ROWS_A_PAGE = 5  # With the reader's own, and the longest names, they fill a phone.


class Order(StrEnum):
    AVERAGE = auto()
    TOTAL = auto()
    WINS = auto()
    RATING = auto()


class Ranking(NamedTuple):
    game: str
    order: Order = Order.AVERAGE
    season: int = ALL_TIME
    competitive: bool = False


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    penalty: int
    deals: int
    wins: int
    draws: int
    rating: int | None
    provisional: bool


class Page(NamedTuple):
    number: int  # From 0.
    pages: int
    rows: list[Standing]
    own: Standing | None  # The reader's, on whichever page it is.


# Who is provisional, and so comes after all the others; and what orders each group.
_FEW_DEALS = f"deals < {DEALS_TO_QUALIFY}"
_RANKINGS = {
    Order.AVERAGE: (_FEW_DEALS, "1.0 * penalty / deals, deals DESC, wins DESC"),
    Order.TOTAL: (_FEW_DEALS, "penalty, deals DESC, wins DESC"),
    Order.WINS: ("deals < 1", "wins DESC, deals - wins - draws, penalty"),
    Order.RATING: (f"min(deals, rated) < {DEALS_TO_QUALIFY}", "rating DESC, 1.0 * penalty / deals"),
}
# People who asked to be forgotten have ids below zero.
_LISTED = "standings WHERE (guild_id, game, season, competitive) = (?, ?, ?, ?) AND user_id > 0"


async def read_page(database: Database, guild_id: int, ranking: Ranking, number: int, reader_id: int) -> Page:
    """A number past either end gives the page at that end."""
    return await database.snapshot(lambda connection: _page(connection, guild_id, ranking, number, reader_id))


async def has_deals(database: Database, guild_id: int, game: str, season: int) -> bool:
    """Those of people since forgotten count too."""
    select = "SELECT 1 FROM standings WHERE (guild_id, game, season) = (?, ?, ?) LIMIT 1"
    return await database.snapshot(
        lambda connection: bool(connection.execute(select, [guild_id, game, season]).fetchall())
    )


def _page(connection: Connection, guild_id: int, ranking: Ranking, number: int, reader_id: int) -> Page:
    which = [guild_id, ranking.game, ranking.season, ranking.competitive]
    [(listed,)] = connection.execute(f"SELECT count(*) FROM {_LISTED}", which)
    pages = -(-listed // ROWS_A_PAGE)
    number = max(0, min(number, pages - 1))
    provisional, order = _RANKINGS[ranking.order]
    found = connection.execute(
        f"""
        SELECT place, user_id, coalesce(name, ''), penalty, deals, wins, draws, rating, {provisional}
        FROM (SELECT *, row_number() OVER (ORDER BY {provisional}, {order}, user_id) AS place FROM {_LISTED})
        LEFT JOIN people USING (guild_id, user_id)
        WHERE (place - 1) / ? = ? OR user_id = ? ORDER BY place
        """,
        [*which, ROWS_A_PAGE, number, reader_id],
    )
    rows = [Standing(*row) for row in found]
    own = next((row for row in rows if row.user_id == reader_id), None)
    return Page(number, pages, [row for row in rows if (row.place - 1) // ROWS_A_PAGE == number], own)
