"""Queueing a pass for the rest of a trick."""

from dataclasses import replace

from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table


def queue_pass(table: Table, user_id: int, turn_token: int) -> Table:
    """`turn_token` may be a little old, as long as the trick is the same and the turn is not now theirs."""
    seat, position = table.require_cards(user_id), table.require_position()
    if turn_token < position.trick_began or seat in position.seats_to_act:
        raise TableRefusal(TableReason.EARLIER_TURN)
    # More likely a late tap for the last trick than a blind choice.
    if position.turn_token == position.trick_began:
        raise TableRefusal(TableReason.NOT_LED)
    return table.with_seat(seat, replace(table.seats[seat], passing_since=position.turn_token, timeouts=0))


def take_back_pass(table: Table, user_id: int) -> Table:
    seat = table.require_seat(user_id)
    return table.with_seat(seat, replace(table.seats[seat], passing_since=None))
