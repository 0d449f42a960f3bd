"""A table's one public message: the lobby, then the deal, then the result, and at last a line."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.plain import plain_text
from bot.render.words import countdown
from bot.storage.records import Phase
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.actions.playing import my_hand_button
from bot.ui.actions.seating import join_next_buttons
from bot.ui.additions import Additions, deal_buttons
from bot.ui.games.registry import screens_of
from bot.ui.pages.details import details_button
from bot.ui.screens import result
from bot.ui.screens.contracts import Form, ModeScreens
from bot.ui.screens.lobby import lobby_parts
from bot.ui.screens.match import progress_text
from bot.ui.screens.parts import GOLD, Part, Screen, box, download, picture, row, screen, small
from bot.ui.screens.waiting import waiting_text

_LONGEST_ALT_TEXT = 1000


def table_screen(
    table: Table, form: Form, mode: ModeScreens, additions: Sequence[Additions], *, newest: bool = True
) -> Screen:
    """A deal's buttons go below its box, where a phone has room for three in a row."""
    if table.phase is Phase.LOBBY:
        return screen(box(*lobby_parts(table)))
    if table.phase is Phase.PLAYING:
        more = [*join_next_buttons(table), *mode.public_buttons(table)]
        buttons = row(my_hand_button(table.id), details_button(table.id), *more)
        return screen(box(*_under_way(table, form, mode)), buttons)
    if not table.scored:
        return screen(small(result.closing_text(table)))
    if form is Form.SHRUNK:
        return screen("\n".join(map(small, result.short_lines(table))))
    return screen(
        box(*_result(table, form, mode, additions), colour=GOLD),
        *_result_buttons(table, mode, additions, newest),
    )


def _under_way(table: Table, form: Form, mode: ModeScreens) -> list[Part]:
    text = screens_of(table).table_text(table)
    notes = filter(None, [_clock_text(table, mode), waiting_text(table)])
    parts: list[Part] = [_picture(text)] if form is Form.ILLUSTRATED else []
    return [*parts, "\n".join([text, *map(small, notes)])]


def _result(table: Table, form: Form, mode: ModeScreens, additions: Sequence[Additions]) -> list[Part]:
    remark = next(filter(None, (each.result_note(table) for each in additions)), "")
    screens, parts = screens_of(table), list[Part]([result.heading(table)])
    if form is Form.ILLUSTRATED:
        parts.append(_picture(screens.details_text(table)))
    notes = result.notes(table, remark, mode, pictured=form is Form.ILLUSTRATED)
    parts.append("\n".join([*result.score_lines(table, mode), *map(small, notes)]))
    if form is Form.ILLUSTRATED:
        parts += map(download, screens.files(table))
    return parts


def _result_buttons(
    table: Table, mode: ModeScreens, additions: Sequence[Additions], newest: bool
) -> list[Part]:
    if not table.mode.has_host:
        return [row(*mode.public_buttons(table))] if newest else []
    if table.phase is Phase.RESULT:
        return [row(result.again_button(table), details_button(table.id), *join_next_buttons(table))]
    added = deal_buttons(additions, table.game_name, table.id)
    return [row(details_button(table.id), *added)] if newest else []


def _clock_text(table: Table, mode: ModeScreens) -> str | None:
    """What the deal is waiting for, if that has a time; and how far any match has got."""
    if table.ending:
        return _("Computers are playing the deal out")
    if table.paused_until is not None:
        return "☕ " + _("The break ends {when}").format(when=countdown(table.paused_until))
    when = countdown(table.deadline) if table.timed and table.people_to_act else None
    if progress := progress_text(table) if matches.is_match(table) else mode.progress(table):
        return " · ".join(filter(None, [progress, when and f"⏱️ {when}"]))
    return when and _("Time runs out {when}").format(when=when)


def _picture(in_words: str) -> Part:
    lines = map(str.strip, plain_text(in_words).splitlines())
    return picture(" / ".join(lines)[:_LONGEST_ALT_TEXT])
