"""The daily deal's boards, and the expert's line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from bot.features.daily.board_store import Board, Placing
from bot.features.daily.days import ONE_DAY, Period
from bot.features.daily.deal_store import Daily
from bot.features.daily.words import STOOD_IN, month_note, stood_in_mark, stood_in_note
from bot.locales import _, ngettext
from bot.render.figures import signed, win_count
from bot.render.names import distinct_names
from bot.storage.archive import FinishedDeal
from bot.storage.records import Person, Seat
from bot.tables.games import GAMES
from bot.ui.controls import Control
from bot.ui.games.registry import screens_of
from bot.ui.handlers import ButtonMenu
from bot.ui.screens.illustrated import Illustrated, ToStep, step_parts
from bot.ui.screens.parts import Component, Part, menu, page_buttons, row, small

DAYS_OFFERED = 23  # With two months, they fill a menu.
ToBoard = Callable[[Period, int], Control]  # The button for a page of that period's board.


def board_parts(
    period: Period, board: Board, days: Sequence[date], over: Daily | None, to_board: ToBoard
) -> list[Part]:
    """`days` are those that had a deal, from today back. `over` is the period's, if it may be seen."""
    names = _period_names(days)
    dated = str(period.first) if period.is_one_day else f"{period.first:%Y-%m}"
    heading = "### " + _("Daily deal") + f" · {names.get(period, dated)}"
    places = [*board.rows, *filter(None, [board.own])]
    lines = _place_lines(period, places, board.own)
    key = _("Net points: more is better") if period.is_one_day else month_note()
    notes = [key] if lines else []
    if any(place.stood_in for place in places):
        notes.append(stood_in_note())
    if over:
        notes.append(_("The expert made {points}").format(points=signed(over.net)))
    heading += f" · {board.page + 1}/{board.pages}" if board.pages > 1 else ""
    body = "\n".join([*(lines or [_("Nobody has a result here.")]), *map(small, notes)])
    periods = {to_board(each, 0).custom_id: name for each, name in names.items()}
    parts: list[Part] = [heading, body, menu(ButtonMenu("days"), periods, to_board(period, 0).custom_id)]
    turns = page_buttons(board.page, board.pages, partial(to_board, period))
    return [*parts, row(*turns)] if turns else parts


def line_screen(daily: Daily, step: int, to_step: ToStep, back: Component) -> Illustrated:
    """With every hand face up, so only for a day that is over."""
    deal = replace(daily.line, results=GAMES[daily.line.game].replay(daily.line).outcome)
    seats = (Seat(Person(0, _("The expert"))), *[Seat(None)] * (len(deal.hands) - 1))
    finished = FinishedDeal(0, daily.guild_id, 0, 0, daily.ends_at, "expert", seats, deal)
    screens = screens_of(finished)
    last = screens.records.replay_steps(deal)
    step = max(0, min(step, last))
    progress, arrows = step_parts(step, last, to_step)
    title = _("The expert's line")
    heading = f"**{title}** · {progress}\n-# {daily.day} · {screens.rules_name(deal.rules)}"
    return Illustrated([heading], screens.records.replay_scene(finished, step), [row(*arrows, back)])


def _period_names(days: Sequence[date]) -> dict[Period, str]:
    today, *earlier = days
    month = Period.month_of(today)
    names = {
        Period(today, today): _("Today"),
        month: _("This month"),
        Period.month_of(month.first - ONE_DAY): _("Last month"),
    }
    return names | {
        Period(day, day): _("Yesterday") if day + ONE_DAY == today else str(day) for day in earlier
    }


def _place_lines(period: Period, places: list[Placing], own: Placing | None) -> list[str]:
    places = list(dict.fromkeys(places))
    lines = []
    for place, name in zip(places, distinct_names([place.name for place in places]), strict=True):
        mark = " 📍" if place == own else ""
        line = f"**{place.place}. {name}{mark}** · **{signed(place.points)}**"
        if period.is_one_day:
            lines.append(line + stood_in_mark(place.stood_in))
        else:
            days = ngettext("{count} day", "{count} days", place.days)
            stood_in = f" · {STOOD_IN} {place.stood_in}" if place.stood_in else ""
            lines += [line, small(f"{days} · {win_count(place.wins)}{stood_in}")]
    return lines
