"""Whether a panel is on its owner's screen, and when to post it anew so that it is.

A phone stays at the bottom of the channel, and has room for a hand and one short notice. Discord doesn't say
how tall a chat message is, so any other message counts as too tall.
"""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from bot.storage.records import Phase
from bot.ui.messages.live import NOW

_STILL_TAPPING_SECONDS = 4
_MESSAGES_REMEMBERED = 12
# While someone is waited for, the panel follows the chat down: but not at every message, nor for ever.
_FAR_UP_FOR_A_HAND, _FAR_UP_OTHERWISE = 3, 6
_FOLLOW_GAP_SECONDS = 8
_MOST_FOLLOWS = 3


class Height(Enum):
    NOTICE = auto()
    UNKNOWN = auto()
    TABLE = auto()


class Moment(NamedTuple):
    """A stretch of play for which the panel is brought into sight once."""

    table_id: int
    phase: Phase
    own_turn: int | None  # Its turn token, if it is theirs.
    awaited: bool  # A tap of theirs is the next thing to happen.


class Sight:
    """Discord's ids grow with time, so a message with a greater id is further down."""

    def __init__(self, counting_from: int) -> None:
        self._counting_from = counting_from  # What was posted before this id is unknown.
        self._latest: dict[int, Height] = {}
        self._in_sight_at: Moment | None = None
        self._last_tap = 0
        self._tapping_until = self._next_follow = NOW
        self._follows = 0
        self._copy_below = False

    def note(self, message_id: int, height: Height) -> None:
        self._latest[message_id] = height
        if len(self._latest) > _MESSAGES_REMEMBERED:
            del self._latest[min(self._latest)]

    def forget(self, message_ids: Collection[int]) -> None:
        for message_id in message_ids:
            self._latest.pop(message_id, None)

    def is_tapping(self, now: float) -> bool:
        return now < self._tapping_until

    def tapped(self, tap_id: int, moment: Moment | None, now: float) -> None:
        """They can see it, and have more to do there."""
        self._in_sight_at, self._last_tap, self._tapping_until = moment, tap_id, now + _STILL_TAPPING_SECONDS

    def finished_tapping(self) -> None:
        self._tapping_until = NOW

    def may_have_a_copy_below(self) -> None:
        """A post that seemed to fail may have landed. It can't be found, so the panel must go below it."""
        self._copy_below = True

    def posted(self, moment: Moment | None, now: float) -> None:
        self._copy_below = False
        self._follows = self._follows + 1 if moment == self._in_sight_at else 0
        self._in_sight_at, self._next_follow = moment, now + _FOLLOW_GAP_SECONDS

    def when_to_move(self, panel_id: int, moment: Moment) -> float | None:
        if self._copy_below:
            return self._tapping_until
        if moment != self._in_sight_at:
            if self._calls_for_a_look(moment) and self._is_buried(panel_id):
                return self._tapping_until
            self._in_sight_at, self._follows = moment, 0
        since_seen = self._below(max(panel_id, self._last_tap))
        if Height.TABLE in since_seen or (moment.awaited and self._below(panel_id).count(Height.NOTICE) > 1):
            return self._tapping_until
        far_up = _FAR_UP_OTHERWISE if moment.own_turn is None else _FAR_UP_FOR_A_HAND
        if moment.awaited and len(since_seen) >= far_up and self._follows < _MOST_FOLLOWS:
            return max(self._tapping_until, self._next_follow)
        return None

    def _calls_for_a_look(self, moment: Moment) -> bool:
        before = self._in_sight_at
        same_phase = before is not None and (before.table_id, before.phase) == (moment.table_id, moment.phase)
        return moment.own_turn is not None or not same_phase

    def _is_buried(self, panel_id: int) -> bool:
        return panel_id < self._counting_from or self._below(panel_id) not in ([], [Height.NOTICE])

    def _below(self, message_id: int) -> list[Height]:
        return [height for other, height in self._latest.items() if other > message_id]
