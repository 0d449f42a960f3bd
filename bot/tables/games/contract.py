"""All that a table needs of the game that it runs."""

from __future__ import annotations

import hashlib
from typing import Protocol

from bot.storage.records import Result
from engine import View
from engine.duel import DuelView

PASS = "pass"


class Game(Protocol):
    """A position, which never changes. Moves are text, in the form in which they are stored."""

    @property
    def seats_to_act(self) -> tuple[int, ...]: ...

    @property
    def turn_token(self) -> int:
        """Changes with the turn, so that a move meant for an earlier one can be told apart."""

    @property
    def trick_began(self) -> int:
        """The turn token at which the present trick was led, or will be."""

    @property
    def outcome(self) -> tuple[Result, ...]:
        """One result a seat; empty until the game is over."""

    def view(self, seat: int | None = None) -> View | DuelView: ...

    def after(self, seat: int, move: str) -> Game:
        """The position that the move leads to. Raises Refusal."""

    def move_on_timeout(self, seat: int) -> str:
        """A pass whenever that is legal."""

    def can_only_pass(self, seat: int) -> bool: ...

    def computer_move(self, seat: int, level: str) -> str: ...


def computer_seed(deal_seed: bytes | None, turn_token: int, seat: int) -> int:
    """From the deal, so that a restart doesn't change a computer's mind. Hashed, so that it can't redeal."""
    return int.from_bytes(hashlib.sha256(f"{deal_seed!r} {turn_token} {seat}".encode()).digest()[:8])
