"""Bars, and the record of all that admins have decided about a deal or a member."""

from enum import StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.markers import marker, marker_key
from bot.storage.records import Person

# A condition on a row that has these two columns.
NOT_BARRED = "(guild_id, user_id) NOT IN (SELECT guild_id, user_id FROM bars WHERE user_id IS NOT NULL)"


class Decision(StrEnum):
    """The values are stored."""

    STRIKE = auto()
    RESTORE = auto()
    BAR = auto()
    LIFT = auto()


class Decided(NamedTuple):
    guild_id: int
    admin_id: int
    at: float


class Ruling(NamedTuple):
    """A person is None once forgotten, and has no name if they have never been at a table."""

    decision: Decision
    made_at: float
    admin: Person | None
    deal: int | None  # Its number.
    member: Person | None


def bar_marker(key: bytes, guild_id: int, user_id: int) -> bytes:
    return marker(key, "bar", guild_id, user_id)


async def set_barred(database: Database, decided: Decided, user_id: int, *, barred: bool) -> None:
    def bar(connection: Connection) -> None:
        key = [decided.guild_id, bar_marker(marker_key(connection), decided.guild_id, user_id)]
        row = connection.execute("SELECT user_id FROM bars WHERE (guild_id, marker) = (?, ?)", key).fetchone()
        if barred and not row:
            insert = "INSERT INTO bars (guild_id, marker, user_id) VALUES (?, ?, ?)"
            connection.execute(insert, [*key, user_id])
            note_ruling(connection, decided, Decision.BAR, user_id=user_id)
        elif row and not barred:
            connection.execute("DELETE FROM bars WHERE (guild_id, marker) = (?, ?)", key)
            note_ruling(connection, decided, Decision.LIFT, user_id=row[0])  # Someone forgotten stays so.

    await database.transact(bar)


async def load_bars(database: Database) -> list[tuple[int, bytes]]:
    """Each one's server and marker."""
    rows = await database.read("SELECT guild_id, marker FROM bars")
    return [(guild_id, bytes(mark)) for guild_id, mark in rows]


async def recent_rulings(database: Database, guild_id: int, skip: int, limit: int) -> list[Ruling]:
    """Newest first."""

    def person(user_id: int | None, name: str | None) -> Person | None:
        return Person(user_id, name or "") if user_id else None

    rows = await database.read(
        """
        SELECT kind, made_at, admin_id, admins.name, deal, rulings.user_id, members.name FROM rulings
        LEFT JOIN people AS admins ON (admins.guild_id, admins.user_id) = (?1, admin_id)
        LEFT JOIN people AS members ON (members.guild_id, members.user_id) = (?1, rulings.user_id)
        WHERE rulings.guild_id = ?1 ORDER BY id DESC LIMIT ?2 OFFSET ?3
        """,
        [guild_id, limit, skip],
    )
    return [
        Ruling(Decision(kind), made_at, person(admin_id, admin), deal, person(user_id, member))
        for kind, made_at, admin_id, admin, deal, user_id, member in rows
    ]


async def last_deals_ruled_on(database: Database) -> list[tuple[int, int]]:
    """Each server that has struck a deal, with the table of the one that it last struck or restored."""
    rows = await database.read(
        "SELECT guild_id, table_id FROM rulings CROSS JOIN deals USING (guild_id) WHERE number = deal "
        "AND id IN (SELECT max(id) FROM rulings WHERE deal IS NOT NULL GROUP BY guild_id)"
    )
    return [(guild_id, table_id) for guild_id, table_id in rows]


def forget_in_rulings(connection: Connection, user_id: int) -> None:
    """A bar keeps its marker."""
    for table, column in (("bars", "user_id"), ("rulings", "user_id"), ("rulings", "admin_id")):
        connection.execute(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", [user_id])


def note_ruling(
    connection: Connection,
    decided: Decided,
    decision: Decision,
    deal: int | None = None,
    user_id: int | None = None,
) -> None:
    connection.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", [decided.guild_id])
    insert = (
        "INSERT INTO rulings (guild_id, admin_id, made_at, kind, deal, user_id) VALUES (?, ?, ?, ?, ?, ?)"
    )
    connection.execute(insert, [*decided, decision, deal, user_id])
