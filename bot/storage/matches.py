"""Who won each match that was played to its end."""

from sqlite3 import Connection

from bot.storage.database import Database

# In two parts, because the index leaves out each match's first table.
_ITS_TABLES = "SELECT :match UNION ALL SELECT id FROM tables WHERE match_id = :match AND match_id != id"
_WINNERS = f"""
    SELECT table_id, seat, guild_id, user_id FROM (
        SELECT seat, rank() OVER (ORDER BY sum(penalty)) AS place FROM deals JOIN results USING (table_id)
        WHERE table_id IN ({_ITS_TABLES}) AND NOT struck GROUP BY seat
    )
    JOIN results USING (seat) WHERE table_id = :last AND place = 1
"""


def match_wins(connection: Connection, guild_id: int, user_id: int) -> int:
    """A shared win counts for each who shares it."""
    select = "SELECT count(*) FROM match_winners WHERE guild_id = ? AND user_id = ?"
    return int(connection.execute(select, [guild_id, user_id]).fetchone()[0])


def save_winners(connection: Connection, match_id: int, last_id: int) -> None:
    connection.execute("DELETE FROM match_winners WHERE table_id = ?", [last_id])
    connection.execute(f"INSERT INTO match_winners {_WINNERS}", {"match": match_id, "last": last_id})


async def recount_match(database: Database, table_id: int) -> None:
    """The one that this table was part of, if it has ended."""

    def recount(connection: Connection) -> None:
        for (match_id,) in connection.execute(
            "SELECT match_id FROM tables WHERE id = ?", [table_id]
        ).fetchall():
            ended = f"SELECT id FROM tables WHERE id IN ({_ITS_TABLES}) AND ends_match"
            for (last_id,) in connection.execute(ended, {"match": match_id}).fetchall():
                save_winners(connection, match_id, last_id)

    await database.transact(recount)
