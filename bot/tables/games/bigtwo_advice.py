"""What the expert has to say: a hint during a deal, and a review after it."""

from dataclasses import replace
from typing import NamedTuple

from bot.storage.records import Cause, DealRecord
from bot.tables.games.bigtwo import BIG_TWO, allows_hints, encode_move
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


class Mistake(NamedTuple):
    number: int  # How many moves had been made.
    preferred: str
    points: float


def gives_hints(table: Table) -> bool:
    return table.kind.hints if table.kind else allows_hints(table, alone=table.alone)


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


def own_moves(deal: DealRecord, seat: int) -> list[int]:
    """The numbers of those that the person made on their turn, rather than the clock or a stand-in."""
    return [n for n, move in enumerate(deal.moves) if (move.seat, move.cause) == (seat, Cause.PLAYER)]


def mistakes(deal: DealRecord, seat: int) -> list[Mistake]:
    """Takes seconds, so it is a job for a JobQueue."""
    from engine.computers.expert.review import review

    made = BIG_TWO.replay(deal).view().history
    decisions = [(BIG_TWO.replay(deal.until(n)).view(seat), made[n].play) for n in own_moves(deal, seat)]
    return [
        Mistake(len(cost.doubt.view.history), encode_move(cost.doubt.preferred), cost.points)
        for cost in review(decisions)
    ]
