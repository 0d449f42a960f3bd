"""How a puzzle's table plays. It takes only moves that keep the win sure, so nothing needs undoing."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.storage.records import Cause, DealRecord, TableRecord
from bot.tables.games.bigtwo import BIG_TWO, TRACKER, decode_move, decode_rules, encode_move
from bot.tables.mode import PersonalMode
from bot.tables.options import LEVEL
from bot.tables.refusal import MoveTurnedDown
from bot.tables.steps.personal import dealt_in_mode
from bot.tables.table import Table
from engine import View
from engine.bigtwo.sure_wins import SureWins


class PuzzleReason(Enum):
    NOT_SURE = auto()


@dataclass(frozen=True)
class PuzzleState:
    plays: int  # The fewest that solve it.
    is_own: bool  # They missed this win in a deal of theirs.
    looked_until: float  # For such wins, in the deals that had ended by then.
    needed_help: bool = False  # A hint, or a second try.
    wrong_at: int | None = None  # The turn token of their last wrong move.
    could_go: tuple[tuple[int, str], ...] = ()  # That move, and how it could fail: each seat and its play.


class PuzzleMode(PersonalMode[PuzzleState]):
    hints = False  # The expert's might not be sure to win.
    allows_retries = False
    moves_for_you = False
    computers_pause = False
    clears_wrong_moves = True

    def check_move(self, table: TableRecord, move: str) -> None:
        assert isinstance(table, Table)
        view = table.view(View, 0)
        search, play = SureWins(view), decode_move(move, view.rules)
        if not search.wins(play):
            line = tuple((seat, encode_move(each)) for seat, each in search.refutation(play))
            noted = replace(self.state_of(table), needed_help=True, wrong_at=table.turn_token, could_go=line)
            raise MoveTurnedDown(PuzzleReason.NOT_SURE, self.state_text(noted))


PUZZLE = PuzzleMode("puzzle", PuzzleState)


def puzzle_rules(rules: str) -> str:
    """A puzzle ends when they go out, even where a deal is played on for places."""
    return BIG_TWO.with_switches(rules, {"scoring": "classic"}) if decode_rules(rules).for_places else rules


def new_puzzle(lobby: Table, position: DealRecord, state: PuzzleState) -> Table:
    """`position` has the solver in the first seat. None of its moves so far is theirs."""
    moves = tuple(move._replace(cause=Cause.COMPUTER) for move in position.moves)
    deal = replace(position, rules=puzzle_rules(position.rules), moves=moves, competitive=False)
    lobby = lobby.with_option(LEVEL, "normal").with_option(TRACKER, False)
    return dealt_in_mode(lobby, PUZZLE, state, deal)


def with_help_noted(table: Table) -> Table:
    return replace(table, mode_state=PUZZLE.state_text(replace(PUZZLE.state_of(table), needed_help=True)))
