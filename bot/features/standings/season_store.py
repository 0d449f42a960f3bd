"""Ending a season, and the plans by which seasons end themselves."""

from datetime import date
from enum import Enum, auto
from sqlite3 import Connection
from typing import NamedTuple

from bot.features.standings.board_store import (
    Order,
    Ranking,
    Standing,
    deciding_ranking,
    is_unsettled,
    stored_podium,
    top_places,
)
from bot.storage.database import Database
from bot.tables.games import MAIN_GAME

_PLACES = 3


class Plan(NamedTuple):
    months: int  # In a season.
    channel_id: int  # Where its winners are posted.
    next_start: date


class Winners(NamedTuple):
    ranking: Ranking
    podium: list[Standing]


class Hindrance(Enum):
    NO_DEALS = auto()
    UNSETTLED = auto()  # Its ratings are still being worked out.
    ENDED = auto()  # Already, as after a second tap.


def winners_if_ended(connection: Connection, guild_id: int) -> Winners | Hindrance:
    ranking = deciding_ranking(connection, guild_id, MAIN_GAME.name)
    select = "SELECT 1 FROM standings WHERE (guild_id, game, season) = (?, ?, ?)"
    if not connection.execute(select, [guild_id, ranking.game, ranking.season]).fetchone():
        return Hindrance.NO_DEALS
    if is_unsettled(connection, guild_id, ranking.season):
        return Hindrance.UNSETTLED
    return Winners(ranking, top_places(connection, guild_id, ranking, _PLACES))


async def end_season(database: Database, guild_id: int, number: int, now: float) -> Winners | Hindrance:
    def end(connection: Connection) -> Winners | Hindrance:
        if deciding_ranking(connection, guild_id, MAIN_GAME.name).season != number:
            return Hindrance.ENDED
        return _end(connection, guild_id, now, announce_in=None)

    return await database.transact(end)


async def end_as_planned(database: Database, guild_id: int, due: Plan, next_plan: Plan, now: float) -> bool:
    """False if it has to wait. A season with no deals goes on until the next plan's day."""

    def end(connection: Connection) -> bool:
        if _plans(connection).get(guild_id) != due:  # An admin has just changed it, or the server is erased.
            return True
        if _end(connection, guild_id, now, due.channel_id) is Hindrance.UNSETTLED:
            return False
        _save_plan(connection, guild_id, next_plan)
        return True

    return await database.transact(end)


async def unannounced(database: Database) -> list[tuple[int, int, Winners]]:
    """Each with its server and its channel."""

    def read(connection: Connection) -> list[tuple[int, int, Winners]]:
        select = "SELECT guild_id, announce_in, decided_by, number FROM seasons WHERE announce_in NOT NULL"
        found = []
        for guild_id, channel_id, order, season in connection.execute(f"{select} ORDER BY number").fetchall():
            ranking = Ranking(MAIN_GAME.name, Order(order), season)
            podium = stored_podium(connection, guild_id, ranking)
            found.append((guild_id, channel_id, Winners(ranking, podium)))
        return found

    return await database.snapshot(read)


async def note_announced(database: Database, guild_id: int, season: int) -> None:
    update = "UPDATE seasons SET announce_in = NULL WHERE (guild_id, number) = (?, ?)"
    await database.write(update, [guild_id, season])


async def read_plans(database: Database) -> dict[int, Plan]:
    """By server."""
    return await database.snapshot(_plans)


async def save_plan(database: Database, guild_id: int, plan: Plan | None) -> None:
    await database.transact(lambda connection: _save_plan(connection, guild_id, plan))


def _end(connection: Connection, guild_id: int, now: float, announce_in: int | None) -> Winners | Hindrance:
    winners = winners_if_ended(connection, guild_id)
    if isinstance(winners, Winners):
        _game, order, season = winners.ranking
        insert = "INSERT INTO seasons (guild_id, number, ended_at, decided_by, announce_in)"
        connection.execute(f"{insert} VALUES (?, ?, ?, ?, ?)", [guild_id, season, now, order, announce_in])
        connection.executemany(
            "INSERT INTO podiums (guild_id, season, user_id, place) VALUES (?, ?, ?, ?)",
            [(guild_id, season, standing.user_id, standing.place) for standing in winners.podium],
        )
    return winners


def _plans(connection: Connection) -> dict[int, Plan]:
    rows = connection.execute("SELECT guild_id, months, channel_id, next_start FROM season_plans")
    return {guild: Plan(months, channel, date.fromisoformat(day)) for guild, months, channel, day in rows}


def _save_plan(connection: Connection, guild_id: int, plan: Plan | None) -> None:
    connection.execute("DELETE FROM season_plans WHERE guild_id = ?", [guild_id])
    if plan:
        insert = "INSERT INTO season_plans (guild_id, months, channel_id, next_start) VALUES (?, ?, ?, ?)"
        connection.execute(insert, [guild_id, plan.months, plan.channel_id, plan.next_start.isoformat()])
