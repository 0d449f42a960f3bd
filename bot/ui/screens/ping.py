"""A ping, before it is put into words."""

from enum import Enum, auto
from typing import NamedTuple


class About(Enum):
    MOVE = auto()
    SEAT_CHANGE = auto()  # One that they have been given, are offered or have lost.
    # The rest are for slow tables.
    RESERVED_SEAT = auto()
    DEALING = auto()
    RESULT = auto()
    NEXT_DEAL = auto()
    VOTE = auto()
    THREAD = auto()
    CLOSING = auto()


class Ping(NamedTuple):
    about: About
    user_ids: tuple[int, ...]
    due: float  # Infinite for one that isn't to be sent as things stand, but is still true if it has been.
    until: float | None = None  # When their time runs out.
    is_reminder: bool = False
