"""How many of their choices were sound, in each person's latest reviews."""

from collections.abc import Sequence
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.features.review.findings import Findings
from bot.storage.archive import FinishedDeal
from bot.storage.database import Database
from bot.storage.store import Store

REVIEWS_KEPT = 20


class Soundness(NamedTuple):
    reviews: int
    share: float


class ReviewStore(Store):
    def forget(self, connection: Connection, user_id: int, alias: int) -> None:
        connection.execute("DELETE FROM reviews WHERE user_id = ?", [user_id])

    def erase(self, connection: Connection, guild_id: int) -> None:
        connection.execute("DELETE FROM reviews WHERE guild_id = ?", [guild_id])


async def save_review(database: Database, finished: FinishedDeal, user_id: int, found: Findings) -> None:
    """Nothing is stored for someone who has been forgotten meanwhile."""
    theirs, whose = "(user_id, guild_id) = (?1, ?2)", [user_id, finished.guild_id]

    def save(connection: Connection) -> None:
        insert = (
            f"INSERT OR REPLACE INTO reviews SELECT user_id, guild_id, ?3, ?4, ?5 FROM people WHERE {theirs}"
        )
        connection.execute(insert, [*whose, finished.table_id, found.choices, found.sound])
        kept = f"SELECT table_id FROM reviews WHERE {theirs} ORDER BY table_id DESC LIMIT {REVIEWS_KEPT}"
        connection.execute(f"DELETE FROM reviews WHERE {theirs} AND table_id NOT IN ({kept})", whose)

    if found.choices:
        await database.transact(save)


async def sound_choices(database: Database, guild_id: int, user_id: int) -> tuple[Soundness, Soundness]:
    """In the later half of the deals that they have reviewed, and in the earlier."""
    select = "SELECT choices, sound FROM reviews WHERE (user_id, guild_id) = (?, ?) ORDER BY table_id"
    rows = await database.read(select, [user_id, guild_id])
    return _together(rows[len(rows) // 2 :]), _together(rows[: len(rows) // 2])


def _together(rows: Sequence[Row]) -> Soundness:
    return Soundness(
        len(rows), sum(row["sound"] for row in rows) / (sum(row["choices"] for row in rows) or 1)
    )
