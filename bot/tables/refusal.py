"""Why a table says no. Like the engine, it gives a reason and leaves the words to the interface."""

from enum import Enum, auto


class TableReason(Enum):
    NO_TABLE = auto()
    OLD_TABLE = auto()
    JUST_LEFT = auto()
    NOT_THEIR_TABLE = auto()
    MOVE_NOT_SAVED = auto()
    ALREADY_OPEN = auto()
    PEOPLE_WAITING = auto()
    TOO_BUSY = auto()
    SERVER_LIMIT = auto()
    PERSON_LIMIT = auto()
    PRIVATE_LIMIT = auto()
    CHALLENGE_TOO_SOON = auto()
    CHALLENGES_REFUSED = auto()
    LIST_FULL = auto()
    TOO_FEW_SEATS = auto()
    ALREADY_DEALT = auto()
    SEATS_RESERVED = auto()
    NOT_SEATED = auto()
    NOT_A_PLAYER = auto()
    HOST_ONLY = auto()
    HOST_ENDS = auto()
    ADMIN_ONLY = auto()
    BARRED = auto()
    OPPONENT_BARRED = auto()
    NO_DEAL = auto()
    DEAL_UNDER_WAY = auto()
    PLAYING_OUT = auto()
    EARLIER_TURN = auto()
    NOT_LED = auto()
    ALREADY_OUT = auto()
    PAUSED = auto()
    NO_PAUSES_LEFT = auto()
    NO_TRACKER = auto()
    NO_HINTS = auto()
    NO_SUCH_DEAL = auto()
    STILL_SEATED = auto()
    UNKNOWN_CHOICE = auto()
    TURN_TOO_LONG = auto()
    TOO_FEW_WAITING = auto()
    SECOND_TABLE_COMING = auto()
    ALREADY_CALLED = auto()
    NOBODY_NEEDED = auto()
    NO_ROLE = auto()
    ROLE_NOT_MENTIONABLE = auto()
    REMOVED = auto()
    REMOVING_SELF = auto()
    REMOVING_IN_A_DEAL = auto()
    HOST_REMOVES = auto()
    NOT_AT_TABLE = auto()
    NOBODY_TO_AGREE = auto()
    NOT_A_VOTER = auto()
    VOTE_OVER = auto()


class TableRefusal(Exception):
    """A feature may have an enum of reasons of its own."""

    def __init__(self, reason: Enum) -> None:
        super().__init__(reason.name)
        self.reason = reason


class MoveTurnedDown(TableRefusal):
    """By a mode that wants to remember it."""

    def __init__(self, reason: Enum, mode_state: str) -> None:
        super().__init__(reason)
        self.mode_state = mode_state
