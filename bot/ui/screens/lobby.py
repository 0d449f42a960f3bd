"""A table before its deal."""

from discord import ButtonStyle

from bot.locales import _
from bot.render.words import countdown
from bot.storage.records import Presence
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.fairness import hash_line
from bot.ui.screens.names import seat_names
from bot.ui.screens.options import option_menus
from bot.ui.screens.parts import Part, button, row


def lobby_parts(table: Table) -> list[Part]:
    join, leave = Control(Action.JOIN, table.id), Control(Action.LEAVE, table.id)
    small_print = [_("Closes {when} unless dealt.").format(when=countdown(table.deadline))]
    if table.game.by_invitation:
        controls = [row(button(_("Accept"), join, ButtonStyle.success), button(_("Decline"), leave))]
    else:
        small_print = [
            *screens_of(table).lobby_notes(table),
            _("Computers fill the open seats."),
            *small_print,
        ]
        deal = button(_("Deal"), Control(Action.DEAL, table.id), ButtonStyle.success)
        controls = [
            *option_menus(table),
            row(button(_("Join"), join, ButtonStyle.primary), button(_("Leave"), leave), deal),
        ]
    return [
        f"## {screens_of(table).title()}\n{lobby_seats_text(table)}",
        "\n".join(f"-# {line}" for line in small_print),
        *controls,
        hash_line(table),
    ]


def lobby_seats_text(table: Table) -> str:
    lines = []
    for seat, name in zip(table.seats, seat_names(table), strict=True):
        if seat.presence is Presence.RESERVED:
            lines.append(f"⏳ {name} · " + _("reserved"))
        else:
            lines.append(f"✅ **{name}**" + (" · " + _("host") if seat.person == table.host else ""))
    return "\n".join(lines + ["▫️ " + _("Open seat")] * (table.size - len(lines)))
