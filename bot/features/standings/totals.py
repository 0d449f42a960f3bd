"""Running totals and ratings. Each deal adds to them as it is scored, and they can be rebuilt."""

from collections.abc import Iterator, Sequence
from itertools import groupby, permutations
from operator import itemgetter
from sqlite3 import Connection, Row
from typing import NamedTuple

from bot.features.standings.board_store import Scope
from bot.features.standings.careers import CareerSoFar, after_deal
from bot.storage.archive import deals_finished, servers_with_deals
from bot.storage.records import ALL_TIME, Result, net_points

TOTALS = ("standings", "careers", "rivalries")

_CAREER = ", ".join(CareerSoFar._fields)
SAVE_CAREER = (
    f"INSERT OR REPLACE INTO careers (guild_id, user_id, {_CAREER}) "
    f"VALUES (?, ?{', ?' * len(CareerSoFar._fields)})"
)
# The standings have a copy, so that a season that has ended keeps the ratings that it ended with.
COPY_RATING = (
    "UPDATE standings SET rating = ?, rated = ? WHERE guild_id = ? AND game = ? AND season = ? "
    f"AND user_id = ? AND scope IN ({', '.join(map(str, Scope))})"
)
NOTE_IN_RESULT = "UPDATE results SET total = ?, rating = ?, rating_change = ? WHERE table_id = ? AND seat = ?"
_STANDING = "(guild_id, game, season, scope, user_id) = (?, ?, ?, ?, ?)"


class DealTerms(NamedTuple):
    """What decides the totals that a deal counts in."""

    guild_id: int
    game: str
    season: int
    competitive: bool
    rated: bool
    other_scoring: bool


class Entry(NamedTuple):
    """One person's part in a deal."""

    seat: int
    user_id: int
    result: Result


class ScoredDeal(NamedTuple):
    table_id: int
    terms: DealTerms
    entries: list[Entry]
    struck: bool


def count_deal(connection: Connection, table_id: int, terms: DealTerms, entries: Sequence[Entry]) -> None:
    """Add a deal to the totals, and note in its results where that leaves each person."""
    add_to_sums(connection, table_id, terms, entries, 1)
    ratings = _add_to_careers(connection, terms, entries) if terms.rated else {}
    for seat, user_id, _result in entries:
        standing = [terms.guild_id, terms.game, terms.season, Scope.ALL, user_id]
        [(total,)] = connection.execute(f"SELECT penalty FROM standings WHERE {_STANDING}", standing)
        connection.execute(NOTE_IN_RESULT, [total, *ratings.get(seat, (None, None)), table_id, seat])


def add_to_sums(
    connection: Connection, table_id: int, terms: DealTerms, entries: Sequence[Entry], times: int
) -> None:
    """To the totals that don't depend on the order of the deals. A `times` of -1 takes the deal out."""
    _add_to_standings(connection, table_id, terms, entries, times)
    if terms.rated:
        _add_to_rivalries(connection, terms.guild_id, entries, times)


def rebuild(connection: Connection) -> int:
    """Count every finished deal afresh, in the order in which they finished. Returns how many."""
    for table in (*TOTALS, "recounts"):
        connection.execute(f"DELETE FROM {table}")
    deals = 0
    for guild_id in servers_with_deals(connection):
        last = deals_finished(connection, guild_id)
        for table_id, terms, entries, struck in scored_deals(connection, guild_id, 1, last):
            if struck:
                blanks = [(None, None, None, table_id, entry.seat) for entry in entries]
                connection.executemany(NOTE_IN_RESULT, blanks)
            else:
                count_deal(connection, table_id, terms, entries)
                deals += 1
    return deals


