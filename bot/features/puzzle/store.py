"""Each person's record at puzzles, and the ladder that sets how long their next one is."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.features.puzzle.mode import PUZZLE
from bot.storage.archive import FinishedDeal, finished_deal, own_deal
from bot.storage.database import Database
from bot.storage.records import TableRecord
from bot.storage.store import Store
from bot.tables.games.bigtwo import BIG_TWO

SHORTEST, LONGEST = 2, 5  # In plays. The longest has any that are longer still.
DEALS_SEARCHED = 20
_RUNGS_A_PLAY = 3
_TOP_RUNG = (LONGEST - SHORTEST + 1) * _RUNGS_A_PLAY - 1
_THEIRS = "(user_id, guild_id) = (?, ?)"


class PuzzleRecord(NamedTuple):
    tried: int = 0
    solved: int = 0
    longest: int = 0
    rung: int = 0
    looked_until: float = 0

    @property
    def next_length(self) -> int:
        return SHORTEST + max(0, self.rung) // _RUNGS_A_PLAY


class PuzzleStore(Store):
    """Opening a puzzle costs a rung, so one that is skipped counts as failed. Solving it gives back two."""

    def table_opened(self, connection: Connection, table: TableRecord) -> None:
        if table.mode_name == PUZZLE.name:
            whose = [table.host_id, table.guild_id]
            connection.execute(
                "INSERT OR IGNORE INTO puzzle_records (user_id, guild_id) VALUES (?, ?)", whose
            )
            changes = "tried = tried + 1, rung = max(rung, 0) - 1, looked_until = ?"
            values = [PUZZLE.state_of(table).looked_until, *whose]
            connection.execute(f"UPDATE puzzle_records SET {changes} WHERE {_THEIRS}", values)

    def deal_scored(self, connection: Connection, table: TableRecord, number: int | None) -> None:
        if table.mode_name == PUZZLE.name and not (state := PUZZLE.state_of(table)).needed_help:
            changes = f"solved = solved + 1, rung = min(rung + 2, {_TOP_RUNG}), longest = max(longest, ?)"
            values = [state.plays, table.host_id, table.guild_id]
            connection.execute(f"UPDATE puzzle_records SET {changes} WHERE {_THEIRS}", values)

    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        connection.execute("DELETE FROM puzzle_records WHERE user_id = ?", [user_id])

    def erase(self, connection: Connection, guild_id: int) -> None:
        connection.execute("DELETE FROM puzzle_records WHERE guild_id = ?", [guild_id])


async def puzzle_record(database: Database, guild_id: int, user_id: int) -> PuzzleRecord:
    select = f"SELECT {', '.join(PuzzleRecord._fields)} FROM puzzle_records WHERE {_THEIRS}"
    return next(
        (PuzzleRecord(*row) for row in await database.read(select, [user_id, guild_id])), PuzzleRecord()
    )


async def latest_deals(database: Database, guild_id: int, user_id: int) -> list[FinishedDeal]:
    """In this server, at tables and alone. Oldest first."""
    select = f"""
        SELECT table_id, number FROM deals WHERE game = ?3 AND finished_at AND table_id IN (
            SELECT * FROM (
                SELECT table_id FROM results WHERE guild_id = ?1 AND user_id = ?2 AND number > 0
                ORDER BY number DESC LIMIT {DEALS_SEARCHED}
            )
            UNION SELECT id FROM tables
            WHERE mode_name != 'ordinary' AND mode_name != ?4 AND host_id = ?2 AND +guild_id = ?1
        )
        ORDER BY finished_at DESC LIMIT {DEALS_SEARCHED}
    """
    rows = await database.read(select, [guild_id, user_id, BIG_TWO.name, PUZZLE.name])
    deals = [
        await (
            finished_deal(database, guild_id, id_) if number else own_deal(database, guild_id, user_id, id_)
        )
        for id_, number in reversed(rows)
    ]
    return list(filter(None, deals))
