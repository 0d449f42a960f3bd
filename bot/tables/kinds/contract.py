"""How a kind of table differs from an ordinary one.

Every kind has one person, no channel and no turn clock, and counts for nothing on the leaderboard.
What else it needs to remember goes among its table's options.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.runtime.clock import HOUR
from bot.tables.options import LEVEL

if TYPE_CHECKING:
    from bot.tables.table import Table

DAYS_IDLE = 7


class Kind:
    name: str  # It is stored.
    hints = True
    reviews = True  # Of a finished deal, for its own person. Nobody else can ever read it.
    replays = False  # A mistake in its review can be played again, as practice.
    clears_wrong_moves = False  # The cards of a move that is refused are unselected.
    passes_for_you = True  # When nothing else is legal.
    played_out = (
        False  # A deal that is left, or expires, is finished by a stand-in and scored. Or else dropped.
    )
    closes_when_scored = False  # Or else its result stays open, for another deal to follow.
    kept = False  # Or else a closed table is deleted a week later, or when its person is forgotten.

    def deadline(self, table: Table, now: float) -> float:
        """When it expires, asked at each turn and after an outage."""
        return now + DAYS_IDLE * 24 * HOUR

    def check_move(self, table: Table, seat: int, move: str) -> None:
        """Raises Refusal or TableRefusal for a move of the person's that this kind doesn't take."""

    def computer_move(self, table: Table, seat: int) -> str:
        """Not asked of a stand-in."""
        assert table.position
        return table.position.computer_move(seat, LEVEL.of(table))
