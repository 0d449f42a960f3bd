"""The daily deal's boards, its winners, and the expert's line."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.render.leaderboard import win_count
from bot.render.names import distinct_names
from bot.storage.archive import FinishedDeal
from bot.storage.daily_boards import Board, Period, Place
from bot.storage.daily_deals import Daily
from bot.storage.records import Person, Seat
from bot.tables.daily.days import ONE_DAY
from bot.tables.games import GAMES
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.illustrated import Illustrated
from bot.ui.screens.parts import Component, Part, Screen, button, menu, row, screen, small

DAYS_OFFERED = 23  # With two months, they fill a menu.
_MEDALS = "🥇🥈🥉"


def points_text(net: int) -> str:
    return f"{net:+}".replace("-", "−") if net else "0"


def period_code(period: Period) -> str:
    return str(period.first) if period.is_one_day else str(period.first)[:7]


def read_day(code: str) -> date | None:
    try:
        day = date.fromisoformat(code)
    except ValueError:
        return None
    return day if date.min.year < day.year < date.max.year else None


def read_period(code: str) -> Period | None:
    if day := read_day(code):
        return Period(day, day)
    first = read_day(f"{code}-01")
    return Period.month_of(first) if first else None


def board_button(period: Period, table_id: int = 0) -> Component:
    """One that names a table is on its panel, which it leaves as it is."""
    return button(_("Boards"), Control(Action.DAILY_BOARD, table_id, period_code(period)))


def line_button(day: date) -> Component:
    return button(_("The expert's line"), Control(Action.DAILY_LINE, text=str(day)))


def board_screen(period: Period, board: Board, days: Sequence[date], over: Daily | None) -> Screen:
    """`days` are those that had a deal, from today back. `over` is the period's, if it may be seen."""
    names = _period_names(days)
    heading = f"### {_('Daily deal')} · {names.get(period, period_code(period))}"
    lines = _place_lines(period, [*board.rows, *filter(None, [board.own])], board.own)
    notes = [_("Net points: more is better")] if lines else []
    if over:
        notes.append(_("The expert made {points}").format(points=points_text(over.net)))
    parts: list[Part] = [
        heading + (f" · {board.page + 1}/{board.pages}" if board.pages > 1 else ""),
        "\n".join([*(lines or [_("Nobody has a result here.")]), *map(small, notes)]),
        menu(
            Control(Action.DAILY_BOARD),
            {period_code(each): name for each, name in names.items()},
            period_code(period),
        ),
    ]

    def turn(label: str, page: int) -> Component:
        control = Control(Action.DAILY_BOARD, text=period_code(period), page=page)
        return button(label, control, disabled=not 0 <= page < board.pages)

    if board.pages > 1:
        parts.append(row(turn("‹", board.page - 1), turn("›", board.page + 1)))
    back = button(_("Back"), Control(Action.DAILY))
    return screen(*parts, row(line_button(over.day), back) if over else row(back))


def winners_screen(daily: Daily, board: Board) -> Screen:
    best = [place for place in board.rows if place.place <= len(_MEDALS)]
    lines = [
        f"{_MEDALS[place.place - 1]} {name} **{points_text(place.net)}**"
        for place, name in zip(best, distinct_names([place.name for place in best]), strict=True)
    ]
    players = ngettext("{count} player", "{count} players", board.players)
    experts = _("the expert made {points}").format(points=points_text(daily.net))
    heading = "### " + _("Yesterday's daily deal")
    play = button(_("Today's deal"), Control(Action.DAILY), ButtonStyle.success)
    return screen(
        "\n".join([heading, *lines, small(f"{daily.day} · {players} · {experts}")]),
        row(play, line_button(daily.day)),
    )


def line_screen(daily: Daily, step: int) -> Illustrated:
    """With every hand face up, so only for a day that is over."""
    deal = replace(daily.line, results=GAMES[daily.line.game].replay(daily.line).outcome)
    seats = (Seat(Person(0, _("The expert"))), *[Seat(None)] * (len(deal.hands) - 1))
    finished = FinishedDeal(0, daily.guild_id, 0, 0, daily.ends_at, "expert", seats, deal)
    screens = screens_of(finished)
    last = screens.records.replay_steps(deal)
    step = max(0, min(step, last))
    progress = _("Step {step} of {steps}").format(step=step, steps=last)

    def go(label: str, to: int) -> Component:
        # The label keeps apart two buttons that lead to one step.
        control = Control(Action.DAILY_LINE, text=f"{daily.day}.{label}", step=to)
        return button(label, control, disabled=to == step)

    steps = [go("«", 0), go("‹", max(step - 1, 0)), go("›", min(step + 1, last)), go("»", last)]
    back = button(_("Back"), Control(Action.DAILY_BOARD, text=str(daily.day)))
    title = _("The expert's line")
    return Illustrated(
        [f"**{title}** · {progress}\n-# {daily.day} · {screens.rules_name(deal.rules)}"],
        screens.records.replay_scene(finished, step),
        [row(*steps, back)],
    )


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


def _place_lines(period: Period, places: list[Place], own: Place | None) -> list[str]:
    places = list(dict.fromkeys(places))
    lines = []
    for place, name in zip(places, distinct_names([place.name for place in places]), strict=True):
        mark = " 📍" if place == own else ""
        lines.append(f"**{place.place}. {name}{mark}** · **{points_text(place.net)}**")
        if not period.is_one_day:
            days = ngettext("{count} day", "{count} days", place.days)
            lines.append(small(f"{days} · {win_count(place.wins)}"))
    return lines
