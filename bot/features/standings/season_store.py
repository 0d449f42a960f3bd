"""A server's seasons, numbered from 1. Only those that have ended have a row."""

from sqlite3 import Connection

from bot.storage.database import Database


def season_of(connection: Connection, guild_id: int) -> int:
    [(ended,)] = connection.execute("SELECT count(*) FROM seasons WHERE guild_id = ?", [guild_id])
    return int(ended) + 1


async def present_season(database: Database, guild_id: int) -> int:
    return await database.snapshot(lambda connection: season_of(connection, guild_id))


async def end_season(database: Database, guild_id: int, number: int, now: float) -> bool:
    """False if that is not the present season, as after a second tap."""

    def end(connection: Connection) -> bool:
        if under_way := number == season_of(connection, guild_id):
            connection.execute(
                "INSERT INTO seasons (guild_id, number, ended_at) VALUES (?, ?, ?)", [guild_id, number, now]
            )
        return under_way

    return await database.transact(end)
