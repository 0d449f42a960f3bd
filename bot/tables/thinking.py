"""Computers' moves. Thinking takes a while, so it is done on a thread, outside the table's lock."""

import logging

from bot.tables.options import LEVEL
from bot.tables.steps.moves import computer_moves
from bot.tables.table import Table

log = logging.getLogger(__name__)

STAND_IN_LEVEL = "easy"
_TRIES = 2


def think(table: Table) -> Table:
    """The table after a computer's move; or after all of them, if its deal is being played out."""
    while table.computers_to_act:
        table = _after_move(table, table.computers_to_act[0])
        if not table.ending:
            break
    return table


def accept_thought(table: Table, thought_from: Table, outcome: Table) -> Table:
    """The step that commits what `think` gave, unless the table moved on meanwhile."""
    return outcome if table == thought_from else table


def _after_move(table: Table, seat: int) -> Table:
    assert table.position
    for _ in range(_TRIES):
        try:
            return computer_moves(table, seat, _choice(table, seat))
        except Exception:
            log.exception("A computer at table %d could not choose a move", table.id)
    return computer_moves(table, seat, table.position.move_on_timeout(seat))


def _choice(table: Table, seat: int) -> str:
    assert table.position
    stands_in = table.seats[seat].person is not None
    if not stands_in and (scripted := table.mode.scripted_move(table)):
        return scripted
    choose = table.position.computer_move if table.alone else table.position.polite_move
    return choose(seat, STAND_IN_LEVEL if stands_in else LEVEL.of(table))
