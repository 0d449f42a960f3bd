"""The waiting list: on the table, and on the panels of those who have no seat."""

from bot.locales import _
from bot.render.names import safe_name
from bot.render.words import countdown
from bot.storage.records import Phase
from bot.tables.steps import again, hosts, matches, second_table
from bot.tables.steps.giving_way import free_at
from bot.tables.table import Table
from bot.ui.actions.gathering import OpenSecondTable
from bot.ui.actions.seating import JoinNext, Leave
from bot.ui.screens.panel_parts import refresh_lines
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Part, button, row, small


def waiting_text(table: Table) -> str | None:
    """A phone has room for one name. Those on the list see the rest on their panels."""
    if not (waiting := table.group.waiting) or table.phase is Phase.CLOSED:
        return None
    others = f" +{len(waiting) - 1}" if len(waiting) > 1 else ""
    return _("Waiting: {names}").format(names=safe_name(waiting[0].name) + others)


def whole_list_text(table: Table) -> str:
    return _("Waiting: {names}").format(names=", ".join(safe_name(p.name) for p in table.group.waiting))


def waiting_parts(state: PanelState, table: Table) -> list[Part]:
    leave = button(_("Leave"), Leave(table.id))
    if state.expiring:
        refresh = button(_("Refresh"), JoinNext(table.id), "blue")
        return ["\n".join(refresh_lines()), row(refresh, leave)]
    if state.user_id in matches.asked_in(table):
        join = button(_("Join"), JoinNext(table.id), "green")
        return [_("A seat is free. Tap **Join** to take it."), row(join, leave)]
    waiting = [person.id for person in table.group.waiting]
    place = waiting.index(state.user_id) + 1
    number = _("You are number {place} on the waiting list.").format(place=place)
    lines = [number, small(_outlook(table, place))]
    # With a seat to give, the next lobby would come by itself.
    is_stuck = table.phase is Phase.RESULT and not hosts.handover_time(table)
    if is_stuck and (when := free_at(table, state.user_id)):
        text = _("If nobody plays on, `/bigtwo start` gives you the table {when}")
        lines.append(small(text.format(when=countdown(when))))
    if len(waiting) < second_table.FEWEST_PEOPLE:
        return ["\n".join(lines), row(leave)]
    second = button(_("Open a second table"), OpenSecondTable(table.id), "green")
    return ["\n".join([*lines, small(whole_list_text(table))]), row(second, leave)]


def _outlook(table: Table, place: int) -> str:
    if place > again.seats_for_newcomers(table):
        return _("You get a seat when one is free")
    return _("You get a seat at the next deal")
