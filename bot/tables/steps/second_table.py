"""A second table, for some of those who wait at the first."""

from dataclasses import replace

from bot.storage.records import Phase, Presence, Seat
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import presence
from bot.tables.steps.dealing import upcoming
from bot.tables.table import Table

FEWEST_PEOPLE = 2


def require_enough_waiting(table: Table, user_id: int) -> None:
    if not table.is_waiting(user_id) or len(table.group.waiting) < FEWEST_PEOPLE:
        raise TableRefusal(TableReason.TOO_FEW_WAITING)


def has_moved_on(first: Table, second: Table, user_id: int) -> bool:
    """Whether they have sat down at the second, and are still waiting to play at the first."""
    waits = first.is_waiting(user_id) or first.presence_of(user_id) is Presence.RESERVED
    was_seated = first.phase is Phase.LOBBY and user_id in first.arrangements.newcomers
    waits = waits or (was_seated and first.has_place(user_id))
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
