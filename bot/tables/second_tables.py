"""Where a second table is being opened, so that two taps make one thread. A restart forgets it."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from bot.runtime.clock import MINUTE, Clock
from bot.tables.refusal import TableReason, TableRefusal

_TIME_TO_NOTICE_ONE = MINUTE


class SecondTables:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._claimed_until: dict[int, float] = {}  # By channel, which outlasts a deal.

    @contextmanager
    def claim(self, channel_id: int) -> Iterator[None]:
        """For as long as Discord takes."""
        now = self._clock.now()
        self._claimed_until = {each: until for each, until in self._claimed_until.items() if now < until}
        if channel_id in self._claimed_until:
            raise TableRefusal(TableReason.SECOND_TABLE_COMING)
        self._claimed_until[channel_id] = inf
        try:
            yield
        finally:
            if self._claimed_until.get(channel_id) == inf:
                del self._claimed_until[channel_id]

    def note_opened(self, channel_id: int) -> None:
        """The claim lasts a little longer, for taps by those who have yet to see it."""
        self._claimed_until[channel_id] = self._clock.now() + _TIME_TO_NOTICE_ONE
