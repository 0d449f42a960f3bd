"""Where each evening's summary was posted."""

from typing import NamedTuple

from bot.storage.database import Database

SUMMARY_NOTICE = "evening"  # Its key among a table's notices.


class Summary(NamedTuple):
    table_id: int  # Its group's last.
    first_id: int
    channel_id: int
    message_id: int
    posted_at: float


async def save_summary(database: Database, summary: Summary) -> None:
    await database.write("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?)", summary)


async def summaries_around(database: Database, guild_id: int, table_id: int) -> list[tuple[Summary, str]]:
    """Of the evenings that were going on when that table opened, each with its server's locale."""
    rows = await database.read(
        "SELECT locale, summaries.* FROM summaries CROSS JOIN tables ON id = table_id "
        "WHERE table_id >= ?1 AND first_id <= ?1 AND guild_id = ?2",
        [table_id, guild_id],
    )
    return [(Summary(*summary), locale) for locale, *summary in rows]
