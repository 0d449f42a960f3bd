"""Rate limits: for each channel, for each interaction's token, and for the whole bot."""

import math
import time
from dataclasses import dataclass

from tests.standin.wire import json_response


@dataclass
class Window:
    ends: float
    calls_left: int

    @property
    def seconds_left(self):
        return max(1, math.ceil(1000 * (self.ends - time.perf_counter()))) / 1000


def counts_globally(request):
    return request.path.startswith("/api/") and "token" not in request.match_info


class Limits:
    def __init__(self, conditions):
        self._conditions, self._windows, self._channel_calls = conditions, {}, 0

    def admit(self, request):
        """Count a call. Returns a 429 if it is one too many, or else None, and the headers for its answer."""
        where = request.match_info
        route = (request.method, where.get("channel"))
        if "channel" in where:
            self._begin_long_limits(route)
        if counts_globally(request):
            window = self._spend("global", self._conditions.global_limit)
            if window.calls_left < 0:
                return _too_many(window, "global"), {"X-RateLimit-Global": "true"}
        if (window := self._windows.get(route)) and window.ends > time.perf_counter():
            return _too_many(window, "shared"), {}

        if "channel" in where:
            bucket = "threads" if request.path.endswith("/threads") else f"channel-{request.method}"
            owner, limit = where["channel"], self._conditions.channel_limit
        elif "token" in where and "application" in where:  # An interaction's first answer has no limit.
            bucket, owner, limit = "token", where["token"], self._conditions.token_limit
        else:
            return None, {}
        window = self._spend((bucket, owner), limit)
        return _too_many(window, "user") if window.calls_left < 0 else None, {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit[0]),
            "X-RateLimit-Remaining": str(max(0, window.calls_left)),
            "X-RateLimit-Reset": f"{time.time() + window.seconds_left:.3f}",
            "X-RateLimit-Reset-After": str(window.seconds_left),
        }

    def _begin_long_limits(self, route):
        self._channel_calls += 1
        limits = {"global": self._conditions.long_global_limits, route: self._conditions.long_route_limits}
        for key, by_call in limits.items():
            if seconds := by_call.get(self._channel_calls):
                self._windows[key] = Window(time.perf_counter() + seconds, 0)

    def _spend(self, key, limit):
        (calls, seconds), now = limit, time.perf_counter()
        if key not in self._windows or self._windows[key].ends <= now:
            self._windows[key] = Window(now + seconds, calls)
        self._windows[key].calls_left -= 1
        return self._windows[key]


def _too_many(window, scope):
    wait = window.seconds_left
    body = {"message": "You are being rate limited.", "retry_after": wait, "global": scope == "global"}
    response = json_response(body, 429)
    response.headers.update({"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": scope})
    return response
