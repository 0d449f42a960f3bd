"""Leaderboards, read from the running totals."""

from enum import StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.records import ALL_TIME
from bot.storage.rulings import NOT_BARRED
from bot.tables.games import GAMES
from bot.tables.games.contract import RankedBy
from bot.tables.options import Setting

DEALS_TO_QUALIFY = 5
ROWS_A_PAGE = 5  # With the reader's own, and the longest names, they fill a phone.

# People who asked to be forgotten have ids below zero.
MAY_BE_LISTED = f"user_id > 0 AND {NOT_BARRED}"


class Order(StrEnum):
    RATING = auto()
    PENALTY = auto()  # Per deal.
    NET = auto()


BOARD_ORDER = Setting("board_order", Order.RATING, tuple(Order))


class Ranking(NamedTuple):
    game: str
    order: Order = Order.RATING
    season: int = ALL_TIME

    @property
    def by_wins(self) -> bool:
        """Such a game has one board, whatever the order."""
        return GAMES[self.game].ranked_by is RankedBy.WINS


class Standing(NamedTuple):
    place: int | None  # None with too few competitive deals.
    user_id: int
    name: str
    figure: float | None  # The order's: of competitive deals for someone with a place, or else of all.
    rated: int  # Competitive deals. The rest are of all their deals.
    deals: int
    wins: int
    draws: int
    penalty: int


class BoardPage(NamedTuple):
    number: int  # From 0.
    pages: int
    rows: list[Standing]
    own: Standing | None  # The reader's, on whichever page it is.
    unsettled: bool = False  # Its ratings are being worked out again.


class _Sorting(NamedTuple):
    """In SQL."""

    placed: str
    figure: str  # As it is shown, so that what looks equal is equal.
    best_first: str


_ENOUGH = f"rated >= {DEALS_TO_QUALIFY}"
_BY_WINS = _Sorting("1", "wins", "wins DESC, deals - wins - draws, draws DESC")
_SORTINGS = {
    Order.RATING: _Sorting(f"{_ENOUGH} AND rating NOT NULL", "iif(rated, rating, NULL)", "figure DESC"),
    Order.PENALTY: _Sorting(
        _ENOUGH,
        f"round(iif({_ENOUGH}, 1.0 * rated_penalty / rated, 1.0 * penalty / deals), 1)",
        f"deals < {DEALS_TO_QUALIFY}, figure",
    ),
    Order.NET: _Sorting(_ENOUGH, f"iif({_ENOUGH}, rated_net, net)", "figure DESC"),
}
# People who only play computers have no rating, and this is all that orders them.
_AMONG_EQUALS = f"deals < {DEALS_TO_QUALIFY}, 1.0 * penalty / deals, deals DESC, user_id"


async def read_page(
    database: Database, guild_id: int, ranking: Ranking, number: int, reader_id: int
) -> BoardPage:
    """A number past either end gives the page at that end."""
    return await database.snapshot(lambda connection: _page(connection, guild_id, ranking, number, reader_id))


def top_places(connection: Connection, guild_id: int, ranking: Ranking, places: int) -> list[Standing]:
    """Everyone in the first so many, which a tie can make more people."""
    only_placed = _sorting(ranking).placed
    found = _standings(connection, guild_id, ranking, among=only_placed, wanted=f"place <= {places}")
    return [standing for _line, standing in found]


def stored_podium(connection: Connection, guild_id: int, ranking: Ranking) -> list[Standing]:
    """An ended season's places, which no later strike, bar or forget-me gives to anyone else."""
    select = "SELECT user_id, place FROM podiums WHERE (guild_id, season) = (?, ?)"
    places = dict(connection.execute(select, [guild_id, ranking.season]).fetchall())
    among = f"user_id IN ({', '.join(map(str, places))})"
    found = _standings(connection, guild_id, ranking, among=among, wanted="1")
    podium = [standing._replace(place=places[standing.user_id]) for _line, standing in found]
    return sorted(podium, key=lambda standing: places[standing.user_id])


def season_of(connection: Connection, guild_id: int) -> int:
    """They count from 1, and only those that have ended have a row."""
    [(ended,)] = connection.execute("SELECT count(*) FROM seasons WHERE guild_id = ?", [guild_id])
    return int(ended) + 1


async def present_season(database: Database, guild_id: int) -> int:
    return await database.snapshot(lambda connection: season_of(connection, guild_id))


def deciding_ranking(connection: Connection, guild_id: int, game: str) -> Ranking:
    """The present season, in the order that the server has chosen."""
    select = "SELECT value FROM settings WHERE (owner_id, name) = (?, ?)"
    [chosen] = connection.execute(select, [guild_id, BOARD_ORDER.name]).fetchone() or [""]
    order = Order(chosen if BOARD_ORDER.allows(chosen) else BOARD_ORDER.default)
    return Ranking(game, order, season_of(connection, guild_id))


def is_unsettled(connection: Connection, guild_id: int, season: int) -> bool:
    """Whether a recount has yet to reach that period."""
    row = connection.execute("SELECT season_due FROM recounts WHERE guild_id = ?", [guild_id]).fetchone()
    return bool(row and (row[0] or season != season_of(connection, guild_id)))


def _page(connection: Connection, guild_id: int, ranking: Ranking, number: int, reader_id: int) -> BoardPage:
    count = f"SELECT count(*) FROM standings WHERE (guild_id, game, season) = (?, ?, ?) AND {MAY_BE_LISTED}"
    [(listed,)] = connection.execute(count, [guild_id, ranking.game, ranking.season])
    pages = -(-listed // ROWS_A_PAGE)
    number = max(0, min(number, pages - 1))
    wanted = f"line / {ROWS_A_PAGE} = {number:d} OR user_id = {reader_id:d}"
    found = _standings(connection, guild_id, ranking, among="1", wanted=wanted)
    return BoardPage(
        number,
        pages,
        [standing for line, standing in found if line // ROWS_A_PAGE == number],
        next((standing for _line, standing in found if standing.user_id == reader_id), None),
        is_unsettled(connection, guild_id, ranking.season),
    )


def _standings(
    connection: Connection, guild_id: int, ranking: Ranking, *, among: str, wanted: str
) -> list[tuple[int, Standing]]:
    """In order, each with its line of the whole board, from 0."""
    placed, figure, best_first = _sorting(ranking)
    found = connection.execute(
        f"""
        SELECT line, iif(placed, place, NULL), user_id, coalesce(name, ''), figure,
            rated, deals, wins, draws, penalty
        FROM (
            SELECT *, rank() OVER (ORDER BY placed DESC, {best_first}) AS place,
                row_number() OVER (ORDER BY placed DESC, {best_first}, {_AMONG_EQUALS}) - 1 AS line
            FROM (
                SELECT guild_id, user_id, rated, deals, wins, draws, penalty,
                    {placed} AS placed, {figure} AS figure
                FROM standings WHERE (guild_id, game, season) = (?, ?, ?) AND {among} AND {MAY_BE_LISTED}
            )
        ) LEFT JOIN people USING (guild_id, user_id)
        WHERE {wanted} ORDER BY line
        """,
        [guild_id, ranking.game, ranking.season],
    )
    return [(line, Standing(*columns)) for line, *columns in found]


def _sorting(ranking: Ranking) -> _Sorting:
    return _BY_WINS if ranking.by_wins else _SORTINGS[ranking.order]
