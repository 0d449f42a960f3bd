"""How long things may take. A table has one deadline, whose meaning depends on its phase."""

from collections.abc import Callable
from dataclasses import replace

from bot.runtime.clock import MINUTE
from bot.storage.records import Phase, Presence
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import again, groups, matches, waiting
from bot.tables.table import Table

IDLE_BETWEEN_DEALS = 15 * MINUTE
IDLE_ALONE = 30 * MINUTE
QUICK_PATIENCE = 2 * MINUTE
PAUSE = 10 * MINUTE
PAUSES_A_DEAL = 3
_LEAST_AFTER_STOPPAGE = 10


def patience(table: Table) -> int:
    """How long someone who doesn't tap may keep others waiting: for a deal, a seat or the channel."""
    return table.turn_seconds if waits_a_turn(table) else QUICK_PATIENCE


def waits_a_turn(table: Table) -> bool:
    """A slow table does, for two or more people. Being challenged makes nobody one of them."""
    if not table.is_slow:
        return False
    if table.game.by_invitation and table.phase is Phase.LOBBY and not table.arrangements.deals_itself:
        return False
    people = (seat for seat in table.seats if seat.person)
    return sum(seat.may_play_again or seat.presence is Presence.RESERVED for seat in people) > 1


def time_allowed(table: Table) -> int:
    """With long turns, nothing runs out sooner than a turn would."""
    if table.phase is Phase.LOBBY and waits_a_turn(table):  # Each has their time as host.
        return table.turn_seconds * max(1, table.attending)
    if table.anyone_ready:  # For a match's next deal, which those who are slow can't hold up.
        return 0 if matches.everyone_ready(table) else max(table.turn_seconds, MINUTE)
    if table.phase is not Phase.PLAYING:
        return max(table.turn_seconds, IDLE_BETWEEN_DEALS)
    return table.turn_seconds if table.timed else max(table.turn_seconds, IDLE_ALONE)


def ping_time(table: Table, deadline: float) -> float:
    """When someone who has one turn until then counts as dawdling."""
    return deadline - table.turn_seconds + min(table.turn_seconds / 2, 2 * MINUTE)


def reminder_seconds(table: Table) -> float:
    """How long someone has left at a slow table when they are reminded."""
    return table.turn_seconds / 4


def warning_time(table: Table) -> float:
    return table.deadline - min(max(table.turn_seconds / 4, 5), 5 * MINUTE)


def keep_time(before: Table | None, after: Table, now: float) -> Table:
    """Restart the clock when it starts to time something else, and at any sign of life in a lobby."""

    def timing(table: Table) -> object:
        return table.phase, table.turn_token, table.paused, table.timed, time_allowed(table)

    after = _timing_reserved(before, _with_taps_timed(after, now), now)
    if after.phase is not Phase.PLAYING or after.arrangements.host_due or after.arrangements.host_waited_for:
        afresh = before is None or (before.host_id, patience(before)) != (after.host_id, patience(after))
        after = _timing_host(after, now, afresh=afresh)
    # An idle host's handing over is no sign of life, or the lobby would never close.
    handed_over = before and before.seats == after.seats and before.host_id != after.host_id
    if before is None or timing(before) != timing(after) or (after.phase is Phase.LOBBY and not handed_over):
        return _with_new_deadline(after, now)
    is_new_vote = after.is_slow and _vote_subject(after) not in (None, _vote_subject(before))
    return _with_new_deadline(after, now) if is_new_vote else after


def _vote_subject(table: Table) -> int | None:
    return table.arrangements.vote.about.id if table.arrangements.vote else None


def idle_since(table: Table) -> float:
    """A break counts as idling."""
    return table.paused_until - PAUSE if table.paused_until else table.deadline - time_allowed(table)


def idle_for(table: Table, now: float) -> float:
    return now - (table.deadline - time_allowed(table)) if table.mode.has_clock else 0


def started_afresh(table: Table, now: float) -> Table:
    table = _timing_reserved(None, _with_taps_timed(table, now), now)
    return _with_new_deadline(_timing_host(table, now, afresh=True), now)


