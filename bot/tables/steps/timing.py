"""How long things may take. A table has one deadline, whose meaning depends on its phase."""

from dataclasses import replace

from bot.runtime.clock import MINUTE
from bot.storage.records import Phase
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table

IDLE_BETWEEN_DEALS = 15 * MINUTE
IDLE_ALONE = 30 * MINUTE
HOSTS_GRACE = 30
PAUSE = 10 * MINUTE
PAUSES_A_DEAL = 3
_LEAST_AFTER_STOPPAGE = 10


def time_allowed(table: Table) -> int:
    # In a slow game, nothing runs out sooner than a turn would.
    if table.anyone_ready:  # For a match's next deal, which those who are slow can't hold up.
        return 0 if table.everyone_ready else max(table.turn_seconds, MINUTE)
    if table.phase is not Phase.PLAYING:
        return max(table.turn_seconds, IDLE_BETWEEN_DEALS)
    return table.turn_seconds if table.timed else max(table.turn_seconds, IDLE_ALONE)


def ping_time(table: Table) -> float:
    """When the person to move counts as dawdling."""
    return table.deadline - table.turn_seconds + min(table.turn_seconds / 2, 2 * MINUTE)


def warning_time(table: Table) -> float:
    return table.deadline - min(max(table.turn_seconds / 4, 5), 5 * MINUTE)


def keep_time(before: Table | None, after: Table, now: float) -> Table:
    """Restart the clock when it starts to time something else, and at any sign of life in a lobby."""

    def timing(table: Table) -> object:
        return table.phase, table.turn_token, table.paused, table.timed, time_allowed(table)

    moved_on = before is None or timing(before) != timing(after) or after.phase is Phase.LOBBY
    return started_afresh(after, now) if moved_on else after


def idle_for(table: Table, now: float) -> float:
    return now - (table.deadline - time_allowed(table))


def started_afresh(table: Table, now: float) -> Table:
    return replace(table, deadline=max(now, table.paused_until or now) + time_allowed(table))


def after_stoppage(table: Table, stopped_at: float, now: float) -> Table:
    """Give back the time in which nobody could play, with enough left to notice that they can."""
    lost = now - stopped_at
    return replace(
        table,
        deadline=max(table.deadline + lost, now + _LEAST_AFTER_STOPPAGE),
        paused_until=table.paused_until and table.paused_until + lost,
    )


def pause(table: Table, user_id: int, now: float) -> Table:
    table.require_position()
    table.require_host(user_id)
    if table.paused:
        return table
    if table.pauses >= PAUSES_A_DEAL:
        raise TableRefusal(TableReason.NO_PAUSES_LEFT)
    return replace(table, paused_until=now + PAUSE, pauses=table.pauses + 1)


def resume(table: Table, user_id: int) -> Table:
    table.require_host(user_id)
    return replace(table, paused_until=None)
