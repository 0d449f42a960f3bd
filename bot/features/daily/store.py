"""Each person's one try at a day's deal."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.features.daily.mode import DAILY, day_of, was_stood_in
from bot.storage.database import Database
from bot.storage.markers import marker, marker_key
from bot.storage.records import TableRecord, net_points
from bot.storage.store import Store

_THEIRS = "(guild_id, day, user_id) = (?, ?, ?)"


class Try(NamedTuple):
    table_id: int | None  # None for someone who has been forgotten since.
    net: int | None  # None until it is scored.
    stood_in: bool = False  # A computer finished it.


class DailyStore(Store):
    def table_opened(self, connection: Connection, table: TableRecord) -> None:
        """With its table, so that nobody sees the cards without using their try."""
        if table.mode_name == DAILY.name:
            insert = "INSERT INTO daily_tries (guild_id, day, user_id, table_id) VALUES (?, ?, ?, ?)"
            connection.execute(insert, [table.guild_id, str(day_of(table)), table.host_id, table.id])

    def deal_scored(self, connection: Connection, table: TableRecord, number: int | None) -> None:
        if table.mode_name == DAILY.name and table.deal:
            net = net_points([result.penalty for result in table.deal.results])[0]
            whose = [table.guild_id, str(day_of(table)), table.host_id]
            update = f"UPDATE daily_tries SET net = ?, stood_in = ? WHERE {_THEIRS}"
            connection.execute(update, [net, was_stood_in(table), *whose])

    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        """A try at a day that is still open leaves a marker, so that they get no second."""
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

    def erase(self, connection: Connection, guild_id: int) -> None:
        for table in ("daily_deals", "daily_months", "daily_spares"):
            connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])


async def try_of(database: Database, guild_id: int, day: date, user_id: int) -> Try | None:
    def read(connection: Connection) -> Try | None:
        select = f"SELECT table_id, net, stood_in FROM daily_tries WHERE {_THEIRS}"
        for row in connection.execute(select, [guild_id, str(day), user_id]):
            return Try(*row)
        select = "SELECT 1 FROM daily_markers WHERE (guild_id, day, marker) = (?, ?, ?)"
        marked = connection.execute(select, _marker_row(connection, guild_id, str(day), user_id))
        return Try(None, None) if marked.fetchall() else None

    return await database.snapshot(read)


async def unscored_tables(database: Database, guild_id: int, day: date) -> list[int]:
    select = "SELECT table_id FROM daily_tries WHERE guild_id = ? AND day = ? AND net IS NULL"
    return [table_id for (table_id,) in await database.read(select, [guild_id, str(day)])]


async def set_shared(database: Database, guild_id: int, day: date, user_id: int, *, shared: bool) -> bool:
    """False if it was so already."""
    update = f"UPDATE daily_tries SET shared = ? WHERE shared != ? AND {_THEIRS}"
    values = [shared, shared, guild_id, str(day), user_id]
    return await database.transact(lambda connection: connection.execute(update, values).rowcount > 0)


def _marker_row(connection: Connection, guild_id: int, day: str, user_id: int) -> tuple[int, str, bytes]:
    return guild_id, day, marker(marker_key(connection), f"daily {day}", guild_id, user_id)
