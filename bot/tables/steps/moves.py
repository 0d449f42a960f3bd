"""The ways in which a move comes about, and the one way in which it is made."""

from dataclasses import replace
from math import inf

from bot.storage.records import PASS, Cause, Ending, MoveRecord, Phase
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import again, groups, hosts, lobby, queueing, timing
from bot.tables.steps.dealing import IdAndSeeds
from bot.tables.steps.matches import next_deal, with_end_noted
from bot.tables.steps.presence import stand_in
from bot.tables.table import Table

TIMEOUTS_BEFORE_STAND_IN = 2


def person_moves(table: Table, user_id: int, turn_token: int, move: str) -> Table:
    seat = table.require_cards(user_id)
    table.require_position()
    if seat in table.away:
        groups.require_not_removed(table, user_id)
    if table.paused:
        raise TableRefusal(TableReason.PAUSED)
    if turn_token != table.turn_token:
        raise TableRefusal(TableReason.EARLIER_TURN)
    table.mode.check_cards(table, move)
    after = _make(table.with_seat(seat, replace(table.seats[seat], timeouts=0)), seat, move, Cause.PLAYER)
    table.mode.check_move(table, move)  # The rules have had their say first.
    return after


def ordered_move(table: Table, seat: int, move: str) -> Table:
    """One that the person asked for in advance. It doesn't show that they are still there."""
    return _make(table, seat, move, Cause.ORDERED)


def computer_moves(table: Table, seat: int, move: str) -> Table:
    return _make(table, seat, move, Cause.COMPUTER)


def time_passes(table: Table, now: float, fresh: IdAndSeeds) -> Table:
    """Whatever is due by `now`. A timer that fires late, or twice, finds nothing to do."""
    if table.paused_until is not None:
        return replace(table, paused_until=None) if now >= table.paused_until else table
    if now >= (table.arrangements.reserved_until or inf):
        return lobby.release_seats(table, now)
    if now < table.deadline:
        return _host_idles(table, now, fresh) if now >= next_due(table) else table
    if table.phase is Phase.RESULT and timing.waits_a_turn(table) and timing.host_is_waited_for(table):
        return again.lobby_for_those_waiting(table, fresh)  # Or nothing would call them.
    if table.phase is not Phase.PLAYING:
        return next_deal(table, fresh) if table.anyone_ready else table.closed(Ending.EXPIRED)
    timed = table.timed
    for seat in table.people_to_act:
        table = _time_out(table, seat) if timed else stand_in(table, seat)
    return table


def next_due(table: Table) -> float:
    sooner = filter(None, [hosts.handover_time(table), table.arrangements.reserved_until])
    return table.paused_until or min([table.deadline, *sooner])


def _host_idles(table: Table, now: float, fresh: IdAndSeeds) -> Table:
    if table.phase is Phase.LOBBY:
        return hosts.hand_over(table, now)
    return again.lobby_for_those_waiting(table, fresh)


def _time_out(table: Table, seat: int) -> Table:
    move = table.require_position().move_on_timeout(seat)
    timeouts = table.seats[seat].timeouts + 1
    table = table.with_seat(seat, replace(table.seats[seat], timeouts=timeouts))
    if timeouts >= TIMEOUTS_BEFORE_STAND_IN:
        table = stand_in(table, seat)
    return _make(table, seat, move, Cause.TIMEOUT)


def _make(table: Table, seat: int, move: str, cause: Cause) -> Table:
    assert table.position
    assert table.deal
    position, made = table.position.after(seat, move), [MoveRecord(seat, move, cause)]
    while position.visibly_must_pass:  # Such a pass gives nothing away, so nobody is asked for it.
        [seat] = position.seats_to_act
        if not table.mode.moves_for_you and table.seats[seat].attended:
            break
        position = position.after(seat, PASS)
        made.append(MoveRecord(seat, PASS, Cause.ORDERED if table.seats[seat].attended else Cause.COMPUTER))
    deal = replace(table.deal, moves=(*table.deal.moves, *made))
    table = replace(table, position=position, deal=deal)
    for each in made:
        table = queueing.after_turn_of(table, each.seat)
    if results := position.outcome:
        closes = table.ending or table.mode.closes_when_scored
        return replace(
            with_end_noted(table.with_results(results)), phase=Phase.CLOSED if closes else Phase.RESULT
        )
    return table
