"""A second table, for some of those who wait at the first."""

from dataclasses import replace

from bot.runtime.clock import MINUTE
from bot.storage.records import Presence, Seat
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import presence
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table

FEWEST_PEOPLE = 2
_TIME_TO_MAKE_A_THREAD = MINUTE


def claim(table: Table, user_id: int, now: float) -> Table:
    """Before its thread is made, so that two taps at once make one thread."""
    if not table.is_waiting(user_id) or len(table.group.waiting) < FEWEST_PEOPLE:
        raise TableRefusal(TableReason.TOO_FEW_WAITING)
    if now < table.arrangements.second_table_until:
        raise TableRefusal(TableReason.SECOND_TABLE_COMING)
    return table.with_arrangements(second_table_until=now + _TIME_TO_MAKE_A_THREAD)


def release(table: Table) -> Table:
    return table.with_arrangements(second_table_until=0)


def has_moved_on(first: Table, second: Table, user_id: int) -> bool:
    """Whether they have sat down at the second, and have a place at the first that they haven't taken up."""
    waits = first.is_waiting(user_id) or first.presence_of(user_id) is Presence.RESERVED
    return waits and second.presence_of(user_id) is Presence.HERE


def let_go(first: Table, second: Table, user_id: int) -> Table:
    return presence.leave(first, user_id) if has_moved_on(first, second, user_id) else first


def like(first: Table, new: Table) -> Table:
    """The new lobby, with the first table's options and rules. `new` has the server's."""
    first = upcoming(first)
    guests = [person for person in first.group.waiting if person.id != new.host_id][: first.size - 1]
    seats = (*new.seats, *(Seat(person, Presence.RESERVED) for person in guests))
    own_rules = new.game.same_rules(first.rules, new.rules)
    table = replace(new, seats=seats, options=first.options, rules=first.rules, own_rules=own_rules)
    newcomers = (new.host_id, *(person.id for person in guests))
    return table.with_arrangements(newcomers=newcomers, first_channel=first.channel_id)
