import asyncio
from bisect import bisect_left
from itertools import pairwise

import aiohttp

from bot.runtime.clock import Clock
from bot.ui.transport.limiter import Limiter, Priority
from tests.standin.server import StandIn


class FastClock(Clock):
    """Jumps ahead whenever everyone is asleep."""

    def __init__(self, longest_timer=60):
        self.longest_timer = longest_timer
        self.time, self.alarms = 0.0, []

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        if seconds < self.longest_timer:
            self.alarms.append((self.time + seconds, callback))

    async def sleep(self, seconds):
        self.call_later(seconds, (alarm := asyncio.Event()).set)
        await alarm.wait()

    async def run(self, *work):
        everything = asyncio.gather(*work)
        while not (await asyncio.wait([everything], timeout=0.0001))[0]:
            if self.alarms:
                self.time = min(when for when, _ in self.alarms)
                for when, alarm in list(self.alarms):
                    if when <= self.time:
                        self.alarms.remove((when, alarm))
                        alarm()
        await everything


async def test_forty_a_second_with_messages_ahead_of_edits():
    clock, went = FastClock(), []
    limiter = Limiter(clock)

    async def request(priority, after):
        await clock.sleep(after)
        await limiter.wait(priority)
        went.append((clock.now(), priority))

    await clock.run(
        *(request(Priority.EDIT, 0) for _ in range(200)), *(request(Priority.MESSAGE, 1) for _ in range(20))
    )

    times = [when for when, _ in went]
    assert max(bisect_left(times, start + 0.999) - index for index, start in enumerate(times)) == 40
    assert max(when for when, priority in went if priority is Priority.MESSAGE) < 1.6
    assert times[-1] < 6


async def test_an_edit_that_becomes_urgent_goes_ahead_of_the_others():
    clock, went = FastClock(), []
    limiter = Limiter(clock)

    async def edit(table):
        await limiter.wait(Priority.EDIT, table)
        went.append(table)

    async def end_the_last_tables_deal():
        await clock.sleep(0.05)
        limiter.hurry(100)

    await clock.run(*map(edit, range(1, 101)), end_the_last_tables_deal())
    assert went == [1, 2, 3, 4, 100, *range(5, 100)]


async def test_requests_that_did_not_ask_wait_too_and_token_routes_do_not():
    clock, times = FastClock(longest_timer=1), {}  # Or it would jump ahead during each call.
    trace = Limiter(clock).http_trace()
    async with StandIn.running() as standin, aiohttp.ClientSession(trace_configs=[trace]) as session:

        async def call(route):
            for _ in range(9):
                await session.options(f"http://127.0.0.1:{standin.port}/api/v10/{route}")
                times.setdefault(route, []).append(round(clock.now(), 1))

        await clock.run(call("webhooks/1/token"))
        await clock.run(call("users/@me"))
    assert set(times["webhooks/1/token"]) == {0}
    assert [b > a for a, b in pairwise(times["users/@me"])].count(True) == 2