def scored_deals(connection: Connection, guild_id: int, first: int, last: int) -> Iterator[ScoredDeal]:
    """Those with these numbers and between, in order."""
    rows = connection.cursor()
    rows.row_factory = Row
    rows.execute(
        """
        SELECT table_id, deals.guild_id, deals.game, season, competitive, rated, other_scoring, struck,
            seat, user_id, penalty, won, drew, caught, total, rating, rating_change
        FROM deals CROSS JOIN results USING (table_id)
        WHERE deals.guild_id = ? AND deals.number BETWEEN ? AND ? AND user_id IS NOT NULL
        ORDER BY deals.number
        """,
        [guild_id, first, last],
    )
    of_terms, of_result = itemgetter(*DealTerms._fields), itemgetter(*Result._fields)
    for table_id, group in groupby(rows, key=itemgetter("table_id")):
        seats = sorted(group, key=itemgetter("seat"))
        entries = [Entry(row["seat"], row["user_id"], Result(*of_result(row))) for row in seats]
        yield ScoredDeal(table_id, DealTerms(*of_terms(seats[0])), entries, bool(seats[0]["struck"]))


def _add_to_standings(
    connection: Connection, table_id: int, terms: DealTerms, entries: Sequence[Entry], times: int
) -> None:
    penalties = connection.execute("SELECT penalty FROM results WHERE table_id = ? ORDER BY seat", [table_id])
    net = net_points([penalty for (penalty,) in penalties])  # The computers pay and collect too.
    counts_in = {
        Scope.ALL: True,
        Scope.COMPETITIVE: terms.competitive,
        Scope.TOGETHER: len(entries) > 1 and not terms.other_scoring,
        Scope.OWN_SCORING: not terms.other_scoring,
    }
    sums = {
        (terms.guild_id, terms.game, period, scope, user_id): [
            times * figure for figure in (result.penalty, net[seat], result.won, result.drew, 1)
        ]
        for seat, user_id, result in entries
        for period in (ALL_TIME, terms.season)
        for scope in Scope
        if counts_in[scope]
    }
    connection.executemany(
        """
        INSERT INTO standings (guild_id, game, season, scope, user_id, penalty, net, wins, draws, deals)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (guild_id, game, season, scope, user_id) DO UPDATE SET
            penalty = penalty + excluded.penalty, net = net + excluded.net, wins = wins + excluded.wins,
            draws = draws + excluded.draws, deals = deals + excluded.deals
        """,
        [(*key, *figures) for key, figures in sums.items()],
    )
    if times < 0:
        connection.executemany(f"DELETE FROM standings WHERE {_STANDING} AND deals = 0", sums)


def _add_to_rivalries(connection: Connection, guild_id: int, entries: Sequence[Entry], times: int) -> None:
    sums = {
        (guild_id, one, other): (mine.penalty < theirs.penalty, mine.penalty > theirs.penalty)
        for (_, one, mine), (_, other, theirs) in permutations(entries, 2)
    }
    connection.executemany(
        """
        INSERT INTO rivalries (guild_id, user_id, rival_id, deals, ahead, behind) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (guild_id, user_id, rival_id) DO UPDATE SET
            deals = deals + excluded.deals, ahead = ahead + excluded.ahead, behind = behind + excluded.behind
        """,
        [(*key, times, times * ahead, times * behind) for key, (ahead, behind) in sums.items()],
    )
    if times < 0:
        delete = "DELETE FROM rivalries WHERE (guild_id, user_id, rival_id) = (?, ?, ?) AND deals = 0"
        connection.executemany(delete, sums)


def _add_to_careers(
    connection: Connection, terms: DealTerms, entries: Sequence[Entry]
) -> dict[int, tuple[int | None, int]]:
    """Returns each new rating and its change, by seat."""
    guild_id, select = (
        terms.guild_id,
        f"SELECT {_CAREER} FROM careers WHERE (guild_id, user_id) = (?, ?)",
    )
    before = [
        CareerSoFar(*connection.execute(select, [guild_id, e.user_id]).fetchone() or ()) for e in entries
    ]
    after = after_deal(before, [entry.result for entry in entries])
    ratings = {}
    for (seat, user_id, _result), (career, change) in zip(entries, after, strict=True):
        connection.execute(SAVE_CAREER, [guild_id, user_id, *career])
        for period in (ALL_TIME, terms.season):
            whose = [guild_id, terms.game, period, user_id]
            connection.execute(COPY_RATING, [career.rating, career.rated, *whose])
        if change is not None:
            ratings[seat] = career.rating, change
    return ratings
