"""What is stored, as plain immutable values. The enums' values are part of the database format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self

PASS = "pass"  # As a move.
ALL_TIME = 0  # In place of a season's number.
ORDINARY = "ordinary"  # The name of the mode that a table has unless a feature gives it another.

OptionValue = str | int | bool


class Phase(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    RESULT = auto()
    CLOSED = auto()


class Ending(StrEnum):
    """Why a table closed, or why its deal is being played out before it does."""

    ENDED = auto()
    VOIDED = auto()
    DECLINED = auto()
    ABANDONED = auto()
    EXPIRED = auto()
    TIME_UP = auto()
    REPLACED = auto()
    CHANNEL_GONE = auto()
    UNREADABLE = auto()


class Presence(StrEnum):
    HERE = auto()
    RESERVED = auto()
    AWAY = auto()


class Cause(StrEnum):
    PLAYER = auto()
    COMPUTER = auto()
    TIMEOUT = auto()
    ORDERED = auto()  # A queued move, or an automatic pass.


class Person(NamedTuple):
    id: int
    name: str
    avatar: str | None = None

    @property
    def forgotten(self) -> bool:
        return self.id < 0


@dataclass(frozen=True, slots=True)
class Seat:
    person: Person | None  # None for a computer.
    presence: Presence = Presence.HERE
    timeouts: int = 0
    queued_move: str | None = None  # A pass for the rest of a trick, or one play in it.
    queued_at: int | None = None  # The turn token at the time.
    ready: bool = False  # For a match's next deal.
    hinted: bool = False

    @property
    def user_id(self) -> int | None:
        return self.person.id if self.person else None

    @property
    def attended(self) -> bool:
        return self.person is not None and self.presence is Presence.HERE

    @property
    def may_play_again(self) -> bool:
        """Someone who only ran out of time has not said that they are leaving."""
        return self.attended or self.timeouts > 0


class MoveRecord(NamedTuple):
    seat: int
    move: str
    cause: Cause

    @property
    def was_picked(self) -> bool:
        """By the person, on their turn or ahead of it."""
        return self.cause is Cause.PLAYER or (self.cause is Cause.ORDERED and self.move != PASS)


class Result(NamedTuple):
    penalty: int
    won: bool
    drew: bool = False
    caught: bool = False  # With every card still in hand.
    # A feature that keeps standings fills in the rest.
    total: int | None = None  # A person's cumulative penalty this season.
    rating: int | None = None  # Theirs for the season, after a competitive deal.
    rating_change: int | None = None
    par: float | None = None  # The net points that the cards were worth.
    remark: str | None = None  # On one seat at most: what was remarkable.


@dataclass(frozen=True, slots=True)
class DealRecord:
    game: str
    rules: str
    seed: bytes
    hands: tuple[str, ...]
    deck: str = ""
    opener: int | None = None
    free_lead: bool = False  # The opener was the last winner, and could lead anything.
    moves: tuple[MoveRecord, ...] = ()
    results: tuple[Result, ...] = ()
    competitive: bool = False  # Settled as it is dealt.

    def own_moves(self, seat: int) -> list[int]:
        """The numbers of those that the person made on their turn, rather than the clock or a stand-in."""
        return [n for n, move in enumerate(self.moves) if (move.seat, move.cause) == (seat, Cause.PLAYER)]

    def seen_from(self, seat: int) -> Self:
        """With the table turned, so that this seat is the first."""
        size = len(self.hands)
        moves = tuple(move._replace(seat=(move.seat - seat) % size) for move in self.moves)
        hands, results = self.hands[seat:] + self.hands[:seat], self.results[seat:] + self.results[:seat]
        opener = None if self.opener is None else (self.opener - seat) % size
        return replace(self, hands=hands, opener=opener, moves=moves, results=results)

    def until(self, moves: int) -> Self:
        """The deal as it was after that many moves."""
        return replace(self, moves=self.moves[:moves], results=())


class Tally(NamedTuple):
    person: Person | None  # None for all the computers together.
    deals: int = 0
    wins: int = 0
    net: int = 0

    @property
    def user_id(self) -> int | None:
        return self.person.id if self.person else None


class Vote(NamedTuple):
    """On taking someone out of a match."""

    about: Person
    asked_by: Person
    agreed: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Group:
    """The people who play on from table to table. A whole number that stands for a person is their id."""

    id: int = 0  # Its first table's. That table itself has 0.
    waiting: tuple[Person, ...] = ()  # Longest first.
    # When each of those who wait last tapped, if that was lately. None until the step is committed.
    heard: Mapping[int, float | None] = field(default_factory=dict)
    passed_over: tuple[str, ...] = ()  # Pseudonyms of those who wait, and have let one seat go by.
    removed: tuple[str, ...] = ()  # Pseudonyms, not ids.
    evening: tuple[Tally, ...] = ()  # Before this table's deal.


@dataclass(frozen=True, slots=True)
class MatchSeats:
    """Who has come and gone in one match."""

    vacated: Mapping[int, Person] = field(default_factory=dict)  # By seat, whoever left it to a computer.
    timed_out: tuple[int, ...] = ()  # Before this table's deal.
    reseated_after: int = 0  # How many of its deals were played before the last change of people.


@dataclass(frozen=True, slots=True)
class Arrangements:
    """What is afoot at one table, besides its deal. None of it is handed on to the next."""

    newcomers: tuple[int, ...] = ()  # Seated from a waiting list.
    sitting_out: Person | None = None  # The last deal's biggest loser.
    dealt_out: tuple[int, ...] = ()  # They didn't answer, and so lost their seat or their place.
    left_result: tuple[str, ...] = ()  # Pseudonyms. No seat is kept for them.
    left_last_deal: tuple[str, ...] = ()  # Pseudonyms. A seat is kept for them, but they owe no answer.
    deal_held: bool = False  # The host's Deal freed a seat for someone who had to be asked first.
    deals_itself: bool = False  # Once everyone has answered.
    reserved_until: float | None = None  # At a slow table, no Deal takes a reserved seat before then.
    turn_outdated: bool = False  # The server's turn time has changed since these people's last deal.
    idle_host: str = ""  # The pseudonym of the last host to run out of time.
    vote: Vote | None = None
    host_due: float | None = None  # When the host will have kept others waiting for too long.
    host_waited_for: float = 0  # For how many seconds, by people who have since gone.
    called_role: int | None = None
    first_channel: int | None = None  # Of a second table: where its guests are waiting.
    left_channel: int | None = None  # The one that it gave up, to go on in private.
    moved_to: int | None = None  # The thread in which it goes on, as another table.
    moved_here: bool = False  # It is that other table.


NEW_GROUP, NEW_MATCH, NO_ARRANGEMENTS = Group(), MatchSeats(), Arrangements()


@dataclass(frozen=True, kw_only=True)
class TableRecord:
    id: int
    guild_id: int
    channel_id: int | None  # None for a private table, which only its players' panels show.
    opened_by: int
    host_id: int
    game_name: str
    mode_name: str = ORDINARY
    mode_state: str = "{}"  # JSON, which only that mode reads.
    rules: str
    own_rules: bool = True  # They were the server's when the table took them.
    options: Mapping[str, OptionValue]
    # What the host has changed since this deal ended, for the next.
    next_options: Mapping[str, OptionValue] = field(default_factory=dict)
    next_rules: str | None = None
    rules_outdated: bool = False  # The server's have changed since these people's last deal.
    locale: str = "en-US"
    seats: tuple[Seat, ...]
    phase: Phase = Phase.LOBBY
    deal: DealRecord | None = None
    deadline: float = 0
    paused_until: float | None = None
    pauses: int = 0
    ending: Ending | None = None
    ended_by: Person | None = None
    seed: bytes = field(repr=False)
    next_seed: bytes = field(repr=False)
    opener: int | None = None
    previous_id: int | None = None  # The table whose place it took.
    match_id: int
    # The points of each earlier deal: of the match, or of these seats. One that is struck has none.
    earlier: tuple[tuple[int, ...], ...] = ()
    struck: bool = False  # Its own deal. Only an admin's ruling stores this.
    ends_match: bool = False  # Settled as its deal is scored, so that no strike reopens a match.
    group: Group = NEW_GROUP
    match_seats: MatchSeats = NEW_MATCH
    arrangements: Arrangements = NO_ARRANGEMENTS


def net_points(penalties: Sequence[int]) -> tuple[int, ...]:
    """One number a seat. The winner, who alone has no penalty, collects what the others lose."""
    if penalties.count(0) != 1:
        return (0,) * len(penalties)
    return tuple(sum(penalties) if penalty == 0 else -penalty for penalty in penalties)
