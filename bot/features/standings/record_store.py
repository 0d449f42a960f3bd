"""A server's records, which are the best of its people's bests, and its past podiums."""

from enum import StrEnum, auto
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from typing import NamedTuple

from bot.features.standings.board_store import MAY_BE_LISTED, is_unsettled
from bot.storage.records import ALL_TIME


class Best(StrEnum):
    """Each is a column of `careers`."""

    BIGGEST_WIN = auto()
    WORST_CARDS = auto()
    LONGEST_RUN = auto()


class Holder(NamedTuple):
    user_id: int
    name: str
    deal: int  # Its number.
    table_id: int


class Record(NamedTuple):
    best: Best
    figure: float
    holders: list[Holder]  # Whoever set it first comes first.


class Podium(NamedTuple):
    season: int
    places: list[tuple[int, str]]  # With each one's name.


def record_of(connection: Connection, guild_id: int, best: Best) -> Record | None:
    extreme = "min" if best is Best.WORST_CARDS else "max"
    listed = f"guild_id = ?1 AND {MAY_BE_LISTED}"
    rows = connection.execute(
        f"""
        SELECT {best}, user_id, coalesce(name, ''), {best}_in,
            (SELECT table_id FROM deals WHERE deals.guild_id = ?1 AND number = {best}_in)
        FROM careers LEFT JOIN people USING (guild_id, user_id)
        WHERE {listed} AND {best} = (SELECT {extreme}({best}) FROM careers WHERE {listed}) ORDER BY {best}_in
        """,
        [guild_id],
    ).fetchall()
    return Record(best, rows[0][0], [Holder(*holder) for _figure, *holder in rows]) if rows else None


def records(connection: Connection, guild_id: int) -> list[Record] | None:
    """None during a recount, when they could be of a struck deal, or leave out the old ones."""
    if is_unsettled(connection, guild_id, ALL_TIME):
        return None
    return [record for best in Best if (record := record_of(connection, guild_id, best))]


def podiums(connection: Connection, guild_id: int) -> list[Podium]:
    """Newest first. Someone who is barred or forgotten leaves a gap, and nobody moves up."""
    rows = connection.execute(
        f"""
        SELECT season, place, coalesce(name, '') FROM podiums LEFT JOIN people USING (guild_id, user_id)
        WHERE guild_id = ? AND {MAY_BE_LISTED} ORDER BY season DESC, place, name
        """,
        [guild_id],
    )
    return [
        Podium(season, [(place, name) for _season, place, name in group])
        for season, group in groupby(rows, key=itemgetter(0))
    ]
