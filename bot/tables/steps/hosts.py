"""A host who keeps others waiting hands over to the next person."""

from dataclasses import replace

from bot.storage.records import Phase
from bot.tables.steps import groups
from bot.tables.steps.timing import host_is_waited_for, idle_for, patience, waiting_for_host
from bot.tables.table import Table


def note_tap(table: Table, user_id: int, now: float) -> Table:
    """The host's shows that they are there. Anyone else's makes them host, if the host's time is up."""
    due, in_lobby = table.arrangements.host_due, table.phase is Phase.LOBBY and not table.game.by_invitation
    idle = table.arrangements.idle_host
    if table.host_id == user_id and (due or in_lobby or table.arrangements.host_waited_for):
        # Even with nobody waiting, this is a step, and any step in a lobby restarts its clock.
        due = now + patience(table) if host_is_waited_for(table) else None
        idle = "" if is_idle(table, user_id) else idle
        return table.with_arrangements(host_due=due, host_waited_for=0, idle_host=idle)
    overdue = in_lobby and due is not None and now >= due
    return _with_host(table, user_id, now) if overdue and user_id in waiting_for_host(table) else table


def handover_time(table: Table) -> float | None:
    """None while nobody is waiting, and once everyone in an idle lobby has had their time as host."""
    if (due := table.arrangements.host_due) is None or not host_is_waited_for(table):
        return None
    if table.phase is not Phase.LOBBY:
        return due
    return due if idle_for(table, due) < patience(table) * (len(waiting_for_host(table)) + 1) else None


def hand_over(table: Table, now: float) -> Table:
    return _with_host(table, waiting_for_host(table)[0], now)


def with_host_here(table: Table, now: float) -> Table:
    """For a lobby whose host has let their reserved seat go by. Its own players come before newcomers."""
    here = [seat.person.id for seat in table.seats if seat.person and seat.attended]
    return table if table.host_id in here or not here else _with_host(table, here[0], now)


def is_idle(table: Table, user_id: int) -> bool:
    """Whether they are the last host to have run out of time."""
    return table.arrangements.idle_host == groups.pseudonym(table, user_id)


def _with_host(table: Table, user_id: int, now: float) -> Table:
    idle_host = groups.pseudonym(table, table.host_id)
    due = now + patience(table)
    return replace(table, host_id=user_id).with_arrangements(host_due=due, idle_host=idle_host)
