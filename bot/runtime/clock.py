"""Time, passed in so that a simulation can supply its own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

MINUTE = 60
HOUR = 60 * MINUTE


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock:
    def now(self) -> float:
        """Seconds since 1970."""
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def wait_for(self, event: asyncio.Event) -> None:
        """One that a timer sets, so that a simulation knows that only time can end the wait."""
        await event.wait()

    async def sleep_until(self, when: float) -> None:
        # Timers and the wall clock drift apart, so one sleep can end early.
        while (left := when - self.now()) > 0:
            await self.sleep(max(left, 0.001))
