"""The new public messages that a table sends, since an edit notifies nobody."""

from bot.locales import _
from bot.render.names import safe_name
from bot.storage.records import Ending, Phase
from bot.tables.table import Table
from bot.ui.games import screens_of
from bot.ui.screens.parts import Notice, Screen, my_hand_button, row, screen
from bot.ui.screens.public import clock_text, closing_text


def announcements(table: Table) -> dict[str, Notice]:
    """What the channel should have been told by now, by a key that is the same each time."""
    if table.ending is Ending.VOIDED:
        return {"void": Notice("🛑 " + closing_text(table))}
    if table.ended_by and table.phase is Phase.PLAYING:
        text = _("{name} ended the table. Computers play this deal out, and it is scored.")
        return {"end": Notice(text.format(name=safe_name(table.ended_by.name)))}
    return {} if table.ending else screens_of(table).announcements(table)


def notice_screen(table: Table, text: str) -> Screen:
    return screen(text, row(my_hand_button(table.id)))


def ping_text(table: Table, user_id: int | None) -> str:
    lines = [_("{mention}, it's your turn.").format(mention=f"<@{user_id}>"), clock_text(table)]
    return "\n-# ".join(filter(None, lines))
