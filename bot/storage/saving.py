"""Writing down how a table has changed."""

import json
from collections.abc import Sequence
from sqlite3 import Connection

from bot.storage.database import Database
from bot.storage.records import DealRecord, Ending, Person, Phase, Result, TableRecord
from bot.storage.scores import TOTAL_PENALTY

Change = tuple[TableRecord | None, TableRecord]


async def save_tables(database: Database, changes: Sequence[Change], now: float) -> list[tuple[Result, ...]]:
    """Store each (before, after) in one transaction. Returns each table's results, with their totals."""

    def save_all(connection: Connection) -> list[tuple[Result, ...]]:
        return [_save(connection, before, after, now) for before, after in changes]

    return await database.transact(save_all)


async def set_aside(database: Database, table_id: int) -> None:
    """Close a table that can't be read, keeping its rows."""

    def close(connection: Connection) -> None:
        connection.execute(
            "UPDATE tables SET phase = ?, ending = ? WHERE id = ?",
            [Phase.CLOSED, Ending.UNREADABLE, table_id],
        )
        connection.execute("DELETE FROM postings WHERE table_id = ?", [table_id])

    await database.transact(close)


def _save(
    connection: Connection, before: TableRecord | None, after: TableRecord, now: float
) -> tuple[Result, ...]:
    _save_table(connection, after)
    if before is None:
        connection.execute("INSERT INTO postings (table_id) VALUES (?)", [after.id])
    if before is None or before.seats != after.seats:
        _save_seats(connection, after)
    if arrivals := _people(after) - _people(before):
        connection.executemany(
            "INSERT OR REPLACE INTO people VALUES (?, ?, ?, ?)",
            [(after.guild_id, *person) for person in arrivals],
        )
    if after.deal is None:
        return ()
    stored = before.deal if before else None
    _save_deal(connection, after.id, stored, after.deal, now)
    if after.deal.results and not (stored and stored.results):
        return _save_results(connection, after, after.deal.results, now)
    return after.deal.results


def _save_table(connection: Connection, table: TableRecord) -> None:
    connection.execute(
        """
        INSERT INTO tables VALUES (
            :id, :guild_id, :channel_id, :opened_by, :host_id, :level, :turn_seconds,
            :phase, :deadline, :paused_until, :pauses, :ending, :ended_by, :tracker, :locale,
            :game_name, :rules, :size, :seed, :next_seed, :opener, :goal, :match_id, :earlier
        )
        ON CONFLICT (id) DO UPDATE SET
            host_id = :host_id, level = :level, turn_seconds = :turn_seconds, phase = :phase,
            deadline = :deadline, paused_until = :paused_until, pauses = :pauses,
            ending = :ending, ended_by = :ended_by, tracker = :tracker,
            size = :size, opener = :opener, goal = :goal
        """,
        vars(table)
        | {"ended_by": table.ended_by and table.ended_by.id, "earlier": json.dumps(table.earlier)},
    )


def _save_seats(connection: Connection, table: TableRecord) -> None:
    connection.execute("DELETE FROM seats WHERE table_id = ?", [table.id])
    connection.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (table.id, n, seat.user_id, seat.presence, seat.timeouts, seat.passing_since, seat.ready)
            for n, seat in enumerate(table.seats)
        ],
    )


def _people(table: TableRecord | None) -> set[Person]:
    everyone = [table.ended_by, *(seat.person for seat in table.seats)] if table else []
    return {person for person in everyone if person}


def _save_deal(
    connection: Connection, table_id: int, stored: DealRecord | None, deal: DealRecord, now: float
) -> None:
    if stored is None:
        connection.execute(
            "INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            [
                table_id,
                deal.game,
                deal.rules,
                deal.seed,
                "/".join(deal.hands),
                deal.deck,
                deal.opener,
                deal.free_lead,
                now,
            ],
        )
    for number in range(len(stored.moves) if stored else 0, len(deal.moves)):
        connection.execute(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?)", [table_id, number, *deal.moves[number]]
        )


def _save_results(
    connection: Connection, table: TableRecord, results: tuple[Result, ...], now: float
) -> tuple[Result, ...]:
    connection.execute("UPDATE deals SET finished_at = ? WHERE table_id = ?", [now, table.id])
    connection.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                table.id,
                n,
                table.guild_id,
                seat.user_id,
                result.penalty,
                result.won,
                result.drew,
                table.game_name,
            )
            for n, (seat, result) in enumerate(zip(table.seats, results, strict=True))
        ],
    )
    totals = connection.execute(
        f"SELECT {TOTAL_PENALTY} FROM results WHERE table_id = ? ORDER BY seat", [table.id]
    )
    return tuple(result._replace(total=total) for result, (total,) in zip(results, totals, strict=True))
