"""Running totals and ratings. Each deal adds to them as it is scored, and they can be rebuilt."""

from collections.abc import Sequence
from itertools import groupby, permutations
from operator import itemgetter
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.storage.ratings import Skill, rate
from bot.storage.records import ALL_TIME, Result

TOTALS = ("standings", "careers", "rivalries")


class Occasion(NamedTuple):
    guild_id: int
    game: str
    season: int
    competitive: bool
    rated: bool


class Entry(NamedTuple):
    """One person's part in a deal."""

    seat: int
    user_id: int
    result: Result


def count_deal(connection: Connection, table_id: int, occasion: Occasion, entries: Sequence[Entry]) -> None:
    """Add a deal to the totals, and note in its results where that leaves each person."""
    for entry in entries:
        total = _add_to_standings(connection, occasion, entry)
        connection.execute(
            "UPDATE results SET total = ? WHERE table_id = ? AND seat = ?", [total, table_id, entry.seat]
        )
    if occasion.rated:
        _add_to_careers(connection, occasion.guild_id, entries)
        _add_to_rivalries(connection, occasion.guild_id, entries)
        if len(entries) > 1:
            _rate(connection, table_id, occasion.guild_id, entries)
        _copy_ratings(connection, occasion, entries)


def rebuild(connection: Connection) -> int:
    """Count every finished deal afresh, in the order in which they finished. Returns how many."""
    for table in TOTALS:
        connection.execute(f"DELETE FROM {table}")
    rows = connection.cursor()
    rows.row_factory = Row
    rows.execute(
        """
        SELECT table_id, deals.guild_id, deals.game, season, competitive, rated,
            seat, user_id, penalty, won, drew, caught
        FROM deals CROSS JOIN results USING (table_id)
        WHERE deals.number IS NOT NULL AND user_id IS NOT NULL ORDER BY deals.guild_id, deals.number
        """
    )
    deals = 0
    for table_id, group in groupby(rows, key=itemgetter("table_id")):
        seats = sorted(group, key=itemgetter("seat"))
        occasion = Occasion(*(seats[0][name] for name in Occasion._fields))
        entries = [
            Entry(row["seat"], row["user_id"], Result(row["penalty"], row["won"], row["drew"], row["caught"]))
            for row in seats
        ]
        count_deal(connection, table_id, occasion, entries)
        deals += 1
    return deals


def _add_to_standings(connection: Connection, occasion: Occasion, entry: Entry) -> int:
    """Returns the person's penalty for the season."""
    guild_id, game, season, competitive, _rated = occasion
    result = entry.result
    connection.executemany(
        """
        INSERT INTO standings (guild_id, game, season, competitive, user_id, penalty, wins, draws, deals)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1)
        ON CONFLICT (guild_id, game, season, competitive, user_id) DO UPDATE SET
            penalty = penalty + excluded.penalty, wins = wins + excluded.wins,
            draws = draws + excluded.draws, deals = deals + 1
        """,
        [
            (guild_id, game, period, only_competitive, entry.user_id, result.penalty, result.won, result.drew)
            for period in (ALL_TIME, season)
            for only_competitive in {False, competitive}
        ],
    )
    [(total,)] = connection.execute(
        "SELECT penalty FROM standings "
        "WHERE (guild_id, game, season, competitive, user_id) = (?, ?, ?, 0, ?)",
        [guild_id, game, season, entry.user_id],
    )
    return int(total)


def _add_to_careers(connection: Connection, guild_id: int, entries: Sequence[Entry]) -> None:
    for _seat, user_id, result in entries:
        connection.execute(
            "INSERT OR IGNORE INTO careers (guild_id, user_id, mu, sigma) VALUES (?, ?, ?, ?)",
            [guild_id, user_id, *Skill()],
        )
        connection.execute(
            """
            UPDATE careers SET
                winning = :won * (winning + 1), most_won = max(most_won, :won * (winning + 1)),
                losing = :lost * (losing + 1), most_lost = max(most_lost, :lost * (losing + 1)),
                caught = caught + :caught
            WHERE guild_id = :guild AND user_id = :user
            """,
            {"guild": guild_id, "user": user_id, "lost": not result.won} | result._asdict(),
        )


def _add_to_rivalries(connection: Connection, guild_id: int, entries: Sequence[Entry]) -> None:
    connection.executemany(
        """
        INSERT INTO rivalries (guild_id, user_id, rival_id, deals, ahead, behind) VALUES (?, ?, ?, 1, ?, ?)
        ON CONFLICT (guild_id, user_id, rival_id) DO UPDATE SET
            deals = deals + 1, ahead = ahead + excluded.ahead, behind = behind + excluded.behind
        """,
        [
            (guild_id, one, other, mine.penalty < theirs.penalty, mine.penalty > theirs.penalty)
            for (_, one, mine), (_, other, theirs) in permutations(entries, 2)
        ],
    )


def _rate(connection: Connection, table_id: int, guild_id: int, entries: Sequence[Entry]) -> None:
    select = "SELECT mu, sigma FROM careers WHERE guild_id = ? AND user_id = ?"
    before = [Skill(*connection.execute(select, [guild_id, entry.user_id]).fetchone()) for entry in entries]
    after = rate(before, [entry.result.penalty for entry in entries])
    for entry, old, new in zip(entries, before, after, strict=True):
        connection.execute(
            "UPDATE careers SET mu = ?, sigma = ?, rating = ?, rated = rated + 1 "
            "WHERE guild_id = ? AND user_id = ?",
            [*new, new.rating, guild_id, entry.user_id],
        )
        connection.execute(
            "UPDATE results SET rating = ?, rating_change = ? WHERE table_id = ? AND seat = ?",
            [new.rating, new.rating - old.rating, table_id, entry.seat],
        )


def _copy_ratings(connection: Connection, occasion: Occasion, entries: Sequence[Entry]) -> None:
    """To the standings, so that a season that has ended keeps the ratings that it ended with."""
    connection.executemany(
        """
        UPDATE standings
        SET (rating, rated) =
            (SELECT rating, rated FROM careers WHERE (guild_id, user_id) = (:guild_id, :user))
        WHERE guild_id = :guild_id AND game = :game AND season IN (:season, :all_time)
            AND competitive IN (0, 1) AND user_id = :user
        """,
        [occasion._asdict() | {"all_time": ALL_TIME, "user": entry.user_id} for entry in entries],
    )
