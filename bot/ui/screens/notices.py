"""The new public messages that a table sends, since an edit notifies nobody."""

from bot.locales import _
from bot.render.names import safe_name
from bot.render.table import last_card_text
from bot.storage.records import Ending, Phase
from bot.tables.table import Table
from bot.ui.screens.parts import Screen, my_hand_button, row, screen, seat_names
from bot.ui.screens.public import clock_text, closing_text


def announcements(table: Table) -> dict[str, str]:
    """What the channel should have been told by now, by a key that is the same each time."""
    if table.ending is Ending.VOIDED:
        return {"void": "🛑 " + closing_text(table)}
    if table.phase is not Phase.PLAYING or table.game is None:
        return {}
    if table.ended_by:
        text = _("{name} ended the table. Computers play this deal out, and it is scored.")
        return {"end": text.format(name=safe_name(table.ended_by.name))}
    if table.ending:
        return {}
    last_cards = [seat for seat, count in enumerate(table.game.view().counts) if count == 1]
    return {f"last{seat}": last_card_text(seat_names(table)[seat]) for seat in last_cards}


def notice_screen(text: str) -> Screen:
    return screen(text, row(my_hand_button()))


def ping_text(table: Table, user_id: int) -> str:
    lines = [_("{mention}, it's your turn.").format(mention=f"<@{user_id}>"), clock_text(table)]
    return "\n-# ".join(filter(None, lines))
