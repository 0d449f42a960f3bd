"""The new public messages that a table sends, since an edit notifies nobody."""

from bot.locales import _
from bot.render.names import safe_name
from bot.storage.records import Ending, Phase
from bot.tables.table import Table
from bot.ui.games import screens_of
from bot.ui.screens.parts import Notice, my_hand_button
from bot.ui.screens.result import closing_text


def announcements(table: Table) -> dict[str, Notice]:
    """What the channel should be showing now, by a key that is the same each time."""
    if table.ending is Ending.VOIDED:
        return {"void": Notice("🛑 " + closing_text(table), stays=True)}
    if table.ended_by and table.phase is Phase.PLAYING:
        text = _("{name} ended the table. Computers play this deal out, and it is scored.")
        return {"end": Notice(text.format(name=safe_name(table.ended_by.name)), stays=True)}
    return {} if table.ending else screens_of(table).announcements(table)


def turn_ping(table: Table, seat: int) -> Notice:
    user_id = table.seats[seat].user_id
    text = _("{mention}, it's your turn.").format(mention=f"<@{user_id}>")
    return Notice(text, ping=user_id, button=my_hand_button(table.id))
