"""Keeping a message up to date without sending every state that it passes through."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakMethod

from bot.runtime.background import Background
from bot.runtime.clock import Clock

Job = Callable[[], Awaitable[None]]


class Chore:
    """Runs its job one run at a time. However often it is asked during a run, one more follows."""

    def __init__(self, job: Job, clock: Clock, background: Background) -> None:
        # The job is a method of this chore's owner, and a cycle would keep a finished table in memory.
        self._job = WeakMethod(job)
        self._clock = clock
        self._background = background
        self._wanted = False
        self._running = False
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_time = 0.0

    def soon(self) -> None:
        self._wanted = True
        if not self._running and (job := self._job()):
            self._running = True
            self._background.start(self._run(job))

    def by(self, when: float) -> None:
        """Run at `when`, or earlier if asked to. A job that runs early should ask again."""
        if self._alarm is None or when < self._alarm_time:
            self.cancel_alarm()
            self._alarm, self._alarm_time = self._background.start(self._ring(when)), when

    def cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    async def _ring(self, when: float) -> None:
        await self._clock.sleep_until(when)
        self._alarm = None
        self.soon()

    async def _run(self, job: Job) -> None:
        try:
            while self._wanted:
                self._wanted = False
                await job()
        finally:
            self._running = False
