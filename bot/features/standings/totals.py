"""The running totals. Each deal adds to them as it is scored, and they can be rebuilt."""

from itertools import permutations
from sqlite3 import Connection

from bot.features.standings.progress import Progress, result_writes
from bot.features.standings.scored import ScoredDeal, scored_deals, with_par
from bot.storage.archive import deals_finished, servers_with_deals
from bot.storage.records import ALL_TIME

TOTALS = ("standings", "rating_sheets", "careers", "rivalries")

_SUMS = ("deals", "wins", "draws", "penalty", "net", "rated", "rated_penalty", "rated_net")
_ADD_TO_STANDING = f"""
    INSERT INTO standings (guild_id, game, season, user_id, {", ".join(_SUMS)})
    VALUES (?, ?, ?, ?{", ?" * len(_SUMS)})
    ON CONFLICT (guild_id, game, season, user_id) DO UPDATE SET
        {", ".join(f"{name} = {name} + excluded.{name}" for name in _SUMS)}
"""


def count_deal(connection: Connection, stored: ScoredDeal) -> ScoredDeal:
    """Add it to the totals. Returns it with its par, and with where it leaves each person."""
    deal, progress = with_par(connection, stored), Progress.before(connection, stored)
    results = progress.count(deal)
    if not deal.struck:
        add_to_sums(connection, deal, 1)
    for statement, values in (*result_writes(stored, results), *progress.saving()):
        connection.execute(statement, values)
    return deal._replace(results=results)


def add_to_sums(connection: Connection, deal: ScoredDeal, times: int) -> None:
    """To the totals that don't depend on the order of the deals. A `times` of -1 takes the deal out."""
    _add_to_standings(connection, deal, times)
    if deal.is_big_two:
        _add_to_rivalries(connection, deal, times)


def rebuild(connection: Connection) -> int:
    """Count every finished deal afresh, in the order in which they finished. Returns how many."""
    for table in (*TOTALS, "recounts"):
        connection.execute(f"DELETE FROM {table}")
    deals = 0
    for guild_id in servers_with_deals(connection):
        for deal in scored_deals(connection, guild_id, 1, deals_finished(connection, guild_id)):
            count_deal(connection, deal)
            deals += not deal.struck
    return deals


def _add_to_standings(connection: Connection, deal: ScoredDeal, times: int) -> None:
    sums: dict[tuple[int, str, int, int], list[int]] = {}
    for seat, user_id in deal.people.items():
        result, net = deal.results[seat], deal.net[seat]
        rated = (1, result.penalty, net) if deal.competitive else (0, 0, 0)
        figures = [times * figure for figure in (1, result.won, result.drew, result.penalty, net, *rated)]
        sums |= {(deal.guild_id, deal.game, period, user_id): figures for period in (ALL_TIME, deal.season)}
    connection.executemany(_ADD_TO_STANDING, [(*key, *figures) for key, figures in sums.items()])
    if times < 0:
        delete = "DELETE FROM standings WHERE (guild_id, game, season, user_id, deals) = (?, ?, ?, ?, 0)"
        connection.executemany(delete, sums)


def _add_to_rivalries(connection: Connection, deal: ScoredDeal, times: int) -> None:
    penalties = {user_id: deal.results[seat].penalty for seat, user_id in deal.people.items()}
    sums = {
        (deal.guild_id, one, other): (mine < theirs, mine > theirs)
        for (one, mine), (other, theirs) in permutations(penalties.items(), 2)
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
