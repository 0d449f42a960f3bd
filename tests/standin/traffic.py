"""What every call passes through: the records, the bot's token, and any latency, limits and faults."""

import asyncio
import time
from bisect import bisect_left
from collections import Counter
from random import Random
from typing import NamedTuple

from aiohttp import web

from tests.standin.limits import Limits, counts_globally
from tests.standin.wire import TOKEN, Refused, json_response

SERVER_ERRORS = (500, 502, 503, 504)


class Request(NamedTuple):
    time: float
    method: str
    path: str


def busiest_second(times):
    return max((bisect_left(times, start + 1) - index for index, start in enumerate(times)), default=0)


class Traffic:
    def __init__(self):
        self.arrivals = []  # Every call.
        self.requests = []  # Those that count toward the global limit.
        self.refusals = Counter()  # By status, the answers for which Discord bans a host.
        self.faults = []  # (method, part of the path, status), each used once.
        self.faults_drawn = Counter()  # By name.
        self.limits_met = Counter()  # By scope: "global", "shared" for a long route limit, or "user".
        self.set_conditions(None)

    def set_conditions(self, conditions):
        self.conditions = conditions
        if conditions:
            self._limits = Limits(conditions)
            self._call_chance, self._event_chance = Random(conditions.seed), Random(conditions.seed + 1)

    def event_delay(self):
        return self.conditions.draw_one_way_seconds(self._event_chance) if self.conditions else 0

    @web.middleware
    async def middleware(self, request, handler):
        if request.path.startswith("/gateway"):
            return await handler(request)
        self.arrivals.append(Request(time.perf_counter(), request.method, request.path))
        if counts_globally(request):
            self.requests.append(self.arrivals[-1])
        try:
            response = await (self._under_conditions if self.conditions else self._answer)(request, handler)
        except ConnectionError:  # The bot was killed in the middle of its request.
            return web.Response(status=499)
        if response.status in (401, 403, 429):
            self.refusals[response.status] += 1
        return response

    async def _under_conditions(self, request, handler):
        # Each call has a Random of its own, so the nth call meets the same fate however the calls overlap.
        conditions, limits, chance = self.conditions, self._limits, Random(self._call_chance.random())
        await request.read()  # What was sent arrives, even if the sender gives up meanwhile.
        await asyncio.sleep(conditions.draw_one_way_seconds(chance))

        response, headers = limits.admit(request)
        if response is not None:
            self.limits_met[response.headers["X-RateLimit-Scope"]] += 1
        fault = conditions.draw_fault(chance) if response is None else None
        if fault:
            self.faults_drawn[fault] += 1
        if fault == "hanging":
            await asyncio.sleep(conditions.hang_seconds)
        if fault == "reordered":
            request.match_info["late_by"] = chance.uniform(*conditions.late_by)
        if response is None and fault not in ("failing", "hanging"):
            response = await self._answer(request, handler)

        await asyncio.sleep(conditions.draw_one_way_seconds(chance))
        if fault == "lost" and chance.random() < 0.5 and request.transport:
            request.transport.abort()
        if fault in ("failing", "hanging", "lost"):
            return web.Response(status=chance.choice(SERVER_ERRORS), text="upstream connect error")
        response.headers.update(headers)
        return response

    async def _answer(self, request, handler):
        if counts_globally(request) and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return json_response({"code": 0, "message": "401: Unauthorized"}, 401)
        for fault in self.faults:
            method, part, status = fault
            if method == request.method and part in request.path:
                self.faults.remove(fault)
                body = {"code": 50027 if status == 401 else 0, "message": "fault"}
                return json_response(body | {"retry_after": 0.3, "global": False}, status)
        try:
            return await handler(request)
        except Refused as refused:
            return refused.response
