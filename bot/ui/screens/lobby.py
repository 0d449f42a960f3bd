"""A table before its deal."""

from bot.locales import _, ngettext
from bot.runtime.clock import HOUR, MINUTE
from bot.storage.records import Presence
from bot.tables.options import GOAL
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.actions.dealing import StartDeal
from bot.ui.actions.options import options_button
from bot.ui.actions.seating import Join, Leave, RefuseChallenges
from bot.ui.games.registry import screens_of
from bot.ui.pages.details import details_button
from bot.ui.pages.guides import RulesPage
from bot.ui.screens.match import short_goal_name
from bot.ui.screens.names import seat_names
from bot.ui.screens.parts import Part, button, row, small
from bot.ui.screens.waiting import waiting_text

_SEATS_IN_FULL_SIZE = 2  # More are small, or the lobby would take over half a phone.


def lobby_parts(table: Table) -> list[Part]:
    screens = screens_of(table)
    join, leave = Join(table.id), Leave(table.id)
    how_to_play = button(_("How to play"), RulesPage(about=table.id))
    aim = small(screens.aim())
    lines = [f"**{screens.title()}**", aim, *_seat_lines(table)]
    if table.game.by_invitation:
        return [
            "\n".join(lines),
            row(button(_("Accept"), join, "green"), button(_("Decline"), leave)),
            row(button(_("Refuse all challenges"), RefuseChallenges(table.id))),
            row(details_button(table.id), how_to_play),
        ]
    if open_seats := table.size - len(table.seats):
        fill = ngettext("A computer takes the open seat", "Computers take the {count} open seats", open_seats)
        lines.append(small(fill))
    elif waiting := waiting_text(table):
        lines.remove(aim)  # A phone has room for only one of them.
        lines.append(small(waiting))
    lines.append(small(_settings(table)))
    deal = button(_("Deal"), StartDeal(table.id), "green")
    seating = row(button(_("Join"), join, "blue"), deal, button(_("Leave"), leave))
    return ["\n".join(lines), seating, row(options_button(table.id), how_to_play)]


def _seat_lines(table: Table) -> list[str]:
    lines = []
    for number, (seat, name) in enumerate(zip(table.seats, seat_names(table), strict=True)):
        parts = [f"⏳ {name}" if seat.presence is Presence.RESERVED else f"✅ **{name}**"]
        if seat.person == table.host:
            parts.append(_("host"))
        elif seat.presence is Presence.RESERVED:
            parts.append(_("reserved"))
        elif table.earlier:
            parts.append(_("so far {points}").format(points=matches.totals(table)[number]))
        lines.append(" · ".join(parts))
    return lines if len(lines) <= _SEATS_IN_FULL_SIZE else list(map(small, lines))


def _settings(table: Table) -> str:
    if table.rules_outdated:
        return "⚠️ " + _("The server's rules have changed")
    if table.arrangements.turn_outdated:
        return "⚠️ " + _("The server's turn time has changed")
    rules = screens_of(table).rules_name(table.rules)
    return " · ".join([rules, short_goal_name(GOAL.of(table)), turn_text(table.turn_seconds)])


def turn_text(seconds: int) -> str:
    if seconds >= HOUR:
        return _("{count} h a turn").format(count=seconds // HOUR)
    if seconds > MINUTE:
        return _("{count} min a turn").format(count=seconds // MINUTE)
    return _("{count} s a turn").format(count=seconds)
