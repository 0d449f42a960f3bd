"""A table before its deal."""

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.render.bigtwo.switches import differences_text
from bot.render.words import countdown, duration, level_name
from bot.storage.records import Presence
from bot.tables.games.bigtwo import decode_rules
from bot.tables.steps.lobby import LEVELS
from bot.tables.steps.matches import GOALS
from bot.tables.steps.timing import TURN_CHOICES
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.screens.fairness import hash_line
from bot.ui.screens.match import goal_name
from bot.ui.screens.parts import Component, Part, button, heading, menu, row, seat_names
from engine.bigtwo.rules import SEAT_COUNTS


def lobby_parts(table: Table) -> list[Part]:
    join, leave = Control(Action.JOIN, table.id), Control(Action.LEAVE, table.id)
    small_print = [_("Closes {when} unless dealt.").format(when=countdown(table.deadline))]
    if table.is_duel:
        controls = [row(button(_("Accept"), join, ButtonStyle.success), button(_("Decline"), leave))]
    else:
        small_print = [
            *differences_text(decode_rules(table.rules)),
            _("Computers fill the open seats."),
            *small_print,
        ]
        deal = button(_("Deal"), Control(Action.DEAL, table.id), ButtonStyle.success)
        controls = [
            *_menus(table),
            row(button(_("Join"), join, ButtonStyle.primary), button(_("Leave"), leave), deal),
        ]
    return [
        f"{heading(table)}\n{lobby_seats_text(table)}",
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


def _menus(table: Table) -> list[Component]:
    def option(name: str, labels: dict[str, str], chosen: object) -> Component:
        return menu(Control(Action.OPTION, table.id, text=name), labels, str(chosen))

    return [
        option(
            "size", {str(n): ngettext("{count} seat", "{count} seats", n) for n in SEAT_COUNTS}, table.size
        ),
        option(
            "level", {n: _("Computers: {level}").format(level=level_name(n)) for n in LEVELS}, table.level
        ),
        option("goal", {goal: goal_name(goal) for goal in GOALS}, table.goal),
        option(
            "turn",
            {str(n): _("Turn clock: {time}").format(time=duration(n)) for n in TURN_CHOICES},
            table.turn_seconds,
        ),
        option(
            "tracker",
            {"on": _("Card tracker: allowed"), "off": _("Card tracker: off")},
            "on" if table.tracker else "off",
        ),
        option(
            "hints",
            {"off": _("Hints: only if alone"), "on": _("Hints: allowed")},
            "on" if table.hints else "off",
        ),
    ]
