"""What each server's admins have chosen."""

from bot.storage.database import Database


async def load_server_settings(database: Database, guild_id: int) -> dict[str, str]:
    rows = await database.read("SELECT name, value FROM server_settings WHERE guild_id = ?", [guild_id])
    return {row["name"]: row["value"] for row in rows}


async def save_server_setting(database: Database, guild_id: int, name: str, value: str) -> None:
    await database.write("INSERT OR REPLACE INTO server_settings VALUES (?, ?, ?)", [guild_id, name, value])
