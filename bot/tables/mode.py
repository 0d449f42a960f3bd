"""A mode is a way of playing at a table. Each table has one, which a caller asks what it needs to know."""

from collections.abc import Iterable
from enum import Enum
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.runtime.clock import HOUR
from bot.storage.archive import FinishedDeal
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
    moves_for_you = True  # With a move that is queued, or a pass when nothing else is legal.
    computers_pause = True  # Before each move, so that it can be followed.
    clears_wrong_moves = False  # The cards of a move that is refused are unselected.
    has_stand_ins = True  # A computer finishes a deal that is left. Or else the deal is dropped.
    closes_when_scored = False  # Or else its result stays open, for another deal to follow.
    # A feature runs the tables of a mode that gives this reason, and refuses with it whatever needs a host.
    # They have no waiting list, never give way, always keep the clock, and count toward nobody's limit.
    why_no_host: Enum | None = None

    @property
    def has_host(self) -> bool:
        return self.why_no_host is None

    def keeps_on_record(self, table: TableRecord) -> bool:
        """Asked as its deal is scored."""
        return self.on_record

    def clock_starts(self, table: TableRecord, seat: int) -> float:
        """No turn of the person in that seat is timed, or pinged, before then."""
        return 0

    def expiry(self, table: TableRecord, now: float) -> float:
        """Asked of a mode with no clock, at each turn and after an outage."""
        return now + _DAYS_IDLE * 24 * HOUR

    def check_cards(self, table: TableRecord, move: str) -> None:
        """Raises TableRefusal for a person's move, before the rules give their own reason."""

    def check_move(self, table: TableRecord, move: str) -> None:
        """Raises TableRefusal for a person's move that is legal, but that this mode doesn't take.

        With a `MoveTurnedDown`, the mode can keep a note of it.
        """

    def scripted_move(self, table: TableRecord) -> str | None:
        """The one that a computer must make now, if it isn't to think. Not asked of a stand-in."""
        return None


ORDINARY_MODE = Mode()


class ModeWithState(Mode, Generic[State]):
    """`State` is the record that each table keeps for it."""

    def __init__(self, name: str, state: type[State]) -> None:
        self.name = name
        self._form = TypeAdapter(state)

    def state_of(self, table: TableRecord | FinishedDeal) -> State:
        return self._form.validate_json(table.mode_state)

    def state_text(self, state: State) -> str:
        return self._form.dump_json(state).decode()


class PersonalMode(ModeWithState[State]):
    """One person against computers, with no channel."""

    is_personal = True
    has_clock = False
    on_record = False
    hints = True
    has_stand_ins = False


def personal_names(modes: Iterable[Mode]) -> list[str]:
    return [mode.name for mode in modes if mode.is_personal]
