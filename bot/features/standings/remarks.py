"""The one remarkable thing about a deal, if there is any. It is found as the deal is scored."""

from collections.abc import Iterator
from enum import StrEnum, auto
from sqlite3 import Connection

from bot.features.standings.board_store import MAY_BE_LISTED, deciding_ranking, is_unsettled, top_places
from bot.features.standings.record_store import Best, record_of
from bot.features.standings.scored import ScoredDeal
from bot.locales import _
from bot.render.figures import signed
from bot.storage.records import ALL_TIME, net_points
from bot.tables.table import Table
from bot.ui.screens.names import seat_names

_DEALS_BEFORE_RECORDS = 20  # Until then nearly any win would be one.
_LONG_ODDS = 50  # To one, against a streak.
_HUGE_WIN, _POOR_CARDS = 4, -0.6  # In spreads.


class Remark(StrEnum):
    """Or else a `Best`, for a new record. The values are stored, with any count after a space."""

    SWEEP = auto()
    NEW_LEADER = auto()
    HUGE_WIN = auto()
    POOR_CARDS = auto()
    STREAK = auto()


def leaders(connection: Connection, deal: ScoredDeal) -> list[int]:
    """The season's, if this deal could change them."""
    if not (deal.is_big_two and deal.competitive) or is_unsettled(connection, deal.guild_id, deal.season):
        return []
    ranking = deciding_ranking(connection, deal.guild_id, deal.game)
    return [standing.user_id for standing in top_places(connection, deal.guild_id, ranking, 1)]


def note_remark(connection: Connection, deal: ScoredDeal, leaders_before: list[int]) -> None:
    """Once the deal has been counted."""
    if deal.is_big_two and (found := next(_remarks(connection, deal, leaders_before), None)):
        seat, remark = found
        update = "UPDATE results SET remark = ? WHERE table_id = ? AND seat = ?"
        connection.execute(update, [remark, deal.table_id, seat])


def remark_text(table: Table) -> str:
    results = table.deal.results if table.deal else ()
    for seat, result in enumerate(results):
        if result.remark:
            kind, _space, count = result.remark.partition(" ")
            points = signed(net_points([each.penalty for each in results])[seat])
            return _wordings().get(kind, "").format(name=seat_names(table)[seat], count=count, points=points)
    return ""


def _wordings() -> dict[str, str]:
    """The heading above has named the winner."""
    return {
        Best.BIGGEST_WIN: "📜 " + _("Record: the biggest win, {points}"),
        Best.WORST_CARDS: "📜 " + _("Record: the worst cards to win"),
        Best.LONGEST_RUN: "📜 " + _("Record: {count} wins in a row"),
        Remark.SWEEP: "🧹 " + _("A sweep: nobody else played"),
        Remark.NEW_LEADER: "👑 " + _("New leader: {name}"),
        Remark.HUGE_WIN: "💥 " + _("A huge win: {points}"),
        Remark.POOR_CARDS: "🪄 " + _("A win from the worst cards"),
        Remark.STREAK: "🔥 " + _("{count} wins in a row"),
    }


def _remarks(
    connection: Connection, deal: ScoredDeal, leaders_before: list[int]
) -> Iterator[tuple[int, str]]:
    """With their seats, the most remarkable first."""
    winner = next((seat for seat, result in enumerate(deal.results) if result.won), None)
    if winner is None:
        return
    yield from ((winner, remark) for remark in _new_records(connection, deal, deal.user_ids[winner]))
    if all(result.won or result.caught for result in deal.results):
        yield winner, Remark.SWEEP
    now = leaders(connection, deal) if leaders_before else []
    if len(now) == 1 and now[0] not in leaders_before and now[0] in deal.user_ids:
        yield deal.user_ids.index(now[0]), Remark.NEW_LEADER
    if deal.net[winner] >= _HUGE_WIN * deal.spread:
        yield winner, Remark.HUGE_WIN
    if deal.pars[winner] == min(deal.pars) <= _POOR_CARDS * deal.spread:
        yield winner, Remark.POOR_CARDS
    select = "SELECT winning FROM careers WHERE (guild_id, user_id) = (?, ?)"
    for (winning,) in connection.execute(select, [deal.guild_id, deal.user_ids[winner]]).fetchall():
        if len(deal.results) ** (winning - 1) >= _LONG_ODDS:
            yield winner, f"{Remark.STREAK} {winning}"


def _new_records(connection: Connection, deal: ScoredDeal, user_id: int | None) -> Iterator[str]:
    if not deal.competitive or is_unsettled(connection, deal.guild_id, ALL_TIME):
        return
    for best in Best:
        own_best = (
            f"SELECT 1 FROM careers WHERE (guild_id, user_id, {best}_in) = (?, ?, ?) AND {MAY_BE_LISTED}"
        )
        if connection.execute(own_best, [deal.guild_id, user_id, deal.number]).fetchone():
            record = record_of(connection, deal.guild_id, best)
            if record and record.holders[0].deal == deal.number and _has_a_past(connection, deal.guild_id):
                yield f"{best} {record.figure}"


def _has_a_past(connection: Connection, guild_id: int) -> bool:
    select = "SELECT 1 FROM deals WHERE guild_id = ? AND number NOT NULL AND competitive AND NOT struck"
    return bool(connection.execute(f"{select} LIMIT 1 OFFSET {_DEALS_BEFORE_RECORDS}", [guild_id]).fetchone())
