"""Tables of a kind that is played alone. Their deals are kept out of every history and total."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.archive import FinishedDeal, read_deals
from bot.storage.database import Database
from bot.storage.records import Result, TableRecord

_ALONE = "kind_name != 'ordinary'"  # As in the index.
_CLOSED = f"tables INDEXED BY tables_by_kind WHERE {_ALONE} AND phase = 'closed'"
_TABLES_AT_A_TIME = 50  # Moves wait for each transaction.


class IdleTable(NamedTuple):
    id: int
    user_id: int
    deadline: float


async def open_tables(database: Database) -> list[IdleTable]:
    rows = await database.read(
        "SELECT id, host_id, CAST(deadline AS REAL) FROM tables INDEXED BY tables_by_kind "
        f"WHERE {_ALONE} AND phase != 'closed'"
    )
    return [IdleTable(*row) for row in rows]


def save_own_results(connection: Connection, table: TableRecord, now: float) -> tuple[Result, ...]:
    """The deal gets no number, and the results no user id. Its seats say who played."""
    assert table.deal
    connection.execute("UPDATE deals SET finished_at = ? WHERE table_id = ?", [now, table.id])
    connection.executemany(
        "INSERT INTO results (table_id, seat, guild_id, game, number, penalty, won, drew, caught) "
        "VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?)",
        [
            (table.id, seat, table.guild_id, table.game_name, each.penalty, each.won, each.drew, each.caught)
            for seat, each in enumerate(table.deal.results)
        ],
    )
    return table.deal.results


async def own_deal(
    database: Database, guild_id: int, user_id: int, table_id: int
) -> tuple[str, FinishedDeal] | None:
    """A scored deal that this person played alone, after the name of its kind. It has no number or season."""

    def read(connection: Connection) -> tuple[str, FinishedDeal] | None:
        for (kind_name,) in connection.execute(
            f"SELECT kind_name FROM tables WHERE {_ALONE} AND (id, guild_id, host_id) = (?, ?, ?)",
            [table_id, guild_id, user_id],
        ):
            for finished in read_deals(connection, "finished_at AND table_id = ?", [table_id]):
                return kind_name, finished
        return None

    return await database.snapshot(read)


async def delete_closed(database: Database, due_before: float) -> None:
    """A closed table's deadline is when it may go."""
    some = f"SELECT id FROM {_CLOSED} AND deadline <= ?"
    while await database.read(f"{some} LIMIT 1", [due_before]):
        await database.write(
            f"DELETE FROM tables WHERE id IN ({some} LIMIT ?)", [due_before, _TABLES_AT_A_TIME]
        )


async def delete_theirs(database: Database, user_id: int) -> None:
    await database.write(
        f"DELETE FROM tables WHERE id IN (SELECT id FROM {_CLOSED} AND host_id = ?)", [user_id]
    )
