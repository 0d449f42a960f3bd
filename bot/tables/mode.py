"""A mode is a way of playing at a table. Each table has one, which a caller asks what it needs to know."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.runtime.clock import HOUR
from bot.storage.records import ORDINARY, TableRecord

State = TypeVar("State")
_DAYS_IDLE = 7


class Mode:
    """The ordinary one. A feature's mode overrides what differs."""

    name = ORDINARY  # It is stored.
    is_personal = False  # Its host's alone: one a server, kept for days, deleted when they are forgotten.
    has_clock = True  # Turns, breaks and hosts are timed. Or else the table lasts until its `expiry`.
    on_record = True  # A deal gets a number, and is in the history and the standings.
    hints: bool | None = None  # None leaves it to the table's options.
    allows_retries = True  # A finished deal may be played again from any move.
    passes_for_you = True  # When nothing else is legal.
    clears_wrong_moves = False  # The cards of a move that is refused are unselected.
    has_stand_ins = True  # A computer finishes a deal that is left. Or else the deal is dropped.
    closes_when_scored = False  # Or else its result stays open, for another deal to follow.

    def expiry(self, table: TableRecord, now: float) -> float:
        """Asked of a mode with no clock, at each turn and after an outage."""
        return now + _DAYS_IDLE * 24 * HOUR

    def check_cards(self, table: TableRecord, move: str) -> None:
        """Raises TableRefusal for a person's move, before the rules give their own reason."""

    def check_move(self, table: TableRecord, move: str) -> None:
        """Raises TableRefusal for a person's move that is legal, but that this mode doesn't take."""

    def scripted_move(self, table: TableRecord) -> str | None:
        """The one that a computer must make now, if it isn't to think. Not asked of a stand-in."""
        return None


ORDINARY_MODE = Mode()


class PersonalMode(Mode, Generic[State]):
    """One person against computers, with no channel. `State` is the record that each table keeps for it."""

    is_personal = True
    has_clock = False
    on_record = False
    hints = True
    has_stand_ins = False

    def __init__(self, name: str, state: type[State]) -> None:
        self.name = name
        self._form = TypeAdapter(state)

    def state_of(self, table: TableRecord) -> State:
        return self._form.validate_json(table.mode_state)

    def state_text(self, state: State) -> str:
        return self._form.dump_json(state).decode()


def personal_names(modes: Iterable[Mode]) -> list[str]:
    return [mode.name for mode in modes if mode.is_personal]
