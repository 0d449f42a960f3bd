"""The state of one tournament. It never changes: each step returns a new one. All of it is stored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.runtime.clock import MINUTE

FEWEST_PEOPLE, MOST_PEOPLE = 4, 64
SEATS = 4
SERVERS_RULES = "server"  # In place of a preset's name.


class TournamentReason(Enum):
    ORGANISER_ONLY = auto()
    NO_HOST = auto()
    OVER = auto()
    BEGUN = auto()
    FULL = auto()
    TOO_FEW = auto()
    TOO_LATE = auto()
    NOT_ENTERED = auto()
    REMOVED = auto()
    TIME_PASSED = auto()
    NO_ROUND_TO_COME = auto()


class TournamentStage(StrEnum):
    SIGN_UP = auto()
    ROLL_CALL = auto()
    BREAK = auto()  # Before each round, even the first.
    ROUND = auto()
    FINISHED = auto()
    CALLED_OFF = auto()


class Why(StrEnum):
    """That one was called off."""

    ORGANISER = auto()
    TOO_FEW = auto()
    MISSED = auto()  # The bot was off at its time.
    EVERYONE_LEFT = auto()
    NO_THREADS = auto()
    CHANNEL_GONE = auto()


class Status(StrEnum):
    IN = auto()
    UNCONFIRMED = auto()
    WITHDRAWN = auto()  # Until they come back.
    BARRED = auto()
    REMOVED = auto()


class Ranked(StrEnum):
    BY_SCORE = "score"
    BY_NET = "net"


class Entry(NamedTuple):
    status: Status
    heard_at: float


class Seating(NamedTuple):
    """One table's people for one round. A computer has the seat of any who is withdrawn."""

    people: tuple[int, ...]
    first_deal: int = 1


@dataclass(frozen=True)
class TournamentPlan:
    rounds: int = 3
    deals: int = 3  # A round.
    rules: str = SERVERS_RULES
    turn: int = MINUTE
    ranked: Ranked = Ranked.BY_SCORE


@dataclass(frozen=True, kw_only=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    locale: str
    number: int = 0  # In its server. One that never begins leaves it to the next.
    plan: TournamentPlan
    starts_at: float | None = None  # None leaves it to the organiser's Start.
    weekly: bool = False
    stage: TournamentStage = TournamentStage.SIGN_UP
    due: float = 0  # When the roll call, the break or the round ends.
    seen_at: float = 0  # When its clock was last known to be running.
    hurried: bool = False  # The roll call is the organiser's, and ends once everyone has answered.
    paused: bool = False  # For this break, or the one after this round.
    lacks_threads: bool = False
    why_off: Why | None = None
    rules: str = ""  # Settled as it begins.
    entries: Mapping[int, Entry] = field(default_factory=dict)  # By person, first come first.
    rounds: tuple[tuple[Seating, ...], ...] = ()
    settled: int = 0  # How many of the latest round's deals are over at every table.
    threads: Mapping[int, int] = field(default_factory=dict)  # By the table's number, from 1.
    reposts: int = 0  # How often its message has had to move to the bottom of the channel.

    @property
    def has_begun(self) -> bool:
        return bool(self.rules)

    @property
    def is_over(self) -> bool:
        return self.stage in (TournamentStage.FINISHED, TournamentStage.CALLED_OFF)

    @property
    def round(self) -> int:
        """The latest to have begun, from 1."""
        return len(self.rounds)

    @property
    def seatings(self) -> dict[int, Seating]:
        """The latest round's, by the table's number."""
        return dict(enumerate(self.rounds[-1], 1)) if self.rounds else {}

    @property
    def is_half_played(self) -> bool:
        played = (self.round - 1) * self.plan.deals + self.settled
        return 2 * played >= self.plan.rounds * self.plan.deals

    @property
    def takes_newcomers(self) -> bool:
        is_all_dealt = self.round == self.plan.rounds and self.plan.deals == 1
        return not (self.is_over or self.is_half_played or is_all_dealt)

    def who(self, *statuses: Status) -> list[int]:
        return [user_id for user_id, entry in self.entries.items() if entry.status in statuses]

    def status_of(self, user_id: int) -> Status | None:
        return self.entries[user_id].status if user_id in self.entries else None

    def playing_at(self, seating: Seating) -> list[int]:
        return [user_id for user_id in seating.people if self.status_of(user_id) is Status.IN]

    def table_of(self, user_id: int) -> int | None:
        """Its number, in the latest round."""
        return next((number for number, each in self.seatings.items() if user_id in each.people), None)

    def with_status(self, status: Status, *user_ids: int) -> Tournament:
        changed = {user_id: self.entries[user_id]._replace(status=status) for user_id in user_ids}
        return replace(self, entries={**self.entries, **changed})

    def without(self, *user_ids: int) -> Tournament:
        return replace(self, entries={who: each for who, each in self.entries.items() if who not in user_ids})

    def called_off(self, why: Why) -> Tournament:
        goes_on = self.weekly and why not in (Why.ORGANISER, Why.CHANNEL_GONE)
        return (
            self
            if self.is_over
            else replace(self, stage=TournamentStage.CALLED_OFF, why_off=why, weekly=goes_on)
        )
