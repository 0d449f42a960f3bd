"""The names and avatars of people who have played."""

from sqlite3 import Connection

from bot.storage.database import Database
from bot.storage.records import Person

_OUT_OF_DATE = "guild_id = ?1 AND user_id = ?2 AND (name, avatar) IS NOT (?3, ?4)"


def save_person(connection: Connection, guild_id: int, person: Person) -> None:
    insert = "INSERT OR REPLACE INTO people (guild_id, user_id, name, avatar) VALUES (?, ?, ?, ?)"
    connection.execute(insert, [guild_id, *person])


async def update_person(database: Database, guild_id: int, person: Person) -> None:
    """Never adds anyone. It reads first, since moves queue behind a write."""
    row = [guild_id, person.id, person.name, person.avatar]
    if await database.read(f"SELECT 1 FROM people WHERE {_OUT_OF_DATE}", row):
        await database.write(f"UPDATE people SET name = ?3, avatar = ?4 WHERE {_OUT_OF_DATE}", row)
