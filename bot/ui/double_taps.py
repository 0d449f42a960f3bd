"""Discord's round trip makes people tap twice. This tells the second tap from a new one.

The second either has the first one's id, or lands on whatever the answer has put in that spot.
"""

from collections import OrderedDict
from dataclasses import dataclass
from math import inf

from bot.runtime.clock import Clock

_SAME_BUTTON_SECONDS = 2  # From the answer, which has yet to reach their screen.
_SAME_SPOT_SECONDS = 0.7  # Too soon to have read the button that is there now.


@dataclass
class Tap:
    custom_id: str
    spot: object  # Equal for two taps on one place of the screen.
    every_tap_counts: bool
    answered_at: float = inf


class DoubleTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last: OrderedDict[int, Tap] = OrderedDict()  # By person, oldest first.

    def is_repeat(self, user_id: int, tap: Tap) -> bool:
        last = self._last.get(user_id)
        if last is None or (last.every_tap_counts and tap.every_tap_counts):
            return False
        since = self._clock.now() - last.answered_at
        if tap.custom_id == last.custom_id:
            return since < _SAME_BUTTON_SECONDS
        # A finger takes some time. Only a script in a simulation reaches a new button in none.
        return tap.spot is not None and tap.spot == last.spot and 0 < since < _SAME_SPOT_SECONDS

    def begin(self, user_id: int, tap: Tap | None) -> None:
        """None is a command or a pick from a menu, after which any tap is a new one."""
        self._last.pop(user_id, None)
        stale = self._clock.now() - _SAME_BUTTON_SECONDS
        while self._last and next(iter(self._last.values())).answered_at < stale:
            self._last.popitem(last=False)
        if tap:
            self._last[user_id] = tap

    def end(self, tap: Tap, *, worked: bool) -> None:
        """One that was refused, or that failed, may be tried again at once."""
        tap.answered_at = self._clock.now() if worked else -inf
