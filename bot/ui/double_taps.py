"""Discord's round trip makes people tap twice. This tells the second tap from a new one.

The second either has the first one's id, or lands on whatever the answer has put under their finger.
"""

from collections import OrderedDict
from dataclasses import dataclass
from math import inf

from bot.runtime.clock import Clock

_SAME_BUTTON_SECONDS = 2  # From the answer, which has yet to reach their screen.
_SAME_ROW_SECONDS = 0.7  # Too soon to have read the buttons that are there now.
_USUAL_ANSWER_SECONDS = 2


@dataclass
class Tap:
    custom_id: str
    row: int | None  # From the bottom. With None, the answer may put any row under the finger.
    every_tap_counts: bool
    answered_at: float = inf  # Until then, when it is expected to be.


class DoubleTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last: OrderedDict[int, Tap] = OrderedDict()  # By person, oldest first.

    def is_repeat(self, user_id: int, tap: Tap) -> bool:
        last = self._last.get(user_id)
        if last is None or last.every_tap_counts or tap.every_tap_counts:
            return False
        since = self._clock.now() - last.answered_at
        if tap.custom_id == last.custom_id:
            return since < _SAME_BUTTON_SECONDS
        # A finger takes some time. Only a script in a simulation reaches a new button in none.
        return last.row in (None, tap.row) and since != 0 and since < _SAME_ROW_SECONDS

    def begin(self, user_id: int, tap: Tap | None) -> None:
        """None is a command or a pick from a menu, after which any tap is a new one."""
        self._last.pop(user_id, None)
        stale = self._clock.now() - _SAME_BUTTON_SECONDS
        while self._last and next(iter(self._last.values())).answered_at < stale:
            self._last.popitem(last=False)
        if tap:
            tap.answered_at = self._clock.now() + _USUAL_ANSWER_SECONDS
            self._last[user_id] = tap

    def end(self, tap: Tap, *, worked: bool) -> None:
        """One that was refused may be tried again at once."""
        tap.answered_at = self._clock.now() if worked else -inf
