"""The order in which people last went to their open tables."""

from sqlite3 import Connection

from bot.storage.database import Database
from bot.storage.records import Ending, Phase, TableRecord


async def load_visits(database: Database) -> list[tuple[int, int, int]]:
    """Each one's table, person and number."""
    return [(table, user, number) for table, user, number in await database.read("SELECT * FROM visits")]


async def save_visit(database: Database, table_id: int, user_id: int, number: int) -> None:
    await database.write(
        "INSERT OR REPLACE INTO visits SELECT id, ?, ? FROM tables WHERE id = ? AND phase != 'closed'",
        [user_id, number, table_id],
    )


def move_visits(connection: Connection, before: TableRecord | None, after: TableRecord) -> None:
    """To the table that takes another's place. They go when none does."""
    if before is None and after.previous_id:
        connection.execute("UPDATE visits SET table_id = ? WHERE table_id = ?", [after.id, after.previous_id])
    if after.phase is Phase.CLOSED and after.ending is not Ending.REPLACED:
        connection.execute("DELETE FROM visits WHERE table_id = ?", [after.id])
