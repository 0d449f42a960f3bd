"""One person's statistics in one server."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.features.standings.board_store import season_of
from bot.storage.database import Database
from bot.storage.matches import match_wins
from bot.storage.records import ALL_TIME

_RIVALS = 3
_DEALS_OF_FORM = 100


class Totals(NamedTuple):
    deals: int
    wins: int
    draws: int
    penalty: int
    net: int
    rated: int  # Competitive deals.
    rating: int | None


class Feats(NamedTuple):
    winning: int  # Deals running, up to now.
    most_won: int
    losing: int
    most_lost: int
    caught: int
    deals: int
    par: float  # The sum for those deals.


class Rivalry(NamedTuple):
    name: str
    deals: int
    ahead: int
    behind: int


class Career(NamedTuple):
    all_time: Totals | None  # None for someone who has not finished a deal of the main game.
    season: Totals | None  # None also in the first season, which is all there has been.
    other_games: dict[str, Totals]  # For all time.
    feats: Feats | None
    rivals: list[Rivalry]
    form: list[int]  # Their latest penalties, oldest first.
    match_wins: int = 0
    name: str = ""  # As of their last table.
    added: Sequence[str] = ()  # Other features' lines.


async def read_career(database: Database, guild_id: int, user_id: int, games: Sequence[str]) -> Career:
    """The first of `games` is the main one, which is covered in full."""
    return await database.snapshot(lambda connection: _career(connection, guild_id, user_id, games))


def _career(connection: Connection, guild_id: int, user_id: int, games: Sequence[str]) -> Career:
    who = [guild_id, user_id]
    main_game, *other_games = games

    def totals(game: str, season: int) -> Totals | None:
        select = f"SELECT {', '.join(Totals._fields)} FROM standings"
        which = "(guild_id, user_id, game, season) = (?, ?, ?, ?)"
        row = connection.execute(f"{select} WHERE {which}", [*who, game, season]).fetchone()
        return Totals(*row) if row else None

    select = f"SELECT {', '.join(Feats._fields)} FROM careers WHERE guild_id = ? AND user_id = ?"
    feats = connection.execute(select, who).fetchone()
    rivals = connection.execute(
        """
        SELECT name, deals, ahead, behind
        FROM rivalries JOIN people ON (people.guild_id, people.user_id) = (rivalries.guild_id, rival_id)
        WHERE rivalries.guild_id = ? AND rivalries.user_id = ? ORDER BY deals DESC, rival_id LIMIT ?
        """,
        [*who, _RIVALS],
    ).fetchall()
    form = connection.execute(
        "SELECT penalty FROM results CROSS JOIN deals USING (table_id) "
        "WHERE results.guild_id = ? AND user_id = ? AND results.game = ? AND NOT struck "
        "ORDER BY results.number DESC LIMIT ?",
        [*who, main_game, _DEALS_OF_FORM],
    ).fetchall()
    named = connection.execute("SELECT name FROM people WHERE guild_id = ? AND user_id = ?", who).fetchone()
    season = season_of(connection, guild_id)
    return Career(
        totals(main_game, ALL_TIME),
        totals(main_game, season) if season > 1 else None,
        {game: found for game in other_games if (found := totals(game, ALL_TIME))},
        Feats(*feats) if feats else None,
        [Rivalry(*row) for row in rivals],
        [penalty for (penalty,) in reversed(form)],
        match_wins(connection, guild_id, user_id),
        named[0] if named else "",
    )
