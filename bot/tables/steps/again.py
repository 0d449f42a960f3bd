"""From a result to the next lobby: who keeps a seat, and who gets one."""

from dataclasses import replace

from bot.storage.records import Person, Phase, Presence, Seat
from bot.tables.options import ROTATE
from bot.tables.steps import groups, matches, waiting
from bot.tables.steps.dealing import IdAndSeeds, reseated, successor, upcoming
from bot.tables.table import Table


def next_lobby(finished: Table, fresh: IdAndSeeds) -> Table:
    """Its players' seats are reserved, and the rest go to the waiting list. Mid-deal leavers come last."""
    so_far = () if matches.is_match(finished) else matches.sheet(finished)
    table = replace(successor(finished, fresh, so_far), match_id=fresh.id)
    table = replace(table, seats=_reserved([seat.person for seat in finished.seats]))
    staying = [seat.person for seat in finished.seats if seat.may_play_again]
    if ROTATE.of(table) and table.group.waiting and len(staying) >= table.size:
        loser = _biggest_loser(finished)
        staying.remove(loser)
        table = table.with_arrangements(sitting_out=loser)
    left = _left_in_mid_deal(finished)[: max(0, table.size - len(staying) - len(table.group.waiting))]
    table = table.with_arrangements(left_last_deal=tuple(groups.pseudonym(table, p.id) for p in left))
    staying += left
    people = [seat.person for seat in finished.seats if seat.person in staying]
    table = waiting.fill_lobby(reseated(table, _reserved(people))).with_arrangements(deals_itself=True)
    if table.seat_of(table.host_id) is None:
        table = replace(table, host_id=table.seats[0].user_id or 0)
    return table


def lobby_for_those_waiting(finished: Table, fresh: IdAndSeeds) -> Table:
    """The host has let the result sit, so their time is up as soon as anyone else is there."""
    table = next_lobby(finished, fresh)
    own_rules = finished.own_rules and table.game.same_rules(table.rules, finished.rules)
    idle_host = groups.pseudonym(table, finished.host_id)
    return replace(table, own_rules=own_rules).with_arrangements(idle_host=idle_host)


def seats_for_newcomers(table: Table) -> int:
    """How many the next deal will have, as things stand."""
    if table.phase is Phase.LOBBY:
        return table.size - len(table.seats)
    if matches.is_match(table) and not table.ends_match:
        return table.size - table.attending
    chosen = upcoming(table)
    return max(chosen.size - sum(seat.may_play_again for seat in table.seats), int(ROTATE.of(chosen)))


def _left_in_mid_deal(finished: Table) -> list[Person]:
    """Those whose result still offers Play again."""
    gone = (*finished.arrangements.left_result, *finished.group.removed)
    left = [seat.person for seat in finished.seats if seat.person and not seat.may_play_again]
    return [p for p in left if not (p.forgotten or groups.pseudonym(finished, p.id) in gone)]


def _reserved(people: list[Person | None]) -> tuple[Seat, ...]:
    return tuple(Seat(person, Presence.RESERVED) for person in people if person)


def _biggest_loser(finished: Table) -> Person | None:
    """Of the match, if it was one. Of two who lost as much, the one who has played more deals."""
    assert finished.deal
    last_deal = matches.points_of(finished, finished.deal.results, struck=False)
    points = matches.totals(finished) if matches.is_match(finished) else last_deal
    deals = {tally.person.id: tally.deals for tally in finished.group.evening if tally.person}
    lost = {
        seat.person: (points[number], deals.get(seat.person.id, 0))
        for number, seat in enumerate(finished.seats)
        if seat.person and seat.may_play_again
    }
    return max(lost, key=lost.__getitem__)
