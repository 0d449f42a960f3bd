"""Writing down how a table has changed."""

import json
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.archive import deals_finished
from bot.storage.database import Database
from bot.storage.groups import save_group
from bot.storage.loading import result_of
from bot.storage.matches import save_winners
from bot.storage.people import save_person
from bot.storage.postings import delete_posting
from bot.storage.records import DealRecord, Ending, Person, Phase, Result, Seat, TableRecord
from bot.storage.store import Store
from bot.storage.visits import move_visits


class Change(NamedTuple):
    before: TableRecord | None
    after: TableRecord
    on_record: bool = True  # Or else its deal gets no number and names nobody, so no history holds it.


# From the records, so that a new field with no column fails at once, and is never lost quietly.
_ROWS_APART = ("seats", "deal", "struck", "group", "match_seats", "arrangements")
_TABLE_COLUMNS = tuple(field.name for field in fields(TableRecord) if field.name not in _ROWS_APART)
_DEAL_COLUMNS = tuple(field.name for field in fields(DealRecord) if field.name not in ("moves", "results"))
_SEAT_COLUMNS = tuple(field.name for field in fields(Seat) if field.name != "person")


async def save_tables(
    database: Database, changes: Sequence[Change], now: float, stores: Sequence[Store]
) -> list[tuple[Result, ...]]:
    """Store them all in one transaction. Returns each table's results, with their totals."""

    def save_all(connection: Connection) -> list[tuple[Result, ...]]:
        return [_save(connection, change, now, stores) for change in changes]

    return await database.transact(save_all)


async def set_aside(database: Database, table_id: int) -> None:
    """Close a table that can't be read, keeping its rows."""

    def close(connection: Connection) -> None:
        update = "UPDATE tables SET phase = ?, ending = ? WHERE id = ?"
        connection.execute(update, [Phase.CLOSED, Ending.UNREADABLE, table_id])
        delete_posting(connection, table_id)

    await database.transact(close)


async def make_private(database: Database, table_id: int) -> None:
    """Free the channel of a stored table that isn't running."""

    def free(connection: Connection) -> None:
        connection.execute("UPDATE tables SET channel_id = NULL WHERE id = ?", [table_id])
        delete_posting(connection, table_id)

    await database.transact(free)


def _save(connection: Connection, change: Change, now: float, stores: Sequence[Store]) -> tuple[Result, ...]:
    before, after, on_record = change
    _save_table(connection, before, after)
    save_group(connection, before, after)
    move_visits(connection, before, after)
    if before is None:
        connection.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", [after.guild_id])
        for store in stores:
            store.table_opened(connection, after)
    if before is None and after.channel_id:
        _insert(connection, "postings", table_id=after.id)
    if before is None or before.seats != after.seats:
        _save_seats(connection, after)
    for person in _people(after) - _people(before):
        save_person(connection, after.guild_id, person)
    if after.deal is None:
        return ()
    stored = before.deal if before else None
    _save_deal(connection, after, stored, after.deal, now)
    if not after.deal.results or (stored and stored.results):
        return after.deal.results
    number = deals_finished(connection, after.guild_id) + 1 if on_record else None
    _save_results(connection, after, after.deal, number, now)
    if after.ends_match:
        save_winners(connection, after.match_id, after.id)
    for store in stores:
        store.deal_scored(connection, after, number)
    return _results_as_stored(connection, after.id)


def _save_table(connection: Connection, before: TableRecord | None, table: TableRecord) -> None:
    """Only what has changed, so that a move rewrites no index. A restart moves a deadline in memory alone."""
    row = {name: getattr(table, name) for name in _TABLE_COLUMNS}
    if before:
        row = {
            name: value for name, value in row.items() if name == "deadline" or value != getattr(before, name)
        }
    row |= {name: json.dumps(row[name]) for name in ("options", "next_options", "earlier") if name in row}
    if table.ended_by and "ended_by" in row:
        row["ended_by"] = table.ended_by.id
    if before:
        changes = ", ".join(f"{name} = :{name}" for name in row)
        connection.execute(f"UPDATE tables SET {changes} WHERE id = :id", row | {"id": table.id})
    else:
        _insert(connection, "tables", **row)


def _save_seats(connection: Connection, table: TableRecord) -> None:
    connection.execute("DELETE FROM seats WHERE table_id = ?", [table.id])
    for number, seat in enumerate(table.seats):
        state = {column: getattr(seat, column) for column in _SEAT_COLUMNS}
        _insert(connection, "seats", table_id=table.id, seat=number, user_id=seat.user_id, **state)


def _people(table: TableRecord | None) -> set[Person]:
    everyone = [table.ended_by, *(seat.person for seat in table.seats)] if table else []
    return {person for person in everyone if person and not person.forgotten}


def _save_deal(
    connection: Connection, table: TableRecord, stored: DealRecord | None, deal: DealRecord, now: float
) -> None:
    if stored is None:
        row = {column: getattr(deal, column) for column in _DEAL_COLUMNS} | {"hands": "/".join(deal.hands)}
        _insert(connection, "deals", table_id=table.id, guild_id=table.guild_id, dealt_at=now, **row)
    for number in range(len(stored.moves) if stored else 0, len(deal.moves)):
        _insert(connection, "moves", table_id=table.id, number=number, **deal.moves[number]._asdict())


def _save_results(
    connection: Connection, table: TableRecord, deal: DealRecord, number: int | None, now: float
) -> None:
    connection.execute(
        "UPDATE deals SET finished_at = ?, number = ? WHERE table_id = ?", [now, number, table.id]
    )
    of_deal = {"table_id": table.id, "guild_id": table.guild_id, "game": deal.game, "number": number or 0}
    for seat_number, (seat, result) in enumerate(zip(table.seats, deal.results, strict=True)):
        whose = {"seat": seat_number, "user_id": seat.user_id if number else None}
        _insert(connection, "results", **of_deal, **whose, **result._asdict())


def _results_as_stored(connection: Connection, table_id: int) -> tuple[Result, ...]:
    select = f"SELECT {', '.join(Result._fields)} FROM results WHERE table_id = ? ORDER BY seat"
    return tuple(result_of(*row) for row in connection.execute(select, [table_id]))


def _insert(connection: Connection, sql_table: str, **row: object) -> None:
    connection.execute(_insertion(sql_table, tuple(row)), row)


@cache
def _insertion(sql_table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {sql_table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
