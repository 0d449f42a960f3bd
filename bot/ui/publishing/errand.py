"""What to do when a channel won't take a message: wait and retry, stop, or give the table up."""

import logging
from collections.abc import Awaitable, Callable

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.ui.chore import Chore
from bot.ui.transport.faults import DISCORD_FAILURES, Fault, describe, fault_of

log = logging.getLogger(__name__)

_RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120, 300, 600)
_LONGEST_WAIT_FOR_NEWS = 4


class Errand:
    """Runs a `catch_up` until it has nothing left to do."""

    def __init__(
        self,
        catch_up: Callable[[], Awaitable[float | None]],
        on_rest: Callable[[Fault | None], Awaitable[None]],
        clock: Clock,
        background: Background,
    ) -> None:
        self.refusals = 0  # How often running Discord has denied access.
        self.blocked = False
        self.resting = True
        self._catch_up = catch_up
        self._on_rest = on_rest
        self._clock = clock
        self._chore = Chore(self._run, clock, background)
        self._requests = 0
        self._failures = 0
        self._not_before = 0.0

    def request(self) -> None:
        self._requests += 1
        self.resting = False
        # A long wait is for a table at which nothing happens. This may also be the end of an outage.
        self._not_before = min(self._not_before, self._clock.now() + _LONGEST_WAIT_FOR_NEWS)
        self._chore.soon()

    def unblock(self) -> None:
        if self.blocked:
            self.blocked = False
            self.request()

    async def _run(self) -> None:
        requests, fault, again = self._requests, None, None
        if self._clock.now() < self._not_before:
            again = self._not_before
        elif not self.blocked:
            try:
                again = await self._catch_up()
                self._failures = self.refusals = 0
            except DISCORD_FAILURES as error:
                fault = fault_of(error)
                again = self._after_failure(fault, error)
        if again is not None:
            self._chore.by(again)
        elif requests == self._requests:
            self._chore.cancel_alarm()
            self.resting = True
            await self._on_rest(fault)

    def _after_failure(self, fault: Fault, error: Exception) -> float | None:
        level = logging.ERROR if fault is Fault.UNEXPECTED else logging.WARNING
        log.log(level, "A channel did not take a table's message: %s", describe(error))
        if fault is Fault.NO_ACCESS:
            # Refused calls count toward a ban, so only someone's click starts them again.
            self.blocked = True
            self.refusals += 1
        elif fault is Fault.TRANSIENT and self._failures < len(_RETRY_SECONDS):
            self._not_before = self._clock.now() + _RETRY_SECONDS[self._failures]
            self._failures += 1
            return self._not_before
        self._failures = 0
        return None
