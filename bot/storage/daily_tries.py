"""Each person's one try at a day's deal."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.markers import marker, marker_key
from bot.storage.net import net_points
from bot.storage.records import TableRecord

KIND_NAME = "daily"
DAY_OPTION = "day"

_THEIRS = "(guild_id, day, user_id) = (?, ?, ?)"


class Try(NamedTuple):
    table_id: int | None  # None for someone who has been forgotten since.
    net: int | None  # None until it is scored.


def save_try(connection: Connection, before: TableRecord | None, after: TableRecord) -> None:
    """In the transaction that saves its table, so that nobody sees the cards without using their try."""
    whose = [after.guild_id, after.options[DAY_OPTION], after.host_id]
    if before is None:
        connection.execute(
            "INSERT INTO daily_tries (guild_id, day, user_id, table_id) VALUES (?, ?, ?, ?)",
            [*whose, after.id],
        )
    if after.deal and after.deal.results:
        net = net_points([result.penalty for result in after.deal.results])[0]
        connection.execute(f"UPDATE daily_tries SET net = ? WHERE {_THEIRS}", [net, *whose])


async def try_of(database: Database, guild_id: int, day: date, user_id: int) -> Try | None:
    def read(connection: Connection) -> Try | None:
        select = f"SELECT table_id, net FROM daily_tries WHERE {_THEIRS}"
        for row in connection.execute(select, [guild_id, str(day), user_id]):
            return Try(*row)
        marked = connection.execute(
            "SELECT 1 FROM daily_markers WHERE (guild_id, day, marker) = (?, ?, ?)",
            _marker_row(connection, guild_id, str(day), user_id),
        )
        return Try(None, None) if marked.fetchall() else None

    return await database.snapshot(read)


async def unscored_tries(database: Database, guild_id: int, day: date) -> list[tuple[int, int]]:
    """Each as its person's id and its table's."""
    select = "SELECT user_id, table_id FROM daily_tries WHERE guild_id = ? AND day = ? AND net IS NULL"
    return [(user_id, table_id) for user_id, table_id in await database.read(select, [guild_id, str(day)])]


async def set_shared(database: Database, guild_id: int, day: date, user_id: int, *, shared: bool) -> bool:
    """False if it was so already."""
    update = f"UPDATE daily_tries SET shared = ? WHERE shared != ? AND {_THEIRS}"
    values = [shared, shared, guild_id, str(day), user_id]
    return await database.transact(lambda connection: connection.execute(update, values).rowcount > 0)


def forget_tries(connection: Connection, user_id: int) -> None:
    """In every server. One at a day that is still open leaves a marker, so that they get no second."""
    for guild_id, day in connection.execute(
        "SELECT guild_id, day FROM daily_tries JOIN daily_deals USING (guild_id, day) "
        "WHERE user_id = ? AND stage = 'open'",
        [user_id],
    ).fetchall():
        connection.execute(
            "INSERT OR IGNORE INTO daily_markers (guild_id, day, marker) VALUES (?, ?, ?)",
            _marker_row(connection, guild_id, day, user_id),
        )
    connection.execute("DELETE FROM daily_tries WHERE user_id = ?", [user_id])


def _marker_row(connection: Connection, guild_id: int, day: str, user_id: int) -> tuple[int, str, bytes]:
    return guild_id, day, marker(marker_key(connection), f"daily {day}", guild_id, user_id)
