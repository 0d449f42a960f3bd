"""The waiting list, and the seats that it leads to."""

from dataclasses import replace

from bot.storage.records import Person, Presence, Seat
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import groups
from bot.tables.steps.dealing import reseated
from bot.tables.table import Table

LONGEST_LIST = 20


def wait(table: Table, person: Person) -> Table:
    if not table.has_waiting_list:
        raise TableRefusal(TableReason.NOT_A_PLAYER)
    groups.require_not_removed(table, person.id)
    if table.ending:
        raise TableRefusal(TableReason.PLAYING_OUT)
    if table.is_waiting(person.id):
        return table
    if len(table.group.waiting) >= LONGEST_LIST:
        raise TableRefusal(TableReason.LIST_FULL)
    return table.with_group(waiting=(*table.group.waiting, person))


def stop_waiting(table: Table, *user_ids: int) -> Table:
    return table.with_group(waiting=tuple(p for p in table.group.waiting if p.id not in user_ids))


def fill_lobby(table: Table) -> Table:
    """Its open seats go to those who have waited longest."""
    people = table.group.waiting[: table.size - len(table.seats)]
    if not people:
        return table
    return _seated(reseated(table, (*table.seats, *map(Seat, people))), [person.id for person in people])


def fill_match(table: Table) -> Table:
    """Before a match's next deal. A seat keeps its score, whoever sits there."""
    before, vacated = table.seats, dict(table.match_seats.vacated)
    for number, seat in enumerate(before):
        if seat.person and seat.presence is Presence.AWAY:
            table, vacated[number] = table.with_seat(number, Seat(None)), seat.person
    own_seats = {person.id: number for number, person in vacated.items()}
    seated = []
    for person in sorted(table.group.waiting, key=lambda person: person.id not in own_seats):
        free = [number for number, seat in enumerate(table.seats) if not seat.person]
        if not free:
            break
        # Failing their own, one that nobody may come back to; and the last, so that no computer is renamed.
        number = own_seats.get(person.id, max(free, key=lambda number: (number not in vacated, number)))
        table = table.with_seat(number, Seat(person))
        vacated.pop(number, None)
        seated.append(person.id)
    if table.seats == before:
        return table
    if table.opener is not None and table.seats[table.opener] != before[table.opener]:
        table = replace(table, opener=None)
    match_seats = replace(table.match_seats, vacated=vacated, reseated_after=len(table.earlier))
    return _seated(replace(table, match_seats=match_seats), seated)


def _seated(table: Table, user_ids: list[int]) -> Table:
    newcomers = (*table.arrangements.newcomers, *user_ids)
    return stop_waiting(table, *user_ids).with_arrangements(newcomers=newcomers)
