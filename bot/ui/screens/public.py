"""A table's one public message: the lobby, then the deal, then the result."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.bigtwo.table import Score, recent_moves_text, result_text, seats_text, to_beat_text
from bot.render.names import safe_name
from bot.render.plain import plain_text
from bot.render.words import countdown
from bot.storage.records import Ending, Phase
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.screens import duel
from bot.ui.screens.fairness import hash_line, seed_lines
from bot.ui.screens.lobby import lobby_parts
from bot.ui.screens.match import progress_text, sheet_text
from bot.ui.screens.parts import (
    FELT,
    GOLD,
    GREY,
    RECORD_FILE,
    Part,
    Screen,
    box,
    button,
    divider,
    download,
    heading,
    my_hand_button,
    picture,
    review_button,
    row,
    screen,
    seat_names,
)
from engine import View


def has_picture(table: Table) -> bool:
    return table.scored or table.phase is Phase.PLAYING


def table_screen(table: Table, illustrated: bool) -> Screen:
    if table.phase is Phase.LOBBY:
        return screen(box(*lobby_parts(table)))
    if not has_picture(table):
        return screen(box(f"{heading(table)}\n{closing_text(table)}", colour=GREY))
    # The first part says in words all that the picture shows.
    parts = [*result_parts(table), seed_lines(table)] if table.scored else _under_way(table)
    if illustrated:
        parts.insert(0, picture(" / ".join(map(str.strip, plain_text(str(parts[0])).splitlines()))))
        if table.is_duel and table.scored:
            parts.append(download(RECORD_FILE))
    return screen(box(*parts, colour=GOLD if table.scored else FELT))


def result_parts(table: Table) -> list[Part]:
    parts: list[Part] = [duel.state_text(table) if table.is_duel else _big_two_result(table)]
    if table.goal != matches.ONE_DEAL:
        parts.append(sheet_text(table))
    review = [] if table.is_duel else [review_button(table.id)]
    if not table.may_play_again:
        return [*parts, closing_text(table), *map(row, review)]
    label = _("Play again") if matches.is_decided(table) else _("Next deal")
    again = Control(Action.AGAIN, text=table.game_name)
    return [*parts, row(button(label, again, ButtonStyle.success), *review)]


def closing_text(table: Table) -> str:
    by = safe_name(table.ended_by.name if table.ended_by else "")
    reasons: dict[Ending | None, str] = {
        Ending.ENDED: _("{name} closed the table.").format(name=by),
        Ending.VOIDED: _("{name}, a moderator, voided the deal. Nobody takes a penalty.").format(name=by),
        Ending.DECLINED: _("{name} called the duel off.").format(name=by),
        Ending.ABANDONED: _("Everyone left, so the table closed."),
        Ending.EXPIRED: _("The table sat idle, so it closed.")
        if table.deal
        else _("Nobody dealt, so the lobby closed."),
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


def _under_way(table: Table) -> list[Part]:
    if table.is_duel:
        state, details = duel.state_text(table), duel.open_text(table)
    else:
        state, details = _big_two_state(table), recent_moves_text(table.view(View), seat_names(table))
    progress = f"-# {progress_text(table)}" if table.goal != matches.ONE_DEAL else None
    below = "\n".join(filter(None, [clock_text(table), details, progress]))
    middle: list[Part] = [divider(), below] if below else []
    return [state, *middle, row(my_hand_button()), hash_line(table)]


def _big_two_state(table: Table) -> str:
    view, names = table.view(View), seat_names(table)
    turn = _("It's {name}'s turn").format(name=names[view.turn])
    return f"{to_beat_text(view, names)}\n{seats_text(view, names, table.away)}\n{turn}"


def _big_two_result(table: Table) -> str:
    assert table.deal
    scores = [
        Score(name, table.view(View, n).hand, r.penalty, r.total, r.rating, r.rating_change, seat.hinted)
        for n, (name, seat, r) in enumerate(
            zip(seat_names(table), table.seats, table.deal.results, strict=True)
        )
    ]
    return result_text(scores, table.view(View).history[-1])
