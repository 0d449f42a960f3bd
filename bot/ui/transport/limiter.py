"""Keeps the whole bot under Discord's limit of 50 requests a second."""

import asyncio
from bisect import bisect_left, insort
from collections import deque
from contextvars import ContextVar
from enum import IntEnum
from itertools import count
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


class Priority(IntEnum):
    MESSAGE = 0
    EDIT = 1  # Goes last. A table whose edit waits skips the states that it passes through meanwhile.


class Limiter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent = deque([float("-inf")] * _REQUESTS_A_WINDOW, maxlen=_REQUESTS_A_WINDOW)
        self._queue: list[tuple[Priority, int]] = []
        self._tickets = count()
        self._may_arrive = asyncio.Semaphore(_MOST_ARRIVALS)

    async def wait(self, priority: Priority) -> None:
        """Return when this task's next request may go, so that it can then be built from the latest state."""
        ticket = (priority, next(self._tickets))
        insort(self._queue, ticket)
        try:
            while (left := self._wait_for_place(bisect_left(self._queue, ticket))) > 0:
                await self._clock.sleep(max(left, 0.002))
        finally:
            self._queue.remove(ticket)
        self._recent.append(self._clock.now())
        _has_waited.set(True)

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

    def _wait_for_place(self, place: int) -> float:
        windows, slot = divmod(place, _REQUESTS_A_WINDOW)
        age = self._clock.now() - self._recent[slot]
        if self._may_arrive.locked():  # Waiting here keeps the order of priority, and the state fresh.
            age = 0
        # A negative age means that the system's clock was set back.
        return windows * _WINDOW_SECONDS + (_WINDOW_SECONDS - age if 0 <= age < _WINDOW_SECONDS else 0)
