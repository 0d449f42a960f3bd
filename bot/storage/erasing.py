"""Removing a person's data when they ask, and a server's some time after the bot has left it."""

from collections.abc import Collection, Sequence
from functools import partial
from sqlite3 import Connection

from bot.storage.database import Database
from bot.storage.groups import delete_closed_groups_naming
from bot.storage.rulings import forget_in_rulings
from bot.storage.store import Store

DAYS_KEPT_AFTER_REMOVAL = 30
_TABLES_AT_A_TIME = 50  # Moves wait for each transaction.
_TABLES_WITH_NAMES = ("people", "table_groups")  # No other may refer to these: dropping one would cascade.

_RENAMINGS = (
    """
    UPDATE tables SET opened_by = iif(opened_by = :user, :alias, opened_by),
        host_id = iif(host_id = :user, :alias, host_id), ended_by = iif(ended_by = :user, :alias, ended_by)
    WHERE guild_id = :guild AND :user IN (opened_by, host_id, ended_by)
    """,
    """
    UPDATE seats SET user_id = :alias
    WHERE user_id = :user AND table_id IN (SELECT id FROM tables WHERE guild_id = :guild)
    """,
    "UPDATE results SET user_id = :alias WHERE guild_id = :guild AND user_id = :user",
    "UPDATE match_winners SET user_id = :alias WHERE guild_id = :guild AND user_id = :user",
)


async def forget_person(database: Database, user_id: int, alias: int, stores: Sequence[Store]) -> bool:
    """In every server. Their seats go to `alias`, so that the others' ratings can still be rebuilt.

    False, with nothing changed, if they have a seat at an open table.
    """

    def forget(connection: Connection) -> bool:
        seats = "SELECT 1 FROM tables CROSS JOIN seats ON table_id = id WHERE phase != 'closed'"
        if connection.execute(f"{seats} AND user_id = ?", [user_id]).fetchall():
            return False
        changes_before = connection.total_changes
        for (guild_id,) in connection.execute("SELECT guild_id FROM people WHERE user_id = ?", [user_id]):
            for renaming in _RENAMINGS:
                connection.execute(renaming, {"guild": guild_id, "user": user_id, "alias": alias})
        forget_in_rulings(connection, user_id)
        delete_closed_groups_naming(connection, user_id)
        for store in stores:
            store.forget(connection, user_id, alias)
        connection.execute("DELETE FROM visits WHERE user_id = ?", [user_id])
        connection.execute("DELETE FROM people WHERE user_id = ?", [user_id])
        connection.execute("DELETE FROM settings WHERE owner_id = ?", [user_id])
        if connection.total_changes > changes_before:
            _rewrite_names(connection)
        return True

    if forgotten := await database.transact(forget):
        await database.empty_log()
    return forgotten


async def note_server(database: Database, guild_id: int, removed_at: float | None) -> None:
    insert = "INSERT OR REPLACE INTO servers (guild_id, removed_at) VALUES (?, ?)"
    await database.write(insert, [guild_id, removed_at])


async def note_servers(database: Database, present: Collection[int], now: float) -> list[int]:
    """Note which servers have the bot. Returns those that have been without it long enough to be erased."""

    def note(connection: Connection) -> list[int]:
        connection.executemany(
            "INSERT INTO servers (guild_id) VALUES (?) "
            "ON CONFLICT (guild_id) DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL",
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


async def erase_server(database: Database, guild_id: int, stores: Sequence[Store]) -> None:
    """A little at a time. Its row in `servers` goes last, so a run that is cut short is taken up again."""
    while await database.transact(partial(_erase_some, guild_id=guild_id, stores=stores)):
        pass


def _erase_some(connection: Connection, guild_id: int, stores: Sequence[Store]) -> bool:
    """False once nothing is left, or the bot has been invited back."""
    removed = connection.execute("SELECT 1 FROM servers WHERE guild_id = ? AND removed_at", [guild_id])
    if not removed.fetchall():
        return False
    some = "SELECT id FROM tables WHERE guild_id = ? LIMIT ?"
    if connection.execute(f"DELETE FROM tables WHERE id IN ({some})", [guild_id, _TABLES_AT_A_TIME]).rowcount:
        return True
    for store in stores:
        store.erase(connection, guild_id)
    for table in ("rulings", "bars", "people", "servers"):
        connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])
    connection.execute("DELETE FROM settings WHERE owner_id = ?", [guild_id])
    _rewrite_names(connection)
    return False


def _rewrite_names(connection: Connection) -> None:
    """SQLite zeroes a deleted row, but not the copies that it left behind when it moved that row about.

    Dropping a table zeroes all its pages. VACUUM would too, but stops every move for minutes in a large file.
    """
    for table in _TABLES_WITH_NAMES:
        definitions = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql NOT NULL ORDER BY rowid"
        creations = [sql for (sql,) in connection.execute(definitions, [table])]
        for statement in (
            f"CREATE TABLE rewriting AS SELECT * FROM {table}",
            f"DROP TABLE {table}",
            *creations,
            f"INSERT INTO {table} SELECT * FROM rewriting",
            "DROP TABLE rewriting",
        ):
            connection.execute(statement)
