"""What each table's channel has been shown, so that a restart neither repeats nor drops any of it."""

from bot.storage.database import Database
from bot.storage.records import Posting


async def load_postings(database: Database) -> dict[int, Posting]:
    postings = {}
    for row in await database.read("SELECT * FROM postings"):
        fields = dict(row)
        fields["announced"] = frozenset(str(row["announced"]).split())
        postings[row["table_id"]] = Posting(**fields)
    return postings


async def save_posting(database: Database, posting: Posting) -> None:
    await database.write(
        """
        UPDATE postings SET message_id = :message_id, ping_id = :ping_id, pinged_turn = :pinged_turn,
            pinged_seats = :pinged_seats, pinged_deadline = :pinged_deadline, announced = :announced
        WHERE table_id = :table_id
        """,
        vars(posting) | {"announced": " ".join(sorted(posting.announced))},
    )


async def delete_posting(database: Database, table_id: int) -> None:
    await database.write("DELETE FROM postings WHERE table_id = ?", [table_id])
