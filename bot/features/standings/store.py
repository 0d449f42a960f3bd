"""Where the standings meet the core's transactions, and striking a deal."""

from sqlite3 import Connection

from bot.features.standings import remarks
from bot.features.standings.board_store import season_of
from bot.features.standings.progress import rename_in_sheets
from bot.features.standings.recount import ask_for_recount
from bot.features.standings.scored import scored_deals
from bot.features.standings.totals import TOTALS, add_to_sums, count_deal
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
        [deal] = scored_deals(connection, table.guild_id, number, number)
        leaders = remarks.leaders(connection, deal)
        remarks.note_remark(connection, count_deal(connection, deal), leaders)

    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        columns = [("rivalries", "rival_id"), *((table, "user_id") for table in TOTALS)]
        for (guild_id,) in connection.execute("SELECT guild_id FROM people WHERE user_id = ?", [user_id]):
            for table, column in columns:
                rename = f"UPDATE {table} SET {column} = ? WHERE guild_id = ? AND {column} = ?"
                connection.execute(rename, [alias, guild_id, user_id])
            rename_in_sheets(connection, guild_id, user_id, alias)
            connection.execute("DELETE FROM podiums WHERE (guild_id, user_id) = (?, ?)", [guild_id, user_id])
            # All who are forgotten count as one opponent. And a recount under way knows them by their id.
            ask_for_recount(connection, guild_id, season_due=True)

    def erase(self, connection: Connection, guild_id: int) -> None:
        for table in (*TOTALS, "recounts", "seasons", "podiums", "season_plans"):
            connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])


async def set_struck(database: Database, decided: Decided, number: int, *, struck: bool) -> None:
    """Ratings and careers are left to a recount. A deal that is so already is left alone."""

    def strike(connection: Connection) -> None:
        for deal in list(scored_deals(connection, decided.guild_id, number, number)):
            if deal.struck != struck:
                connection.execute("UPDATE deals SET struck = ? WHERE table_id = ?", [struck, deal.table_id])
                connection.execute("UPDATE results SET remark = NULL WHERE table_id = ?", [deal.table_id])
                add_to_sums(connection, deal, -1 if struck else 1)
                this_season = deal.season == season_of(connection, decided.guild_id)
                ask_for_recount(connection, decided.guild_id, season_due=this_season)
                note_ruling(connection, decided, Decision.STRIKE if struck else Decision.RESTORE, deal=number)

    await database.transact(strike)
