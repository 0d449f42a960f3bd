"""Several deals at the same seats. Each has a table of its own, which carries the score sheet on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.storage.records import Phase, Presence, Result, Seat
from bot.tables.games.contract import RankedBy
from bot.tables.options import GOAL, ONE_DEAL
from bot.tables.steps import groups, waiting
from bot.tables.steps.dealing import IdAndSeeds, dealt, successor
from bot.tables.table import Table


def is_match(table: Table) -> bool:
    return GOAL.of(table) != ONE_DEAL


def parse_goal(goal: str) -> tuple[str, int]:
    unit, amount = goal.split()
    return unit, int(amount)


def points_of(table: Table, results: Sequence[Result], *, struck: bool) -> tuple[int, ...]:
    """A deal's line on the score sheet: penalties, or in other games 1 for a win. A struck one is blank."""
    by_penalty = table.game.ranked_by is RankedBy.PENALTY
    return () if struck else tuple(result.penalty if by_penalty else int(result.won) for result in results)


def sheet(table: Table) -> tuple[tuple[int, ...], ...]:
    """The points of each finished deal, this one included."""
    if not (table.deal and table.scored):
        return table.earlier
    return *table.earlier, points_of(table, table.deal.results, struck=table.struck)


def totals(table: Table) -> list[int]:
    return [sum(deal[seat] for deal in sheet(table) if deal) for seat in range(table.size)]


def with_end_noted(table: Table) -> Table:
    """As its deal is scored."""
    unit, amount = parse_goal(GOAL.of(table))
    reached = (len(sheet(table)) if unit == "deals" else max(totals(table))) >= amount
    return replace(table, ends_match=reached) if is_match(table) else table


def is_decided(table: Table) -> bool:
    return table.ends_match if is_match(table) else table.scored


def is_between_deals(table: Table) -> bool:
    return table.phase is Phase.RESULT and not is_decided(table)


def winners(table: Table) -> list[int]:
    """Nobody wins a match whose deals are all struck."""
    lowest = min(totals(table)) if any(sheet(table)) else None
    return [seat for seat, total in enumerate(totals(table)) if total == lowest]


def get_ready(table: Table, user_id: int, fresh: IdAndSeeds) -> Table:
    number = table.require_seat(user_id)
    ready = replace(table.seats[number], presence=Presence.HERE, timeouts=0, ready=True)
    table = table.with_seat(number, ready)
    return next_deal(table, fresh) if everyone_ready(table) else table


def everyone_ready(table: Table) -> bool:
    seated = table.anyone_ready and all(seat.ready for seat in table.seats if seat.attended)
    return seated and not asked_in(table)


def asked_in(table: Table) -> list[int]:
    return waiting.asked_into_match(table) if is_between_deals(table) else []


def next_deal(table: Table, fresh: IdAndSeeds) -> Table:
    seats = tuple(Seat(seat.person, seat.presence, seat.timeouts) for seat in table.seats)
    match_seats = replace(table.match_seats, timed_out=groups.timed_out(table))
    undealt = replace(successor(table, fresh, sheet(table)), seats=seats, match_seats=match_seats)
    return dealt(waiting.fill_match(undealt))
