"""What servers and people have chosen."""

from bot.storage.database import Database


async def load_settings(database: Database) -> dict[tuple[int, str], str]:
    rows = await database.read("SELECT owner_id, name, value FROM settings")
    return {(owner_id, name): value for owner_id, name, value in rows}


async def save_setting(database: Database, owner_id: int, name: str, value: str) -> None:
    await database.write(
        "INSERT OR REPLACE INTO settings (owner_id, name, value) VALUES (?, ?, ?)", [owner_id, name, value]
    )
