"""How a deal or a table ended, in the words that the table and the panels share."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.names import SEAT_MARKS, display_width, safe_name
from bot.render.plain import plain_text
from bot.render.words import countdown
from bot.storage.records import Ending, Phase
from bot.tables.games import MAIN_GAME
from bot.tables.games.contract import RankedBy
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.actions.dealing import moved_text
from bot.ui.actions.opening import PlayAgain
from bot.ui.games.registry import screens_of
from bot.ui.screens.contracts import ModeScreens
from bot.ui.screens.match import match_verdict, progress_text
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import Component, button, small
from bot.ui.screens.waiting import waiting_text

_EARLIER_DEALS_SHOWN = 9
_WIDEST_LARGE_HEADING, _WIDEST_LINE = 19, 26  # Columns.


def heading(table: Table) -> str:
    verdict = _verdict(table)
    return f"## {verdict}" if _width(verdict) <= _WIDEST_LARGE_HEADING else f"### {verdict}"


def score_lines(table: Table, mode: ModeScreens) -> list[str]:
    """Best first; and small, if any would wrap on a phone."""
    names, screens = seat_names(table), screens_of(table)
    scores = {
        seat: mode.score_text(table, seat) or screens.score_text(table, seat) for seat in _best_first(table)
    }
    lines = [f"{SEAT_MARKS[seat]} {names[seat]} {score}" for seat, score in scores.items()]
    return lines if max(map(_width, lines)) <= _WIDEST_LINE else list(map(small, lines))


def own_lines(table: Table, user_id: int, score: str = "") -> list[str]:
    """For a panel, since chat may have covered the public result."""
    seat = table.require_seat(user_id)
    score = score or screens_of(table).score_text(table, seat)
    return [heading(table), _("You: {score}").format(score=score), small(_others_line(table, seat))]


def _others_line(table: Table, own_seat: int) -> str:
    """Best first, each with the figure that leads the public result."""
    names, seats = seat_names(table), [seat for seat in _best_first(table) if seat != own_seat]
    figures = [screens_of(table).figure(table, seat) for seat in range(len(names))]
    leading = matches.totals(table) if table.ends_match else figures
    return " · ".join(f"{names[seat]}\u00a0**{leading[seat]}**" for seat in seats)


def notes(table: Table, remark: str, mode: ModeScreens, *, pictured: bool) -> list[str]:
    """A phone has room for few, so some take the place of others."""
    screens = screens_of(table)
    waiting = waiting_text(table)
    key = mode.score_note() or (screens.score_note() if matches.is_decided(table) else "")
    how = [_("This deal is struck.")] if table.struck else screens.winning_text(table, pictured=pictured)
    lines = [*how, waiting or key]
    if remark:
        is_full = pictured and waiting and matches.is_match(table)
        lines = [*([] if is_full else how), f"**{remark}**", waiting or ""]
    if progress := mode.progress(table):
        return list(filter(None, [*lines, progress]))
    if table.ends_match:
        lines.insert(0, _last_deal_text(table))
    elif matches.is_between_deals(table) and table.anyone_ready:
        lines.append(_("Next deal {when}").format(when=countdown(table.deadline)))
    elif matches.is_match(table):
        lines.append(progress_text(table))
    if table.phase is Phase.CLOSED and table.ending is not Ending.REPLACED:
        lines.append(closing_text(table))
    return list(filter(None, lines))


def short_lines(table: Table) -> list[str]:
    """A line for this deal, after one for each of the last few that count at these seats."""
    names, screens = seat_names(table), screens_of(table)
    lines = []
    for points in filter(None, table.earlier_at_these_seats[-_EARLIER_DEALS_SHOWN:]):
        if table.game.ranked_by is RankedBy.PENALTY:
            lines.append(_short_line(names[points.index(min(points))], points))
        else:
            lines.append(_short_line(names[points.index(1)] if 1 in points else None, ()))
    lines.append(_short_line(_winner(table), [screens.figure(table, seat) for seat in range(len(names))]))
    return [*lines, _verdict(table)] if table.ends_match else lines


def _short_line(winner: str | None, figures: Sequence[int]) -> str:
    """The figures go by the seats' marks, since four names would not fit."""
    by_mark = [f"{mark}{figure}" for mark, figure in zip(SEAT_MARKS, figures, strict=False)]
    return " ".join([f"🏆 {winner}" if winner else _("A draw"), *by_mark])


def again_button(table: Table) -> Component:
    if matches.is_between_deals(table):
        return button(_("Next deal"), PlayAgain(table.id, from_nothing=False), "green")
    return button(_("Play again"), PlayAgain(table.id, from_nothing=table.game is MAIN_GAME), "green")


def closing_text(table: Table) -> str:
    by = safe_name(table.ended_by.name if table.ended_by else "")
    match table.ending:
        case Ending.ENDED if table.ended_by:
            return _("{name} closed the table.").format(name=by)
        case Ending.VOIDED if table.mode.has_host:
            return _("{name}, a moderator, voided the deal. Nobody takes a penalty.").format(name=by)
        case Ending.DECLINED:
            return screens_of(table).declined_text(by)
        case Ending.REPLACED if table.arrangements.moved_to:
            return moved_text(table.arrangements.moved_to)
        case Ending.REPLACED if table.arrangements.left_channel:
            name = safe_name(table.host.name if table.host else "")
            return _("{name}'s game went on in private, with `/bigtwo hand`.").format(name=name)
        case Ending.ABANDONED if table.scored and not matches.is_decided(table):
            return _("Everyone left, so the match is over.")
        case Ending.ABANDONED:
            return _("Everyone left, so the table closed.")
        case Ending.EXPIRED if table.deal:
            return _("The table sat idle, so it closed.")
        case Ending.EXPIRED:
            return _("Nobody dealt, so the lobby closed.")
    return _("This table has closed.")


def _width(markdown: str) -> int:
    return display_width(plain_text(markdown))


def _verdict(table: Table) -> str:
    if table.ends_match and (winners := matches.winners(table)):
        return match_verdict([seat_names(table)[seat] for seat in winners])
    winner = _winner(table)
    return "🏆 " + (_("{name} wins").format(name=winner) if winner else _("A draw"))


def _last_deal_text(table: Table) -> str:
    return _("{name} won the last deal").format(name=_winner(table))


def _winner(table: Table) -> str | None:
    assert table.deal
    return next((name for name, r in zip(seat_names(table), table.deal.results, strict=True) if r.won), None)


def _best_first(table: Table) -> list[int]:
    assert table.deal
    results = table.deal.results
    if table.ends_match:
        return sorted(range(len(results)), key=matches.totals(table).__getitem__)
    return sorted(range(len(results)), key=lambda seat: (not results[seat].won, results[seat].penalty))
