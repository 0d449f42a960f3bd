"""What each table's channel has been shown, so that a restart neither repeats nor drops any of it."""

from bot.storage.database import Database
from bot.storage.records import Posting


async def load_postings(database: Database) -> dict[int, Posting]:
    rows = await database.read("SELECT table_id, message_id, ping_id, pinged_turn, announced FROM postings")
    return {
        table_id: Posting(table_id, message_id, ping_id, pinged_turn, frozenset(str(announced).split()))
        for table_id, message_id, ping_id, pinged_turn, announced in rows
    }


async def save_posting(database: Database, posting: Posting) -> None:
    announced = " ".join(sorted(posting.announced))
    await database.write(
        "UPDATE postings SET message_id = ?, ping_id = ?, pinged_turn = ?, announced = ? WHERE table_id = ?",
        [posting.message_id, posting.ping_id, posting.pinged_turn, announced, posting.table_id],
    )


async def delete_posting(database: Database, table_id: int) -> None:
    await database.write("DELETE FROM postings WHERE table_id = ?", [table_id])
