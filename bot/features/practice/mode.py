"""How a practice table plays. Going back opens another table, so a deal's moves are only ever added to."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord
from bot.tables.games.bigtwo import BIG_TWO, TRACKER
from bot.tables.mode import PersonalMode
from bot.tables.options import LEVEL
from bot.tables.refusal import TableRefusal
from bot.tables.steps.personal import dealt_in_mode
from bot.tables.table import Table


class PracticeReason(Enum):
    NOTHING_TO_UNDO = auto()


@dataclass(frozen=True)
class PracticeState:
    wins_before: int  # In a row, at this level, before these cards.
    is_a_retry: bool = False  # They have gone back in these cards, or have played them before.


PRACTICE = PersonalMode("practice", PracticeState)
WINS_FOR_THE_NEXT_LEVEL = 3


def run_of_wins(table: Table) -> int:
    """Counting this deal."""
    won = table.deal is not None and table.scored and table.deal.results[0].won
    return PRACTICE.state_of(table).wins_before + 1 if won else 0


def next_level(table: Table) -> str | None:
    """If it has been earned."""
    harder = LEVEL.choices[LEVEL.choices.index(LEVEL.of(table)) + 1 :]
    return harder[0] if harder and run_of_wins(table) >= WINS_FOR_THE_NEXT_LEVEL else None


def new_deal(current: Table | None, lobby: Table) -> Table:
    wins = run_of_wins(current) if current and LEVEL.of(current) == LEVEL.of(lobby) else 0
    return _dealt(lobby, None, LEVEL.of(lobby), wins)


def try_again(table: Table, lobby: Table) -> Table:
    return _back_to(table, lobby, 0)


def undo(table: Table, lobby: Table) -> Table:
    """Back to the last turn at which there was more than one thing to do."""
    assert table.deal
    for number in reversed(table.deal.own_moves(0)):
        view = BIG_TWO.replay(table.deal.until(number)).view(0)
        if len(view.legal_moves) > 1:
            return _back_to(table, lobby, number)
    raise TableRefusal(PracticeReason.NOTHING_TO_UNDO)


def replay_from(current: Table | None, lobby: Table, finished: FinishedDeal, moves: int) -> Table:
    """A deal that the lobby's host played, at any table, as it stood after that many moves."""
    seat = finished.seat_of(lobby.host_id)
    assert seat is not None
    deal = replace(finished.deal.until(moves).seen_from(seat), competitive=False)
    if current and current.deal and current.deal.hands == deal.hands:
        if current.deal.moves == deal.moves:
            return current
        return _back_to(replace(current, deal=replace(deal, results=current.deal.results)), lobby, moves)
    return _dealt(lobby, deal, finished.level if finished.level in LEVEL.choices else LEVEL.choices[0], 0)


def _back_to(table: Table, lobby: Table, moves: int) -> Table:
    """The same cards count once toward a run of wins, and losing with them ends it."""
    assert table.deal
    lost = table.scored and not run_of_wins(table)
    wins = 0 if lost else PRACTICE.state_of(table).wins_before
    return _dealt(lobby, table.deal.until(moves), LEVEL.of(table), wins)


def _dealt(lobby: Table, deal: DealRecord | None, level: str, wins: int) -> Table:
    lobby = lobby.with_option(LEVEL, level).with_option(TRACKER, True)
    return dealt_in_mode(lobby, PRACTICE, PracticeState(wins, is_a_retry=deal is not None), deal)
