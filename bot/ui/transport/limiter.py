"""Keeps the whole bot under Discord's limit of 50 requests a second."""

import asyncio
from collections import deque
from contextvars import ContextVar
from enum import Enum
from types import SimpleNamespace

import aiohttp

from bot.runtime.clock import Clock

# 40 a second, evenly.
_REQUESTS_A_WINDOW = 4
_WINDOW_SECONDS = 0.1
# A request arrives at some time before its response does. So however delivery bunches them, no more than this
# arrive in any second if each holds a place until a second after its response.
_MOST_ARRIVALS = 45
_EXEMPT_ROUTES = ("/interactions/", "/webhooks/")

_has_waited: ContextVar[bool] = ContextVar("has_waited", default=False)


class Priority(Enum):
    MESSAGE = 0
    EDIT = 1  # Goes last. A table whose edit waits skips the states that it passes through meanwhile.


class Limiter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent = deque([float("-inf")] * _REQUESTS_A_WINDOW, maxlen=_REQUESTS_A_WINDOW)
        self._queues: dict[Priority, dict[object, asyncio.Event]] = {priority: {} for priority in Priority}
        self._timer_set = False
        self._may_arrive = asyncio.Semaphore(_MOST_ARRIVALS)

    async def wait(self, priority: Priority, waiter: object = None) -> None:
        """Return when this task's next request may go, so that it can then be built from the latest state."""
        may_go = asyncio.Event()
        self._queues[priority][waiter or may_go] = may_go
        self._let_go()
        try:
            await self._clock.wait_for(may_go)
        finally:
            for queue in self._queues.values():
                queue.pop(waiter or may_go, None)
        _has_waited.set(True)

    def hurry(self, waiter: object) -> None:
        """If its edit is waiting, it goes with the messages."""
        if may_go := self._queues[Priority.EDIT].pop(waiter, None):
            self._queues[Priority.MESSAGE][waiter] = may_go

    def http_trace(self) -> aiohttp.TraceConfig:
        """Makes every other request wait too, discord.py's own retries among them."""

        async def before(
            _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
        ) -> None:
            path = request.url.path
            if path.startswith("/api/") and not any(route in path for route in _EXEMPT_ROUTES):
                if not _has_waited.get():
                    await self.wait(Priority.MESSAGE)
                _has_waited.set(False)
                await self._may_arrive.acquire()
                context.counted = True

        async def after(_session: object, context: SimpleNamespace, _outcome: object) -> None:
            if vars(context).pop("counted", False):
                self._clock.call_later(1, self._may_arrive.release)

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(before)
        trace.on_request_end.append(after)
        trace.on_request_exception.append(after)
        return trace

    def _let_go(self) -> None:
        while not self._timer_set and (queue := next(filter(None, self._queues.values()), None)):
            # Waiting here for a place to arrive in keeps the order of priority, and the state fresh.
            age = 0 if self._may_arrive.locked() else self._clock.now() - self._recent[0]
            if 0 <= age < _WINDOW_SECONDS:  # A negative age means that the system's clock was set back.
                self._timer_set = True
                self._clock.call_later(max(_WINDOW_SECONDS - age, 0.002), self._time_is_up)
            else:
                self._recent.append(self._clock.now())
                queue.pop(next(iter(queue))).set()

    def _time_is_up(self) -> None:
        self._timer_set = False
        self._let_go()
