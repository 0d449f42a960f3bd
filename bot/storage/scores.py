"""Totals and standings, summed from the results."""

from bot.storage.database import Database
from bot.storage.records import DuelStanding, GameName, Standing

DEALS_TO_QUALIFY = 5

# For a row of `results`: that person's cumulative penalty in the server, or NULL for a computer.
TOTAL_PENALTY = """(
    SELECT sum(theirs.penalty) FROM results AS theirs
    WHERE theirs.guild_id = results.guild_id AND theirs.game = results.game
        AND theirs.user_id = results.user_id
)"""


async def count_standings(database: Database, guild_id: int, game: GameName) -> int:
    [(count,)] = await database.read(
        "SELECT count(DISTINCT user_id) FROM results WHERE guild_id = ? AND game = ? AND user_id IS NOT NULL",
        [guild_id, game],
    )
    return int(count)


async def standings(database: Database, guild_id: int, skip: int, limit: int) -> list[Standing]:
    """Lowest penalty a deal first, with the provisional after all the others."""
    rows = await database.read(
        """
        SELECT name, sum(penalty), count(*), sum(won), count(*) < ? AS provisional
        FROM results JOIN people USING (guild_id, user_id)
        WHERE guild_id = ? AND game = ? AND results.user_id IS NOT NULL
        GROUP BY user_id
        ORDER BY provisional, avg(penalty), count(*) DESC, sum(won) DESC, user_id
        LIMIT ? OFFSET ?
        """,
        [DEALS_TO_QUALIFY, guild_id, GameName.BIG_TWO, limit, skip],
    )
    return [Standing(name, penalty, deals, wins, bool(new)) for name, penalty, deals, wins, new in rows]


async def duel_standings(database: Database, guild_id: int, skip: int, limit: int) -> list[DuelStanding]:
    """Most wins first. Open duels are unranked."""
    rows = await database.read(
        """
        SELECT name, sum(won) AS wins, sum(drew), sum(NOT won AND NOT drew) AS losses
        FROM results JOIN people USING (guild_id, user_id)
        WHERE guild_id = ? AND game = ? AND results.user_id IS NOT NULL
        GROUP BY user_id
        ORDER BY wins DESC, losses, user_id
        LIMIT ? OFFSET ?
        """,
        [guild_id, GameName.DUEL, limit, skip],
    )
    return [DuelStanding(*row) for row in rows]
