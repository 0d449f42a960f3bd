"""Opening a part of the lesson, and what it advises."""

from dataclasses import replace
from functools import lru_cache

from bot.storage.records import Cause, DealRecord, MoveRecord
from bot.tables.games.bigtwo import BIG_TWO, decode_move
from bot.tables.kinds.lesson import LESSON, PART, POSITIONS, WHOLE_DEAL, Prepared, position_of, scripted_move
from bot.tables.options import LEVEL, SIZE
from bot.tables.steps.alone import dealt_alone
from bot.tables.table import Table
from engine import Play, View, strategy
from engine.computers.reasons import Because, reason_for
from engine.shuffle import as_seed

_SEED = as_seed(388)  # The learner starts, has sets to play, and wins by following the advice.


def at_part(lobby: Table, part: int) -> Table:
    lobby = replace(lobby, rules=BIG_TWO.presets["classic"], seed=_SEED)
    lobby = lobby.with_option(PART, part).with_option(LEVEL, "beginner").with_option(SIZE, SIZE.default)
    return dealt_alone(lobby, LESSON, _deal_of(POSITIONS[part], lobby) if part < WHOLE_DEAL else None)


def turns_taken(table: Table) -> int:
    """By the learner, in this part."""
    assert table.deal
    return sum(move.cause is Cause.PLAYER for move in table.deal.moves)


def advised_move(table: Table) -> Play | None:
    """On the learner's turn."""
    view = table.view(View, 0)
    return decode_move(str(scripted_move(table)), view.rules) if position_of(table) else advice(view)[0]


@lru_cache(maxsize=64)  # Each tap on a card draws it again.
def advice(view: View) -> tuple[Play | None, Because | None]:
    """From the normal computer, whose moves are easier to explain than the expert's."""
    move = strategy("normal").choose(view)
    return move, reason_for(view, move)


def _deal_of(prepared: Prepared, lobby: Table) -> DealRecord:
    hands, opener = prepared.hands, prepared.opener
    moves = tuple(
        MoveRecord((opener + number) % len(hands), move, Cause.COMPUTER)
        for number, move in enumerate(prepared.before.split(", "))
    )
    return DealRecord(
        BIG_TWO.name, lobby.rules, lobby.seed, hands, opener=opener, free_lead=True, moves=moves
    )
