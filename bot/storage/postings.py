"""What each table's channel has been shown, so that a restart neither repeats nor drops any of it."""

from collections import defaultdict
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.groups import delete_closed_group


class SentNotice(NamedTuple):
    message_id: int | None  # None for one that is to stay.
    deadline: float | None = None  # The one that a ping was sent for.
    channel_id: int | None = None  # If it is not the table's.


@dataclass
class Posting:
    message_id: int | None = None
    notices: dict[str, SentNotice] = field(default_factory=dict)


async def load_postings(database: Database) -> dict[int, Posting]:
    postings: dict[int, Posting] = defaultdict(Posting)
    for row in await database.read("SELECT * FROM postings"):
        postings[row["table_id"]].message_id = row["message_id"]
    for row in await database.read("SELECT * FROM notices"):
        sent = SentNotice(*(row[name] for name in SentNotice._fields))
        postings[row["table_id"]].notices[row["key"]] = sent
    return dict(postings)


async def save_message_id(database: Database, table_id: int, message_id: int) -> None:
    await database.write("UPDATE postings SET message_id = ? WHERE table_id = ?", [message_id, table_id])


async def save_notice(database: Database, table_id: int, key: str, notice: SentNotice) -> None:
    insert = f"INSERT OR REPLACE INTO notices (table_id, key, {', '.join(SentNotice._fields)})"
    await database.write(f"{insert} VALUES (?, ?, ?, ?, ?)", [table_id, key, *notice])


async def delete_notice(database: Database, table_id: int, key: str) -> None:
    await database.write("DELETE FROM notices WHERE table_id = ? AND key = ?", [table_id, key])


def delete_posting(connection: Connection, table_id: int) -> None:
    connection.execute("DELETE FROM postings WHERE table_id = ?", [table_id])
    connection.execute("DELETE FROM notices WHERE table_id = ?", [table_id])
    delete_closed_group(connection, table_id)