def after_restart(table: Table, now: float) -> Table:
    """A slow table keeps its times, or daily restarts would stop any from running out."""
    if not table.is_slow:
        return started_afresh(table, now)
    return _with_times(table, lambda when: max(when, now + reminder_seconds(table)))


def with_old_taps_dropped(table: Table, now: float) -> Table:
    """Before each step. Someone who waits may have gone since, unless the deal is already on its way."""
    if not (heard := table.group.heard) or table.anyone_ready:
        return table
    since = now - patience(table)
    recent = {user_id: when for user_id, when in heard.items() if when is None or when > since}
    return table if recent == heard else table.with_group(heard=recent)


def _with_taps_timed(table: Table, now: float) -> Table:
    if None not in table.group.heard.values():
        return table
    return table.with_group(heard={user_id: when or now for user_id, when in table.group.heard.items()})


def _with_new_deadline(table: Table, now: float) -> Table:
    if not table.mode.has_clock:
        return replace(table, deadline=table.mode.expiry(table, now))
    clocks_start = (table.mode.clock_starts(table, seat) for seat in table.people_to_act)
    start = max(now, table.paused_until or 0, *clocks_start)
    return replace(table, deadline=start + time_allowed(table))


def _timing_reserved(before: Table | None, table: Table, now: float) -> Table:
    """The last seat to be reserved has a whole turn."""
    is_held = table.phase is Phase.LOBBY and waits_a_turn(table)
    owing, until = waiting.owing_an_answer(table) if is_held else [], table.arrangements.reserved_until
    if not owing:
        return table if until is None else table.with_arrangements(reserved_until=None)
    same_clock = before is not None and before.turn_seconds == table.turn_seconds
    if until and before and same_clock and set(owing) <= set(waiting.owing_an_answer(before)):
        return table
    return table.with_arrangements(reserved_until=now + table.turn_seconds)


def _timing_host(table: Table, now: float, *, afresh: bool) -> Table:
    """Their time runs only while someone waits, and adds up until they tap: others may come and go."""
    arranged = table.arrangements
    due, waited = arranged.host_due, arranged.host_waited_for
    if afresh or table.phase is Phase.PLAYING:
        due, waited = None, 0
    if due is None and host_is_waited_for(table):
        had_their_time = arranged.idle_host == groups.pseudonym(table, table.host_id)
        due, waited = now if had_their_time else now + patience(table) - waited, 0
    elif due is not None and not host_is_waited_for(table):
        waited, due = patience(table) - max(0, due - now), None
    if (due, waited) == (arranged.host_due, arranged.host_waited_for):
        return table
    return table.with_arrangements(host_due=due, host_waited_for=waited)


def waiting_for_host(table: Table) -> list[int]:
    """The ids of the others who are here, in the order of their seats after the host's."""
    start = table.seat_of(table.host_id) or 0
    here = (seat.user_id for seat in table.seats[start:] + table.seats[:start] if seat.attended)
    return [user_id for user_id in here if user_id and user_id != table.host_id]


def host_is_waited_for(table: Table) -> bool:
    if table.phase is Phase.LOBBY:
        return bool(waiting_for_host(table)) and not table.arrangements.reserved_until
    # A match's next deal needs no host.
    is_over = table.phase is Phase.RESULT and not matches.is_between_deals(table)
    return is_over and bool(table.group.waiting) and again.seats_for_newcomers(table) > 0


def after_stoppage(table: Table, stopped_at: float, now: float) -> Table:
    """Give back the time in which nobody could play, with enough left to notice that they can."""
    if not table.mode.has_clock:
        return started_afresh(table, now)
    lost = now - stopped_at
    table = _with_times(table, lambda when: when + lost)
    deadline = max(table.deadline, now + _LEAST_AFTER_STOPPAGE)
    return replace(table, deadline=deadline, paused_until=table.paused_until and table.paused_until + lost)


def _with_times(table: Table, put_off: Callable[[float], float]) -> Table:
    due, until = table.arrangements.host_due, table.arrangements.reserved_until
    if due or until:
        table = table.with_arrangements(
            host_due=due and put_off(due), reserved_until=until and put_off(until)
        )
    return replace(table, deadline=put_off(table.deadline))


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
