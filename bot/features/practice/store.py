"""Each person's record against each level."""

from sqlite3 import Connection

from bot.features.practice.mode import PRACTICE
from bot.storage.database import Database
from bot.storage.records import TableRecord
from bot.storage.store import Store
from bot.tables.options import LEVEL


class PracticeStore(Store):
    def deal_scored(self, connection: Connection, table: TableRecord, number: int | None) -> None:
        if table.mode_name != PRACTICE.name or table.seats[0].hinted or PRACTICE.state_of(table).is_a_retry:
            return
        assert table.deal
        connection.execute(
            "INSERT INTO practice_records VALUES (?, ?, ?, 1, ?) "
            "ON CONFLICT DO UPDATE SET deals = deals + 1, wins = wins + excluded.wins",
            [table.host_id, table.guild_id, LEVEL.of(table), table.deal.results[0].won],
        )

    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        connection.execute("DELETE FROM practice_records WHERE user_id = ?", [user_id])

    def erase(self, connection: Connection, guild_id: int) -> None:
        connection.execute("DELETE FROM practice_records WHERE guild_id = ?", [guild_id])


async def record_of(database: Database, guild_id: int, user_id: int) -> dict[str, tuple[int, int]]:
    """By level, the deals and the wins."""
    select = "SELECT level, deals, wins FROM practice_records WHERE (user_id, guild_id) = (?, ?)"
    return {level: (deals, wins) for level, deals, wins in await database.read(select, [user_id, guild_id])}
