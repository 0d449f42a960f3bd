"""The waiting list, and the seats that it leads to."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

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
    group = table.group
    if not table.is_waiting(person.id):
        if len(group.waiting) >= LONGEST_LIST:
            raise TableRefusal(TableReason.LIST_FULL)
        table = table.with_group(waiting=(*group.waiting, person))
    passed_over = tuple(each for each in group.passed_over if each != groups.pseudonym(table, person.id))
    return table.with_group(heard={**group.heard, person.id: None}, passed_over=passed_over)


def stop_waiting(table: Table, *user_ids: int) -> Table:
    return table.with_group(
        waiting=tuple(person for person in table.group.waiting if person.id not in user_ids),
        heard={user_id: when for user_id, when in table.group.heard.items() if user_id not in user_ids},
    )


def is_there(table: Table, user_id: int) -> bool:
    """Whether someone who waits has tapped lately. Only then are they dealt in without being asked."""
    return user_id in table.group.heard


def fill_lobby(table: Table) -> Table:
    """Its open seats go to those who have waited longest, and are reserved if they may have gone."""
    return _seated_in_lobby(table, table.group.waiting)


def must_ask_first(table: Table) -> bool:
    """Whether dealing would free a seat for someone who may have gone. A lobby is held for that once."""
    next_up = table.group.waiting[: len(_silent(table))]
    return not table.arrangements.deal_held and not all(is_there(table, person.id) for person in next_up)


def ask_first(table: Table) -> Table:
    """Only as many lose their seats as the list can replace: leavers first, and newcomers last."""
    arranged = table.arrangements

    def claim(person: Person) -> tuple[bool, bool]:
        stayed = groups.pseudonym(table, person.id) not in arranged.left_last_deal
        return stayed, person.id in arranged.newcomers

    replaced = sorted(_silent(table), key=claim)[: len(table.group.waiting)]
    return _seated_in_lobby(_unseated(table, replaced), table.group.waiting).with_arrangements(deal_held=True)


def fill_for_deal(table: Table) -> Table:
    """Without whoever hasn't answered."""
    there = [person for person in table.group.waiting if is_there(table, person.id)]
    return _seated_in_lobby(_unseated(table, _silent(table)), there)


def without_the_silent(table: Table) -> Table:
    return fill_lobby(_unseated(table, _silent(table)))


def owing_an_answer(table: Table) -> list[int]:
    """The ids of those whose seats are reserved, unless they walked out of the last deal."""
    left = table.arrangements.left_last_deal
    return [person.id for person in _silent(table) if groups.pseudonym(table, person.id) not in left]


def _silent(table: Table) -> list[Person]:
    return [seat.person for seat in table.seats if seat.person and not seat.attended]


def _unseated(table: Table, silent: list[Person]) -> Table:
    """One who came from the list keeps their place, the first time."""
    arranged, group = table.arrangements, table.group
    table = reseated(table, tuple(seat for seat in table.seats if seat.person not in silent))
    if arranged.first_channel:  # A second table's guests still have their places.
        return table
    name = {person: groups.pseudonym(table, person.id) for person in (*silent, *group.waiting)}
    back = [p for p in silent if p.id in arranged.newcomers and name[p] not in group.passed_over]
    out = [p.id for p in silent if p not in back and name[p] not in arranged.left_last_deal]
    ahead = tuple(takewhile(lambda person: name[person] in group.passed_over, group.waiting))
    return table.with_group(
        waiting=(*ahead, *back, *group.waiting[len(ahead) :]),
        passed_over=(*group.passed_over, *(name[person] for person in back)),
    ).with_arrangements(dealt_out=tuple(dict.fromkeys((*arranged.dealt_out, *out))))


def asked_into_match(table: Table) -> list[int]:
    """The ids of those who would have a seat at the next deal, but must first show that they are there."""
    first = _by_claim(table)[: table.size - table.attending]
    return [person.id for person in first if not is_there(table, person.id)]


def fill_match(table: Table) -> Table:
    """Before a match's next deal. A seat keeps its score, whoever sits there."""
    before, vacated, silent = table.seats, dict(table.match_seats.vacated), asked_into_match(table)
    for number, seat in enumerate(before):
        if seat.person and seat.presence is Presence.AWAY:
            table, vacated[number] = table.with_seat(number, Seat(None)), seat.person
            silent += [seat.person.id] if seat.timeouts else []
    table = replace(table, match_seats=replace(table.match_seats, vacated=vacated))
    table = stop_waiting(table, *silent).with_arrangements(dealt_out=tuple(silent))
    for person in _by_claim(table):
        if is_there(table, person.id) and not all(seat.person for seat in table.seats):
            table = _seated_in_match(table, person)
    if table.seats == before:
        return table
    if table.opener is not None and table.seats[table.opener] != before[table.opener]:
        table = replace(table, opener=None)
    return replace(table, match_seats=replace(table.match_seats, reseated_after=len(table.earlier)))


def _by_claim(table: Table) -> list[Person]:
    """The list, with those first who are coming back to a seat of their own."""
    owners = {person.id for person in table.match_seats.vacated.values()}
    return sorted(table.group.waiting, key=lambda person: person.id not in owners)


def _seated_in_match(table: Table, person: Person) -> Table:
    vacated = table.match_seats.vacated

    def fit(number: int) -> tuple[bool, bool, bool, int]:
        """Their own; or one that a person gave up, and best for good; or else the last."""
        if (owner := vacated.get(number)) is None:
            return False, False, False, number
        return owner.id == person.id, True, groups.is_removed(table, owner.id), number

    taken = max((number for number, seat in enumerate(table.seats) if not seat.person), key=fit)
    rest = {number: owner for number, owner in vacated.items() if number != taken}
    table = replace(table, match_seats=replace(table.match_seats, vacated=rest))
    return _seated(table.with_seat(taken, Seat(person)), [person.id])


def _seated_in_lobby(table: Table, people: Sequence[Person]) -> Table:
    if not (people := people[: table.size - len(table.seats)]):
        return table
    seats = (Seat(p, Presence.HERE if is_there(table, p.id) else Presence.RESERVED) for p in people)
    return _seated(reseated(table, (*table.seats, *seats)), [person.id for person in people])


def _seated(table: Table, user_ids: list[int]) -> Table:
    newcomers = (*table.arrangements.newcomers, *user_ids)
    back = {groups.pseudonym(table, user_id) for user_id in user_ids}
    left = tuple(name for name in table.arrangements.left_last_deal if name not in back)
    return stop_waiting(table, *user_ids).with_arrangements(newcomers=newcomers, left_last_deal=left)
