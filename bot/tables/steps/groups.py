"""A group is the people who play on from one table to the next. This is what it keeps track of."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.storage.archive import FinishedDeal
from bot.storage.records import NEW_GROUP, Cause, DealRecord, Group, Person, Seat, Tally, net_points
from bot.tables.games import GAMES
from bot.tables.games.contract import RankedBy
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table


def handed_on(table: Table) -> Group:
    """For the table that follows, with this one's deal counted."""
    if table.channel_id is None:
        return NEW_GROUP
    return replace(table.group, id=table.group_id, evening=evening(table))


def evening(table: Table) -> tuple[Tally, ...]:
    """Each person's totals since the group began, with this table's deal if it was scored."""
    if not (table.deal and table.scored):
        return table.group.evening
    return _with_deal(table.group.evening, table.seats, table.deal, struck=table.struck)


def evening_of(deals: Iterable[FinishedDeal]) -> tuple[Tally, ...]:
    """The same, from the deals as they are stored."""
    tallies: tuple[Tally, ...] = ()
    for each in deals:
        tallies = _with_deal(tallies, each.seats, each.deal, struck=each.struck)
    return tallies


def _with_deal(
    before: tuple[Tally, ...], seats: Sequence[Seat], deal: DealRecord, *, struck: bool
) -> tuple[Tally, ...]:
    """A struck deal adds only its people, who still belong to the group."""
    if GAMES[deal.game].ranked_by is not RankedBy.PENALTY:
        return before
    tallies = {tally.user_id: tally for tally in before}
    nets = net_points([result.penalty for result in deal.results])
    for seat, result, net in zip(seats, deal.results, nets, strict=True):
        _, deals, wins, total = tallies.get(seat.user_id, Tally(None))
        if not struck:
            deals, wins, total = deals + 1, wins + result.won, total + net
        tallies[seat.user_id] = Tally(seat.person, deals, wins, total)
    return tuple(tallies.values())


def timed_out(table: Table) -> tuple[int, ...]:
    """The ids of those whose time has run out in this match."""
    moves = table.deal.moves if table.deal else ()
    here = (table.seats[move.seat].user_id for move in moves if move.cause is Cause.TIMEOUT)
    return tuple(dict.fromkeys([*table.match_seats.timed_out, *filter(None, here)]))


def pseudonym(table: Table, user_id: int) -> str:
    """Stands for a person in this group only. It isn't their id, so being forgotten need not erase it."""
    return hashlib.sha256(f"{table.group_id} {user_id}".encode()).hexdigest()[:12]


def is_removed(table: Table, user_id: int) -> bool:
    return bool(table.group.removed) and pseudonym(table, user_id) in table.group.removed


def require_not_removed(table: Table, user_id: int) -> None:
    if is_removed(table, user_id):
        raise TableRefusal(TableReason.REMOVED)


def people_at(table: Table) -> list[Person]:
    """Whoever has a seat, waits for one, or could come back to one."""
    could_come_back = [*table.match_seats.vacated.values(), table.arrangements.sitting_out]
    people = [*(seat.person for seat in table.seats), *table.group.waiting, *could_come_back]
    return list({person.id: person for person in people if person}.values())


def is_named(table: Table, user_id: int) -> bool:
    return without(table, user_id, Person(0, "")) != table


def without(table: Table, user_id: int, alias: Person) -> Table:
    """For someone who is to be forgotten. The evening's totals stay, so that they still add up."""

    def is_them(person: Person | None) -> bool:
        return person is not None and person.id == user_id

    group, seats, arranged, vote = table.group, table.match_seats, table.arrangements, table.arrangements.vote
    seats = replace(
        seats,
        vacated={seat: person for seat, person in seats.vacated.items() if not is_them(person)},
        timed_out=tuple(other for other in seats.timed_out if other != user_id),
    )
    table = replace(table, match_seats=seats).with_group(
        waiting=tuple(person for person in group.waiting if not is_them(person)),
        heard={other: when for other, when in group.heard.items() if other != user_id},
        evening=tuple(t._replace(person=alias) if is_them(t.person) else t for t in group.evening),
    )
    return table.with_arrangements(
        newcomers=tuple(other for other in arranged.newcomers if other != user_id),
        dealt_out=tuple(other for other in arranged.dealt_out if other != user_id),
        sitting_out=None if is_them(arranged.sitting_out) else arranged.sitting_out,
        vote=None if vote and user_id in (vote.about.id, vote.asked_by.id, *vote.agreed) else vote,
    )


def renamed(table: Table, person: Person) -> Table:
    """Only on the waiting list: elsewhere in the group, a name comes from a seat."""
    waiting = tuple(person if other.id == person.id else other for other in table.group.waiting)
    return table if waiting == table.group.waiting else table.with_group(waiting=waiting)
