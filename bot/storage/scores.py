"""Totals and standings, summed from the results."""

from bot.storage.database import Database
from bot.storage.records import Standing

DEALS_TO_QUALIFY = 5

# For a row of `results`: that person's cumulative penalty in the server, or NULL for a computer.
TOTAL_PENALTY = """(
    SELECT sum(theirs.penalty) FROM results AS theirs
    WHERE theirs.guild_id = results.guild_id AND theirs.user_id = results.user_id
)"""


async def count_standings(database: Database, guild_id: int) -> int:
    [(count,)] = await database.read(
        "SELECT count(DISTINCT user_id) FROM results WHERE guild_id = ? AND user_id IS NOT NULL", [guild_id]
    )
    return int(count)


async def standings(database: Database, guild_id: int, skip: int, limit: int) -> list[Standing]:
    """Lowest penalty a deal first, with the provisional after all the others."""
    rows = await database.read(
        """
        SELECT name, sum(penalty), count(*), sum(won), count(*) < ? AS provisional
        FROM results JOIN people USING (guild_id, user_id)
        WHERE guild_id = ? AND results.user_id IS NOT NULL
        GROUP BY user_id
        ORDER BY provisional, avg(penalty), count(*) DESC, sum(won) DESC, user_id
        LIMIT ? OFFSET ?
        """,
        [DEALS_TO_QUALIFY, guild_id, limit, skip],
    )
    return [Standing(name, penalty, deals, wins, bool(new)) for name, penalty, deals, wins, new in rows]
