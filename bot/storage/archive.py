"""Finished deals. Nothing here can reach a live one."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.loading import SEATS_WITH_NAMES, deal_from, seat_from
from bot.storage.records import ORDINARY, DealRecord, Seat


class FinishedDeal(NamedTuple):
    table_id: int
    guild_id: int
    number: int  # In its server, from 1.
    season: int
    finished_at: float
    level: str  # The computers'.
    seats: tuple[Seat, ...]
    deal: DealRecord
    struck: bool = False
    mode_name: str = ORDINARY
    mode_state: str = "{}"
    goal: str | None = None  # Its table's option.
    match_winners: tuple[int, ...] = ()  # Their seats, if it ended a match.

    @property
    def game_name(self) -> str:
        return self.deal.game

    def seat_of(self, user_id: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.user_id == user_id), None)


async def finished_deal(database: Database, guild_id: int, table_id: int) -> FinishedDeal | None:
    where = "deals.guild_id = ? AND table_id = ?"
    return await _one(database, f"number IS NOT NULL AND {where}", guild_id, table_id)


async def own_deal(database: Database, guild_id: int, user_id: int, table_id: int) -> FinishedDeal | None:
    """One that this person played off the record. It has no number or season."""
    where = "finished_at AND number IS NULL AND (table_id, deals.guild_id, host_id) = (?, ?, ?)"
    return await _one(database, where, table_id, guild_id, user_id)


async def numbered_deal(database: Database, guild_id: int, number: int) -> FinishedDeal | None:
    return await _one(database, "deals.guild_id = ? AND number = ?", guild_id, number)


async def recent_deals(
    database: Database, guild_id: int, user_id: int | None, skip: int, limit: int
) -> list[FinishedDeal]:
    """Newest first: one person's, or with None everyone's."""
    among = "results WHERE guild_id = ? AND user_id = ?" if user_id else "deals WHERE guild_id = ?"
    where = f"table_id IN (SELECT table_id FROM {among} AND number > 0 ORDER BY number DESC LIMIT ? OFFSET ?)"
    values = [guild_id, *filter(None, [user_id]), limit, skip]
    return await database.snapshot(lambda connection: list(_read(connection, where, values))[::-1])


async def deals_up_to(
    database: Database, table_id: int, first_id: int, at_least: int = 0
) -> list[FinishedDeal]:
    """Oldest first: that table's, and those of the tables whose place it took, one after another.

    They go back to the table `first_id`, or further if that makes fewer than `at_least` earlier tables.
    """
    where = """table_id IN (
        WITH RECURSIVE chain (id, depth) AS (
            SELECT ?, 0 UNION ALL
            SELECT previous_id, depth + 1 FROM chain JOIN tables USING (id)
            WHERE previous_id < id AND (previous_id >= ? OR depth < ?)
        )
        SELECT id FROM chain
    )"""
    return await database.snapshot(
        lambda connection: list(_read(connection, where, [table_id, first_id, at_least]))
    )


def deals_finished(connection: Connection, guild_id: int) -> int:
    [(last,)] = connection.execute(
        "SELECT coalesce(max(number), 0) FROM deals WHERE guild_id = ? AND number IS NOT NULL", [guild_id]
    )
    return int(last)


def servers_with_deals(connection: Connection) -> list[int]:
    rows = connection.execute("SELECT DISTINCT guild_id FROM deals WHERE number IS NOT NULL ORDER BY 1")
    return [guild_id for (guild_id,) in rows]


def numbered(connection: Connection, guild_id: int, first: int, last: int) -> Iterator[FinishedDeal]:
    return _read(connection, "deals.guild_id = ? AND number BETWEEN ? AND ?", [guild_id, first, last])


async def _one(database: Database, where: str, *values: object) -> FinishedDeal | None:
    return await database.snapshot(lambda connection: next(_read_any(connection, where, values), None))


def _read(connection: Connection, where: str, values: Sequence[object]) -> Iterator[FinishedDeal]:
    return _read_any(connection, f"number IS NOT NULL AND {where}", values)


def _read_any(connection: Connection, where: str, values: Sequence[object]) -> Iterator[FinishedDeal]:
    def rows(select: str, table_id: int) -> list[Row]:
        return connection.execute(f"{select} WHERE table_id = ? ORDER BY 2", [table_id]).fetchall()

    for row in connection.execute(
        f"""
        SELECT deals.*, json_extract(options, '$.level') AS level,
            json_extract(options, '$.goal') AS goal, mode_name, mode_state, ends_match,
            deals.rules AS deal_rules, deals.seed AS deal_seed, deals.opener AS deal_opener
        FROM deals JOIN tables ON id = table_id WHERE {where} ORDER BY number
        """,
        values,
    ):
        table_id = row["table_id"]
        match_winners = rows("SELECT * FROM match_winners", table_id) if row["ends_match"] else []
        yield FinishedDeal(
            table_id,
            row["guild_id"],
            row["number"],
            row["season"],
            row["finished_at"],
            row["level"],
            tuple(map(seat_from, rows(SEATS_WITH_NAMES, table_id))),
            deal_from(row, rows("SELECT * FROM moves", table_id), rows("SELECT * FROM results", table_id)),
            bool(row["struck"]),
            row["mode_name"],
            row["mode_state"],
            row["goal"],
            tuple(winner["seat"] for winner in match_winners),
        )
