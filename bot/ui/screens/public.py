"""A table's one public message: the lobby, then the deal, then the result."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.names import safe_name
from bot.render.plain import plain_text
from bot.render.words import countdown
from bot.storage.records import Ending, Phase
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.fairness import hash_line, seed_lines
from bot.ui.screens.lobby import lobby_parts
from bot.ui.screens.match import progress_text, sheet_text
from bot.ui.screens.parts import (
    FELT,
    GOLD,
    GREY,
    Part,
    Screen,
    box,
    button,
    divider,
    download,
    my_hand_button,
    picture,
    row,
    screen,
)


def has_picture(table: Table) -> bool:
    return screens_of(table).illustrated and _shows_a_deal(table)


def _shows_a_deal(table: Table) -> bool:
    return table.scored or table.phase is Phase.PLAYING


def table_screen(table: Table, illustrated: bool) -> Screen:
    if table.phase is Phase.LOBBY:
        return screen(box(*lobby_parts(table)))
    if not _shows_a_deal(table):
        return screen(box(f"## {screens_of(table).title()}\n{closing_text(table)}", colour=GREY))
    # The first part says in words all that the picture shows.
    parts = [*result_parts(table), seed_lines(table)] if table.scored else _under_way(table)
    if illustrated:
        parts.insert(0, picture(" / ".join(map(str.strip, plain_text(str(parts[0])).splitlines()))))
        parts += map(download, screens_of(table).files(table))
    return screen(box(*parts, colour=GOLD if table.scored else FELT))


def result_parts(table: Table) -> list[Part]:
    parts: list[Part] = [screens_of(table).result_text(table)]
    if matches.is_match(table):
        parts.append(sheet_text(table))
    review = screens_of(table).player_buttons(table.id)
    if not table.may_play_again:
        return [*parts, closing_text(table), *map(row, review)]
    label = _("Play again") if matches.is_decided(table) else _("Next deal")
    again = Control(Action.AGAIN, table.id, table.game_name)
    return [*parts, row(button(label, again, ButtonStyle.success), *review)]


def closing_text(table: Table) -> str:
    by = safe_name(table.ended_by.name if table.ended_by else "")
    reasons: dict[Ending | None, str] = {
        Ending.ENDED: _("{name} closed the table.").format(name=by),
        Ending.VOIDED: _("{name}, a moderator, voided the deal. Nobody takes a penalty.").format(name=by),
        Ending.DECLINED: screens_of(table).declined_text(by),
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
    state, details = screens_of(table).table_text(table), screens_of(table).table_details(table)
    progress = f"-# {progress_text(table)}" if matches.is_match(table) else None
    below = "\n".join(filter(None, [clock_text(table), details, progress]))
    middle: list[Part] = [divider(), below] if below else []
    return [state, *middle, row(my_hand_button(table.id)), hash_line(table)]
