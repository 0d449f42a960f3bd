"""Leaderboards, read from the running totals, and the seasons that they cover."""

from enum import IntEnum, StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.records import ALL_TIME
from bot.storage.rulings import NOT_BARRED

DEALS_TO_QUALIFY = 5
ROWS_A_PAGE = 5  # With the reader's own, and the longest names, they fill a phone.


class Order(StrEnum):
    AVERAGE = auto()
    TOTAL = auto()
    WINS = auto()
    RATING = auto()
    NET = auto()


class Scope(IntEnum):
    """Which deals count. The values are stored."""

    TOGETHER = 2  # Those with two or more people, under the server's scoring.
    OWN_SCORING = 3  # All that are under the server's scoring.
    ALL = 0
    COMPETITIVE = 1


class Ranking(NamedTuple):
    game: str
    order: Order = Order.AVERAGE
    season: int = ALL_TIME
    scope: Scope = Scope.ALL


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    penalty: int
    deals: int
    wins: int
    draws: int
    rating: int | None
    net: int
    provisional: bool
    unranked: bool  # Their figures are from deals that this ranking doesn't count.
    other_scoring: bool = False  # Unranked, with some of those deals not under the server's scoring.


class BoardPage(NamedTuple):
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
    Order.NET: ("deals < 1", "net DESC, deals DESC, wins DESC"),
}
# People who asked to be forgotten have ids below zero.
_MAY_BE_LISTED = f"(guild_id, game, season) = (:guild_id, :game, :season) AND user_id > 0 AND {NOT_BARRED}"
_FIGURES = "user_id, penalty, deals, wins, draws, rating, rated, net"
_LISTED = f"""(
    SELECT {_FIGURES}, 0 AS unranked FROM standings WHERE scope = :scope AND {_MAY_BE_LISTED}
    UNION ALL
    SELECT {_FIGURES}, 1 FROM standings AS overall
    WHERE :scope IN ({Scope.TOGETHER}, {Scope.OWN_SCORING}) AND scope = {Scope.ALL}
    AND {_MAY_BE_LISTED} AND NOT EXISTS (
        SELECT 1 FROM standings
        WHERE (guild_id, game, season, scope, user_id) = (:guild_id, :game, :season, :scope, overall.user_id)
    )
)"""


async def read_page(
    database: Database, guild_id: int, ranking: Ranking, number: int, reader_id: int
) -> BoardPage:
    """A number past either end gives the page at that end."""
    return await database.snapshot(lambda connection: _page(connection, guild_id, ranking, number, reader_id))


async def has_deals(database: Database, guild_id: int, game: str, season: int) -> bool:
    """Those of people since forgotten count too."""
    select = "SELECT 1 FROM standings WHERE (guild_id, game, season) = (?, ?, ?) LIMIT 1"
    return bool(await database.read(select, [guild_id, game, season]))


def _page(connection: Connection, guild_id: int, ranking: Ranking, number: int, reader_id: int) -> BoardPage:
    which = ranking._asdict() | {"guild_id": guild_id}
    [(listed,)] = connection.execute(f"SELECT count(*) FROM {_LISTED}", which)
    pages = -(-listed // ROWS_A_PAGE)
    number = max(0, min(number, pages - 1))
    few_deals, order = _RANKINGS[ranking.order]
    found = connection.execute(
        f"""
        SELECT place, user_id, coalesce(name, ''), penalty, deals, wins, draws, rating, net,
            unranked OR {few_deals}, unranked, unranked AND NOT EXISTS (
                SELECT 1 FROM standings WHERE (guild_id, game, season, scope, user_id, deals)
                    = (:guild_id, :game, :season, {Scope.OWN_SCORING}, listed.user_id, listed.deals)
            )
        FROM (
            SELECT *, :guild_id AS guild_id,
                row_number() OVER (ORDER BY unranked, {few_deals}, {order}, user_id) AS place
            FROM {_LISTED}
        ) AS listed LEFT JOIN people USING (guild_id, user_id)
        WHERE (place - 1) / {ROWS_A_PAGE} = :page OR user_id = :reader ORDER BY place
        """,
        which | {"page": number, "reader": reader_id},
    )
    rows = [Standing(*row) for row in found]
    own = next((row for row in rows if row.user_id == reader_id), None)
    return BoardPage(number, pages, [row for row in rows if (row.place - 1) // ROWS_A_PAGE == number], own)


def season_of(connection: Connection, guild_id: int) -> int:
    """They count from 1, and only those that have ended have a row."""
    [(ended,)] = connection.execute("SELECT count(*) FROM seasons WHERE guild_id = ?", [guild_id])
    return int(ended) + 1


async def present_season(database: Database, guild_id: int) -> int:
    return await database.snapshot(lambda connection: season_of(connection, guild_id))


async def end_season(database: Database, guild_id: int, number: int, now: float) -> bool:
    """False if that is not the present season, as after a second tap."""

    def end(connection: Connection) -> bool:
        if under_way := number == season_of(connection, guild_id):
            insert = "INSERT INTO seasons (guild_id, number, ended_at) VALUES (?, ?, ?)"
            connection.execute(insert, [guild_id, number, now])
        return under_way

    return await database.transact(end)
