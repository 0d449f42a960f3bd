"""When a new table may have a channel that another is using, and what becomes of that one."""

from dataclasses import replace

from bot.storage.records import NEW_GROUP, NEW_MATCH, NO_ARRANGEMENTS, Ending, Group, Phase, Presence
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import groups, matches, timing, waiting
from bot.tables.table import Table


def start(current: Table | None, new: Table, now: float) -> Table:
    """Give the channel to `new`. Whoever was waiting there gets a seat, or waits on."""
    if current is None:
        return new
    user_id = new.opened_by
    when = free_at(current, user_id)
    if when is None or now < when:
        groups.require_not_removed(current, user_id)
        raise TableRefusal(TableReason.ALREADY_OPEN)
    if not new.has_waiting_list:
        if any(person.id != user_id for person in current.group.waiting):  # They would lose their places.
            raise TableRefusal(TableReason.PEOPLE_WAITING)
        return new
    group = Group(waiting=current.group.waiting, heard=current.group.heard)
    if _is_in_group(current, user_id) and not _goes_on(current):
        group = groups.handed_on(current)
    if not current.arrangements.first_channel:  # Whoever came from the list and has yet to answer waits on.
        asked = [s.person for s in current.seats if s.person and s.presence is Presence.RESERVED]
        listed = [person for person in asked if person.id in current.arrangements.newcomers]
        group = replace(group, waiting=(*listed, *group.waiting))
    return waiting.fill_lobby(waiting.stop_waiting(replace(new, group=group), user_id))


def free_at(table: Table, user_id: int) -> float | None:
    """When it will give way to this person, if nothing happens meanwhile. None for never."""
    idle_enough = timing.idle_since(table) + timing.patience(table)
    is_here = (seat := table.seat_of(user_id)) is not None and table.seats[seat].attended
    if not table.mode.has_host or (table.attending > 1 and groups.is_removed(table, user_id)):
        return None
    if table.phase is Phase.RESULT and not matches.is_between_deals(table):
        # Or a new table would be a way past the waiting list, a removal, or friends who are asleep.
        is_kept = table.group.waiting or table.group.removed or timing.waits_a_turn(table)
        return idle_enough if is_kept and not is_here else 0
    return idle_enough if table.attending <= 1 and not is_here and not table.ending else None


def left_behind(old: Table, new: Table) -> Table:
    """What becomes of a table whose place another has taken."""
    if old.group_id == new.group_id or old.channel_id is None:
        closed = old.closed(Ending.REPLACED)
        closed = replace(closed, group=NEW_GROUP, match_seats=NEW_MATCH, arrangements=NO_ARRANGEMENTS)
        return closed.with_arrangements(moved_to=new.channel_id) if new.arrangements.moved_here else closed
    if _goes_on(old):
        private = replace(old, channel_id=None).with_group(waiting=(), heard={})
        return private.with_arrangements(left_channel=old.channel_id)
    return old.closed(Ending.REPLACED)


def as_its_channel_saw_it(table: Table) -> Table:
    """To the channel that it gave up, a table has closed, and its group has stopped."""
    closed = replace(table.closed(Ending.REPLACED), deal=None, position=None)
    closed = replace(closed, channel_id=table.arrangements.left_channel)
    return closed.with_group(evening=groups.evening(table))


def _goes_on(table: Table) -> bool:
    """A deal or a match that has begun must be finished, or giving way would undo its penalties."""
    return table.phase is Phase.PLAYING or matches.is_between_deals(table)


def _is_in_group(table: Table, user_id: int) -> bool:
    played = (tally.person for tally in table.group.evening)
    known = any(person and person.id == user_id for person in (*groups.people_at(table), *played))
    return known and not groups.is_removed(table, user_id)
