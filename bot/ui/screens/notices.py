"""The new public messages that a table sends, since an edit notifies nobody."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.locales import _
from bot.render.bigtwo.table import last_card_text
from bot.render.names import safe_name
from bot.storage.records import Ending, Phase
from bot.tables.table import Table
from bot.ui.screens.parts import Screen, my_hand_button, row, screen, seat_names
from bot.ui.screens.public import clock_text, closing_text
from engine import View


class Notice(NamedTuple):
    text: str
    ping: int | None = None


def announcements(table: Table) -> dict[str, Notice]:
    """What the channel should have been told by now, by a key that is the same each time."""
    if table.ending is Ending.VOIDED:
        return {"void": Notice("🛑 " + closing_text(table))}
    if table.phase is Phase.LOBBY and table.is_duel:
        [challenged] = [seat.user_id for seat in table.seats if not seat.attended]
        text = _("{mention}, you are challenged to a duel.").format(mention=f"<@{challenged}>")
        return {"duel": Notice(text, challenged)}
    if table.phase is not Phase.PLAYING:
        return {}
    if table.ended_by:
        text = _("{name} ended the table. Computers play this deal out, and it is scored.")
        return {"end": Notice(text.format(name=safe_name(table.ended_by.name)))}
    if table.ending or table.is_duel:
        return {}
    last_cards = [seat for seat, count in enumerate(table.view(View).counts) if count == 1]
    return {f"last{seat}": Notice(last_card_text(seat_names(table)[seat])) for seat in last_cards}


def notice_screen(text: str) -> Screen:
    return screen(text, row(my_hand_button()))


def ping_text(table: Table, user_ids: Sequence[int]) -> str:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    lines = [_("{mention}, it's your turn.").format(mention=mentions), clock_text(table)]
    return "\n-# ".join(filter(None, lines))
