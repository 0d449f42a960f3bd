"""Where the standings meet the core's transactions, and striking a deal."""

from sqlite3 import Connection

from bot.features.standings.board_store import season_of
from bot.features.standings.recount import ask_for_recount
from bot.features.standings.totals import TOTALS, add_to_sums, count_deal, scored_deals
from bot.storage.database import Database
from bot.storage.records import TableRecord
from bot.storage.rulings import Decided, Decision, note_ruling
from bot.storage.store import Store


class StandingsStore(Store):
    def deal_scored(self, connection: Connection, table: TableRecord, number: int | None) -> None:
        if number is None:
            return
        season = season_of(connection, table.guild_id)
        connection.execute("UPDATE deals SET season = ? WHERE table_id = ?", [season, table.id])
        for deal in list(scored_deals(connection, table.guild_id, number, number)):
            count_deal(connection, table.id, deal.terms, deal.entries)

    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        columns = [("rivalries", "rival_id"), *((table, "user_id") for table in TOTALS)]
        for (guild_id,) in connection.execute("SELECT guild_id FROM people WHERE user_id = ?", [user_id]):
            for table, column in columns:
                rename = f"UPDATE {table} SET {column} = ? WHERE guild_id = ? AND {column} = ?"
                connection.execute(rename, [alias, guild_id, user_id])
            # A recount under way knows them by their id, so it has to start again.
            connection.execute("UPDATE recounts SET version = version + 1 WHERE guild_id = ?", [guild_id])

    def erase(self, connection: Connection, guild_id: int) -> None:
        for table in (*TOTALS, "recounts", "seasons"):
            connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])


async def set_struck(database: Database, decided: Decided, number: int, *, struck: bool) -> None:
    """Ratings and streaks are left to a recount. A deal that is so already is left alone."""

    def strike(connection: Connection) -> None:
        for deal in list(scored_deals(connection, decided.guild_id, number, number)):
            if deal.struck != struck:
                connection.execute("UPDATE deals SET struck = ? WHERE table_id = ?", [struck, deal.table_id])
                add_to_sums(connection, deal.table_id, deal.terms, deal.entries, -1 if struck else 1)
                ask_for_recount(connection, decided.guild_id)
                note_ruling(connection, decided, Decision.STRIKE if struck else Decision.RESTORE, deal=number)

    await database.transact(strike)
