"""Writing down how a table has changed."""

import json
from collections.abc import Sequence
from sqlite3 import Connection

from bot.storage.archive import deals_finished
from bot.storage.database import Database
from bot.storage.records import DealRecord, Ending, Person, Phase, Result, TableRecord
from bot.storage.seasons import season_of
from bot.storage.totals import Entry, Occasion, count_deal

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
        connection.execute("INSERT OR IGNORE INTO servers VALUES (?, NULL)", [after.guild_id])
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
    _save_deal(connection, after, stored, after.deal, now)
    if after.deal.results and not (stored and stored.results):
        return _save_results(connection, after, after.deal.results, now)
    return after.deal.results


def _save_table(connection: Connection, table: TableRecord) -> None:
    connection.execute(
        """
        INSERT INTO tables VALUES (
            :id, :guild_id, :channel_id, :opened_by, :host_id, :level, :turn_seconds,
            :phase, :deadline, :paused_until, :pauses, :ending, :ended_by, :tracker, :locale,
            :game_name, :rules, :size, :seed, :next_seed, :opener, :goal, :match_id,
            :hints, :own_rules, :earlier
        )
        ON CONFLICT (id) DO UPDATE SET
            host_id = :host_id, level = :level, turn_seconds = :turn_seconds, phase = :phase,
            deadline = :deadline, paused_until = :paused_until, pauses = :pauses,
            ending = :ending, ended_by = :ended_by, tracker = :tracker,
            size = :size, opener = :opener, goal = :goal, hints = :hints, opened_by = :opened_by
        """,
        vars(table)
        | {"ended_by": table.ended_by and table.ended_by.id, "earlier": json.dumps(table.earlier)},
    )


def _save_seats(connection: Connection, table: TableRecord) -> None:
    connection.execute("DELETE FROM seats WHERE table_id = ?", [table.id])
    connection.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (table.id, n, s.user_id, s.presence, s.timeouts, s.passing_since, s.ready, s.hinted)
            for n, s in enumerate(table.seats)
        ],
    )


def _people(table: TableRecord | None) -> set[Person]:
    everyone = [table.ended_by, *(seat.person for seat in table.seats)] if table else []
    return {person for person in everyone if person and not person.forgotten}


def _save_deal(
    connection: Connection, table: TableRecord, stored: DealRecord | None, deal: DealRecord, now: float
) -> None:
    if stored is None:
        connection.execute(
            "INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL, NULL)",
            [
                table.id,
                deal.game,
                deal.rules,
                deal.seed,
                "/".join(deal.hands),
                deal.deck,
                deal.opener,
                deal.free_lead,
                now,
                table.guild_id,
            ],
        )
    for number in range(len(stored.moves) if stored else 0, len(deal.moves)):
        connection.execute(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?)", [table.id, number, *deal.moves[number]]
        )


def _save_results(
    connection: Connection, table: TableRecord, results: tuple[Result, ...], now: float
) -> tuple[Result, ...]:
    guild_id, number = table.guild_id, deals_finished(connection, table.guild_id) + 1
    occasion = Occasion(guild_id, table.game_name, season_of(connection, guild_id), table.competitive)
    connection.execute(
        "UPDATE deals SET finished_at = ?, number = ?, season = ?, competitive = ? WHERE table_id = ?",
        [now, number, occasion.season, occasion.competitive, table.id],
    )
    seats = list(enumerate(zip(table.seats, results, strict=True)))
    connection.executemany(
        "INSERT INTO results (table_id, seat, guild_id, user_id, game, number, penalty, won, drew, caught) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(table.id, n, guild_id, seat.user_id, table.game_name, number, *r[:4]) for n, (seat, r) in seats],
    )
    entries = [Entry(n, seat.person.id, result) for n, (seat, result) in seats if seat.person]
    count_deal(connection, table.id, occasion, entries)
    added = connection.execute(
        "SELECT total, rating, rating_change FROM results WHERE table_id = ? ORDER BY seat", [table.id]
    )
    return tuple(
        result._replace(total=total, rating=rating, rating_change=change)
        for result, (total, rating, change) in zip(results, added, strict=True)
    )
