"""A table's one public message: the lobby, then the deal, then the result."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.names import safe_name
from bot.render.plain import plain_text
from bot.render.table import Score, recent_moves_text, result_text, seats_text, to_beat_text
from bot.render.words import countdown, duration, level_name
from bot.storage.records import Ending, Phase, Presence
from bot.tables.lobby import LEVELS
from bot.tables.table import Table
from bot.tables.timing import TURN_CHOICES
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import (
    FELT,
    GOLD,
    GREY,
    Part,
    Screen,
    box,
    button,
    divider,
    menu,
    my_hand_button,
    picture,
    play_again_button,
    row,
    screen,
    seat_names,
)
from engine.bigtwo.rules import SEATS


def has_picture(table: Table) -> bool:
    return table.scored or table.phase is Phase.PLAYING


def table_screen(table: Table, illustrated: bool) -> Screen:
    if table.phase is Phase.LOBBY:
        return screen(box(*_lobby(table)))
    if not has_picture(table):
        return screen(box(_heading() + closing_text(table), colour=GREY))
    # The first part says in words all that the picture shows.
    parts = result_parts(table) if table.scored else _deal(table)
    if illustrated:
        parts.insert(0, picture(" / ".join(map(str.strip, plain_text(str(parts[0])).splitlines()))))
    return screen(box(*parts, colour=GOLD if table.scored else FELT))


def result_parts(table: Table) -> list[Part]:
    assert table.game
    assert table.deal
    view = table.game.view()
    scores = [
        Score(name, table.game.view(seat).hand, result.penalty, result.total)
        for seat, (name, result) in enumerate(zip(seat_names(table), table.deal.results, strict=True))
    ]
    text = result_text(scores, view.history[-1], view.rules)
    if table.ending in (Ending.ENDED, Ending.ABANDONED):
        return [text, closing_text(table)]
    return [text, row(play_again_button())]


def closing_text(table: Table) -> str:
    by = safe_name(table.ended_by.name if table.ended_by else "")
    reasons: dict[Ending | None, str] = {
        Ending.ENDED: _("{name} closed the table.").format(name=by),
        Ending.VOIDED: _("{name}, a moderator, voided the deal. Nobody takes a penalty.").format(name=by),
        Ending.ABANDONED: _("Everyone left, so the table closed."),
        Ending.EXPIRED: _("Nobody dealt, so the lobby closed."),
    }
    reason = reasons.get(table.ending, _("This table has closed."))
    return f"{reason}\n-# " + _("`/bigtwo start` opens a new one.")


def clock_text(table: Table) -> str | None:
    """What the deal is waiting for, if that has a time."""
    if table.ending:
        return _("Computers are playing the deal out")
    if table.paused_until is not None:
        return "☕ " + _("The break ends {when}").format(when=countdown(table.paused_until))
    if table.timed and table.people_to_act:
        return "⏱️ " + _("Time runs out {when}").format(when=countdown(table.deadline))
    return None


def lobby_seats_text(table: Table) -> str:
    lines = []
    for seat, name in zip(table.seats, seat_names(table), strict=True):
        if seat.presence is Presence.RESERVED:
            lines.append(f"⏳ {name} · " + _("reserved"))
        else:
            lines.append(f"✅ **{name}**" + (" · " + _("host") if seat.person == table.host else ""))
    return "\n".join(lines + ["▫️ " + _("Open seat")] * (SEATS - len(lines)))


def _heading() -> str:
    return "## " + _("Big Two") + "\n"


def _lobby(table: Table) -> list[Part]:
    levels = {level: _("Computers: {level}").format(level=level_name(level)) for level in LEVELS}
    times = {str(seconds): _("Turn clock: {time}").format(time=duration(seconds)) for seconds in TURN_CHOICES}
    trackers = {"on": _("Card tracker: allowed"), "off": _("Card tracker: off")}
    small_print = [
        _("Classic rules. Computers fill the open seats."),
        _("Closes {when} unless dealt.").format(when=countdown(table.deadline)),
    ]
    return [
        _heading() + lobby_seats_text(table),
        "\n".join(f"-# {line}" for line in small_print),
        menu(Control(Action.LEVEL, table.id), levels, table.level),
        menu(Control(Action.TURN_TIME, table.id), times, str(table.turn_seconds)),
        menu(Control(Action.ALLOW_TRACKER, table.id), trackers, "on" if table.tracker else "off"),
        row(
            button(_("Join"), Control(Action.JOIN, table.id), ButtonStyle.primary),
            button(_("Leave"), Control(Action.LEAVE, table.id)),
            button(_("Deal"), Control(Action.DEAL, table.id), ButtonStyle.success),
        ),
    ]


def _deal(table: Table) -> list[Part]:
    assert table.game
    view, names = table.game.view(), seat_names(table)
    away = [number for number, seat in enumerate(table.seats) if seat.presence is Presence.AWAY]
    turn = _("It's {name}'s turn").format(name=names[view.turn])
    clock_line = [clock] if (clock := clock_text(table)) else []
    return [
        f"{to_beat_text(view, names)}\n{seats_text(view, names, away)}\n{turn}",
        divider(),
        "\n".join([*clock_line, recent_moves_text(view, names)]),
        row(my_hand_button()),
    ]
