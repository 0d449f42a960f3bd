"""Holds each request until Discord allows it: under 50 a second, and none that a 429 has forbidden."""

import asyncio
import json
import re
from collections import deque
from contextvars import ContextVar
from enum import Enum
from http import HTTPStatus
from types import SimpleNamespace

import aiohttp

from bot.runtime.clock import Clock
from bot.ui.transport import time_limit

# 40 a second, evenly.
_REQUESTS_A_WINDOW = 4
_WINDOW_SECONDS = 0.1
# A request arrives at some time before its response does. So however delivery bunches them, no more than this
# arrive in any second if each holds a place until a second after its response.
_MOST_ARRIVALS = 45
_EXEMPT_ROUTES = ("/interactions/", "/webhooks/")
_EVERY_ROUTE = ""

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
        # discord.py makes the refused call wait, but lets most others run into the same 429.
        self._holds: dict[asyncio.Event, str] = {}  # The route that is shut until each is set.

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
        """Every request passes through this, discord.py's own retries among them."""

        async def before(
            _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
        ) -> None:
            time_limit.awaiting_permission()
            path = request.url.path
            if path.startswith("/api/") and not any(route in path for route in _EXEMPT_ROUTES):
                context.route = request.method + re.sub(r"/messages/\d+", "/messages/*", path)
                while hold := self._hold_on(context.route):
                    await self._clock.wait_for(hold)
                if not _has_waited.get():
                    await self.wait(Priority.MESSAGE)
                _has_waited.set(False)
                await self._may_arrive.acquire()
                context.counted = True
            time_limit.request_sent()

        async def read(
            _session: object, context: SimpleNamespace, request: aiohttp.TraceRequestEndParams
        ) -> None:
            if (response := request.response).status == HTTPStatus.SWITCHING_PROTOCOLS:
                return  # The gateway.
            body = await response.read()  # It can hang too.
            time_limit.answered(response.status)
            if response.status == HTTPStatus.TOO_MANY_REQUESTS and "route" in vars(context):
                seconds, is_global = _wait_asked_for(response, body)
                self._hold(_EVERY_ROUTE if is_global else context.route, seconds)

        async def after(_session: object, context: SimpleNamespace, _outcome: object) -> None:
            if vars(context).pop("counted", False):
                self._clock.call_later(1, self._may_arrive.release)

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(before)
        trace.on_request_end.extend([after, read])
        trace.on_request_exception.append(after)
        return trace

    def _hold(self, route: str, seconds: float) -> None:
        def lift() -> None:
            del self._holds[hold]
            hold.set()
            self._let_go()

        self._holds[hold := asyncio.Event()] = route
        self._clock.call_later(seconds, lift)

    def _hold_on(self, route: str) -> asyncio.Event | None:
        return next((hold for hold, shut in self._holds.items() if shut in (route, _EVERY_ROUTE)), None)

    def _let_go(self) -> None:
        if self._hold_on(_EVERY_ROUTE):
            return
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


def _wait_asked_for(response: aiohttp.ClientResponse, body: bytes) -> tuple[float, bool]:
    """The seconds, and whether they are for every route."""
    try:
        said = json.loads(body)
        return float(said["retry_after"]), bool(said.get("global"))
    except (ValueError, KeyError, TypeError):  # Cloudflare's ban of the host, which discord.py only raises.
        seconds = response.headers.get("Retry-After", "")
        return int(seconds) if seconds.isdecimal() else 0, True
