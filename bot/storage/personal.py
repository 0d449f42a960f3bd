"""Tables of a personal mode. Each belongs to its host, and goes a while after it closes."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.records import TableRecord
from bot.storage.store import Store

CLOSED_KEPT = 20  # For each person and mode: this many that were finished, and as many that weren't.
_TABLES_AT_A_TIME = 50  # Moves wait for each transaction.


class IdleTable(NamedTuple):
    """All that memory holds of one that nobody is looking at."""

    id: int
    guild_id: int
    user_id: int
    deadline: float


class PersonalStore(Store):
    """Deletes a person's oldest closed tables as they open more. Dropped deals push out no finished one."""

    def __init__(self, modes: Collection[str]) -> None:
        self._modes = modes

    def table_opened(self, connection: Connection, table: TableRecord) -> None:
        if table.mode_name in self._modes:
            ranked = (
                "SELECT id, row_number() OVER (PARTITION BY finished_at IS NULL ORDER BY id DESC) AS age "
                "FROM tables LEFT JOIN deals ON table_id = id "
                "WHERE mode_name != 'ordinary' AND mode_name = ? AND host_id = ? AND phase = 'closed'"
            )
            old = f"SELECT id FROM ({ranked}) WHERE age > {CLOSED_KEPT} LIMIT {_TABLES_AT_A_TIME}"
            connection.execute(f"DELETE FROM tables WHERE id IN ({old})", [table.mode_name, table.host_id])


async def open_tables(database: Database, modes: Collection[str]) -> list[IdleTable]:
    select = f"SELECT id, guild_id, host_id, CAST(deadline AS REAL) FROM {_of(modes)} AND phase != 'closed'"
    return [IdleTable(*row) for row in await database.read(select, [*modes])]


async def delete_closed(database: Database, modes: Collection[str], due_before: float) -> None:
    """A closed table's deadline is when it may go."""
    some = f"SELECT id FROM {_of(modes)} AND phase = 'closed' AND deadline <= ? LIMIT {_TABLES_AT_A_TIME}"
    while await database.read(some, [*modes, due_before]):
        await database.write(f"DELETE FROM tables WHERE id IN ({some})", [*modes, due_before])


async def delete_theirs(database: Database, modes: Collection[str], user_id: int) -> None:
    theirs = f"SELECT id FROM {_of(modes)} AND phase = 'closed' AND host_id = ?"
    await database.write(f"DELETE FROM tables WHERE id IN ({theirs})", [*modes, user_id])


def _of(modes: Collection[str]) -> str:
    """The first condition is the index's own."""
    names = ", ".join("?" * len(modes))
    return f"tables WHERE mode_name != 'ordinary' AND mode_name IN ({names})"
