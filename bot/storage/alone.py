"""Tables of a kind that is played alone. Their deals are kept out of every history and total."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.archive import FinishedDeal, read_deals
from bot.storage.database import Database
from bot.storage.records import Result, TableRecord

_ALONE = "kind_name != 'ordinary'"  # As in the index.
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


async def delete_closed(database: Database, kind_name: str, due_before: float) -> None:
    """A closed table's deadline is when it may go."""
    some = f"SELECT id FROM tables WHERE {_ALONE} AND kind_name = ? AND phase = 'closed' AND deadline <= ?"

    def delete_some(connection: Connection) -> int:
        return connection.execute(
            f"DELETE FROM tables WHERE id IN ({some} LIMIT ?)", [kind_name, due_before, _TABLES_AT_A_TIME]
        ).rowcount

    while await database.read(f"{some} LIMIT 1", [kind_name, due_before]):
        await database.transact(delete_some)


async def delete_theirs(database: Database, kind_names: Collection[str], user_id: int) -> None:
    await database.transact(
        lambda connection: (
            connection.executemany(
                f"DELETE FROM tables WHERE {_ALONE} AND kind_name = ? AND phase = 'closed' AND host_id = ?",
                [(kind_name, user_id) for kind_name in kind_names],
            ).rowcount
        )
    )
