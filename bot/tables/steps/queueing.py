"""Choosing a move ahead of one's turn: a pass for the rest of a trick, or one play in it."""

from dataclasses import replace

from bot.storage.records import PASS
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table


def queue(table: Table, user_id: int, turn_token: int, move: str) -> Table:
    """`turn_token` may be a little old, as long as the trick is the same."""
    seat, position = table.require_cards(user_id), table.require_position()
    if turn_token < position.trick_began or (move == PASS and seat in position.seats_to_act):
        raise TableRefusal(TableReason.EARLIER_TURN)
    if move != PASS:
        position.check_ahead(seat, move)
    elif position.turn_token == position.trick_began:  # More likely a late tap than a blind choice.
        raise TableRefusal(TableReason.NOT_LED)
    queued = replace(table.seats[seat], queued_move=move, queued_at=position.turn_token, timeouts=0)
    return table.with_seat(seat, queued)


def take_back(table: Table, user_id: int) -> Table:
    return _unqueued(table, table.require_seat(user_id))


def after_turn_of(table: Table, seat: int) -> Table:
    """A queued play has had its one chance."""
    return table if table.seats[seat].queued_move in (None, PASS) else _unqueued(table, seat)


def _unqueued(table: Table, seat: int) -> Table:
    return table.with_seat(seat, replace(table.seats[seat], queued_move=None, queued_at=None))
