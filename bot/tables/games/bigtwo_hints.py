"""The expert's hint during a deal."""

from dataclasses import replace
from typing import NamedTuple

from bot.tables.games.bigtwo import HINTS
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table
from engine import Play, View, strategy
from engine.bigtwo.listing import plays_in
from engine.cards import mask_of
from engine.computers.manners import with_guard
from engine.computers.planning import Planner
from engine.computers.reasons import Because, reason_for


class Hint(NamedTuple):
    table_id: int
    view: View  # The position that it is about.
    move: Play | None  # None is a pass, and means nothing out of turn.
    plays: tuple[Play, ...]  # The move, and the rest of the hand in as few as it can be.
    because: Because | None


def gives_hints(table: Table) -> bool:
    return (table.alone or HINTS.of(table)) if table.mode.hints is None else table.mode.hints


def take_hint(table: Table, user_id: int) -> Table:
    number = table.require_cards(user_id)
    table.require_position()
    if not gives_hints(table):
        raise TableRefusal(TableReason.NO_HINTS)
    seat = table.seats[number]
    return table if seat.hinted else table.with_seat(number, replace(seat, hinted=True))


def hint_for(table: Table, seat: int) -> Hint:
    view = table.view(View, seat)
    move = strategy("expert").choose(view if table.alone else with_guard(view))
    made = [move] if move else []
    rest = [card for card in view.hand if not (move and card in move.cards)]
    plays = [*made, *Planner(plays_in(rest, view.rules)).plan(mask_of(rest)).plays]
    plays.sort(key=lambda play: (-len(play), play.strength))
    return Hint(table.id, view, move, tuple(plays), reason_for(view, move) if view.turn == seat else None)
