"""Removing a person's data when they ask, and a server's some time after the bot has left it."""

from collections.abc import Collection
from functools import partial
from sqlite3 import Connection

from bot.storage.database import Database
from bot.storage.totals import TOTALS

DAYS_KEPT_AFTER_REMOVAL = 30
_TABLES_AT_A_TIME = 50  # Moves wait for each transaction.

_AT_THE_SERVERS_TABLES = "table_id IN (SELECT id FROM tables WHERE guild_id = :guild)"
_PERSON_COLUMNS = (
    *(("tables", column) for column in ("opened_by", "host_id", "ended_by")),
    *((table, "user_id") for table in ("results", *TOTALS)),
    ("rivalries", "rival_id"),
)


async def forget_person(database: Database, user_id: int, alias: int) -> None:
    """In every server. Their seats go to `alias`, so that the others' ratings can still be rebuilt."""

    def forget(connection: Connection) -> None:
        for (guild_id,) in connection.execute("SELECT guild_id FROM people WHERE user_id = ?", [user_id]):
            ids = {"guild": guild_id, "user": user_id, "alias": alias}
            for table, column in _PERSON_COLUMNS:
                connection.execute(
                    f"UPDATE {table} SET {column} = :alias WHERE guild_id = :guild AND {column} = :user", ids
                )
            connection.execute(
                f"UPDATE seats SET user_id = :alias WHERE user_id = :user AND {_AT_THE_SERVERS_TABLES}", ids
            )
        connection.execute("DELETE FROM people WHERE user_id = ?", [user_id])
        connection.execute("DELETE FROM settings WHERE owner_id = ?", [user_id])

    await database.transact(forget)
    await database.empty_log()


async def note_servers(database: Database, present: Collection[int], now: float) -> list[int]:
    """Note which servers have the bot. Returns those that have been without it long enough to be erased."""

    def note(connection: Connection) -> list[int]:
        connection.executemany(
            "INSERT INTO servers VALUES (?, NULL) "
            "ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL",
            [[guild_id] for guild_id in present],
        )
        connection.executemany(
            "UPDATE servers SET removed_at = ? WHERE guild_id = ?",
            [
                (now, guild_id)
                for (guild_id,) in connection.execute("SELECT guild_id FROM servers WHERE removed_at IS NULL")
                if guild_id not in present
            ],
        )
        due = now - DAYS_KEPT_AFTER_REMOVAL * 24 * 3600
        rows = connection.execute("SELECT guild_id FROM servers WHERE removed_at <= ?", [due])
        return [guild_id for (guild_id,) in rows]

    return await database.transact(note)


async def erase_server(database: Database, guild_id: int) -> None:
    """A little at a time. Its row in `servers` goes last, so a run that is cut short is taken up again."""
    while await database.transact(partial(_erase_some, guild_id=guild_id)):
        pass
    await database.empty_log()


def _erase_some(connection: Connection, guild_id: int) -> bool:
    """False once nothing is left."""
    some = "SELECT id FROM tables WHERE guild_id = ? LIMIT ?"
    if connection.execute(f"DELETE FROM tables WHERE id IN ({some})", [guild_id, _TABLES_AT_A_TIME]).rowcount:
        return True
    for table in (*TOTALS, "seasons", "people", "servers"):
        connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])
    connection.execute("DELETE FROM settings WHERE owner_id = ?", [guild_id])
    return False
