"""The order in which people last went to their open tables."""

from sqlite3 import Connection

from bot.storage.database import Database
from bot.storage.records import Ending, Phase, TableRecord


async def load_visits(database: Database) -> list[tuple[int, int, int]]:
    """Each one's table, person and number."""
    return [(table, user, number) for table, user, number in await database.read("SELECT * FROM visits")]


async def save_visit(database: Database, table_id: int, user_id: int, number: int | None) -> None:
    """With no number, it is deleted."""
    insert = "INSERT OR REPLACE INTO visits SELECT id, ?2, ?3 FROM tables WHERE id = ?1 AND phase != 'closed'"
    if number:
        await database.write(insert, [table_id, user_id, number])
    else:
        await database.write("DELETE FROM visits WHERE (table_id, user_id) = (?, ?)", [table_id, user_id])


def move_visits(connection: Connection, before: TableRecord | None, after: TableRecord) -> None:
    """To the table that takes another's place. They go when none does."""
    if before is None and after.previous_id:
        connection.execute("UPDATE visits SET table_id = ? WHERE table_id = ?", [after.id, after.previous_id])
    if after.phase is Phase.CLOSED and after.ending is not Ending.REPLACED:
        connection.execute("DELETE FROM visits WHERE table_id = ?", [after.id])
