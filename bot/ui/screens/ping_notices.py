"""Pings, in words: in the table's channel, and by direct message."""

from bot.locales import _
from bot.render.words import countdown
from bot.storage.records import Presence
from bot.tables.table import Table
from bot.ui.actions.dealing import StartDeal
from bot.ui.actions.direct_pings import stop_button
from bot.ui.actions.playing import my_hand_button
from bot.ui.actions.seating import JoinNext, join_next_buttons
from bot.ui.screens.leaving import left_out_text
from bot.ui.screens.parts import Component, Notice, button, link_button
from bot.ui.screens.ping import About, Ping
from bot.ui.screens.result import closing_text


def ping_notice(table: Table, ping: Ping) -> Notice:
    text = _text(table, ping).format(mention=" ".join(f"<@{user_id}>" for user_id in ping.user_ids))
    if ping.about is About.CLOSING:
        return Notice(f"{text} {closing_text(table)}", ping.user_ids, stays=True)
    if ping.is_reminder and ping.until:
        text = f"⏰ {text} " + _("Time runs out {when}").format(when=countdown(ping.until))
    return Notice(text, ping.user_ids, _buttons(table, ping))


def direct_notice(table: Table, ping: Ping, link: str) -> Notice:
    """A button that was tapped there could show no hand."""
    notice = ping_notice(table, ping)
    buttons = [link_button(_("Go to the table"), link), stop_button()]
    return notice._replace(text=f"{notice.text}\n<#{table.channel_id}>", buttons=buttons)


def _text(table: Table, ping: Ping) -> str:
    if ping.about is About.SEAT_CHANGE and ping.user_ids[0] in table.left_out:
        return "{mention} " + left_out_text(table, ping.user_ids[0])
    return {
        About.MOVE: _("{mention}, it's your turn."),
        About.SEAT_CHANGE: _("{mention}, you have a seat."),
        About.RESERVED_SEAT: _("{mention}, a seat is kept for you at the next deal."),
        About.DEALING: _("{mention}, the table is waiting for you to deal."),
        About.RESULT: _("{mention}, the deal is over."),
        About.NEXT_DEAL: _("{mention}, the match is waiting for you."),
        About.VOTE: _("{mention}, the host asks for a vote."),
        About.THREAD: _("{mention}, your table is here now."),
        About.CLOSING: "{mention}",
    }[ping.about]


def _buttons(table: Table, ping: Ping) -> list[Component]:
    first, join = ping.user_ids[0], JoinNext(table.id)
    if ping.about is About.SEAT_CHANGE and first in table.left_out:
        return join_next_buttons(table)
    if ping.about is About.SEAT_CHANGE and table.presence_of(first) in (Presence.RESERVED, None):
        return [button(_("Join"), join, "green")]
    if ping.about is About.RESERVED_SEAT:
        return [
            button(_("Join") if first in table.arrangements.newcomers else _("Play again"), join, "green")
        ]
    if ping.about is About.DEALING:
        return [button(_("Deal"), StartDeal(table.id), "green")]
    return [my_hand_button(table.id)]
