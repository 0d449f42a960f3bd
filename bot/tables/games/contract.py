"""All that a table needs of the game that it runs."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

from bot.storage.records import DealRecord, OptionValue, Result, TableRecord
from bot.tables.options import Option, Setting
from engine import Card, Reason, Refusal


class Position(ABC):
    """A moment in a deal, which never changes. Moves are text, in the form in which they are stored."""

    @property
    @abstractmethod
    def seats_to_act(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def turn_token(self) -> int:
        """Changes with the turn, so that a move meant for an earlier one can be told apart."""

    @property
    @abstractmethod
    def outcome(self) -> tuple[Result, ...]:
        """One result a seat; empty until the deal is over."""

    @abstractmethod
    def hand(self, seat: int) -> tuple[Card, ...]: ...

    @abstractmethod
    def view(self, seat: int | None = None) -> Any:
        """What that seat may know, or else a spectator. Only the game's own files look inside."""

    @abstractmethod
    def after(self, seat: int, move: str) -> Position:
        """The position that the move leads to. Raises Refusal."""

    @abstractmethod
    def move_on_timeout(self, seat: int) -> str:
        """A pass whenever that is legal."""

    @abstractmethod
    def computer_move(self, seat: int, level: str) -> str: ...

    def polite_move(self, seat: int, level: str) -> str:
        """A computer's move among several people, none of whom it should hand the deal to."""
        return self.computer_move(seat, level)

    def allows(self, seat: int, move: str) -> bool:
        try:
            self.after(seat, move)
        except Refusal:
            return False
        return True

    def is_out(self, seat: int) -> bool:
        """Whether the seat has no more part in a deal that goes on."""
        return False

    # The rest matter only to a game with passes.

    @property
    def trick_began(self) -> int:
        """The turn token at which the present trick was led, or will be."""
        return self.turn_token

    def can_only_pass(self, seat: int) -> bool:
        return False

    def check_ahead(self, seat: int, move: str) -> None:
        """Raises Refusal for a play that can't be legal when the seat's turn comes in this trick."""
        raise Refusal(Reason.NOT_YOUR_TURN)

    @property
    def visibly_must_pass(self) -> bool:
        """Whether everyone can see, from public facts alone, that the seat to act can only pass."""
        return False


class RankedBy(Enum):
    PENALTY = auto()  # With seasons, and several orders.
    WINS = auto()
    NOTHING = auto()


class Game(ABC):
    """A game's rules are JSON, which only that game reads."""

    name: str  # It is stored.
    ranked_by = RankedBy.WINS
    has_passes = False
    by_invitation = False  # Its lobby closes if either side leaves.
    options: tuple[Option[Any], ...] = ()  # Those that a host is offered.
    fixed_options: Mapping[str, OptionValue] = {}
    presets: Mapping[str, str] = {}  # Rules that a host may take in place of the server's, by name.
    switches: Mapping[str, tuple[str, ...]] = {}  # House rules that a host may set, with their positions.
    server_settings: tuple[Setting, ...] = ()

    @abstractmethod
    def deal(self, table: TableRecord, seats: int) -> DealRecord: ...

    @abstractmethod
    def replay(self, deal: DealRecord) -> Position:
        """Raises ValueError, and nothing else, for a record that makes no sense."""

    def server_rules(self, value_of: Callable[[Setting], str]) -> str:
        return "{}"

    def same_rules(self, one: str, other: str) -> bool:
        """Raises ValueError for rules that can't be read."""
        return one == other

    def positions(self, rules: str) -> Mapping[str, str]:
        """Where these rules have each of the `switches`."""
        return {}

    def with_switches(self, rules: str, positions: Mapping[str, str]) -> str:
        return rules

    def winner_opens(self, rules: str) -> bool:
        """Whether the last winner opens the next deal."""
        return False

    def is_competitive(self, table: TableRecord) -> bool:
        return False


def computer_seed(deal_seed: bytes | None, turn_token: int, seat: int) -> int:
    """From the deal, so that a restart doesn't change a computer's mind. Hashed, so that it can't redeal."""
    return int.from_bytes(hashlib.sha256(f"{deal_seed!r} {turn_token} {seat}".encode()).digest()[:8])
