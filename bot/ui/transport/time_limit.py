"""Tells a call that hangs from one that is waiting for Discord's permission.

discord.py waits inside a call: before a request, after a 429, and after a success that empties a bucket.
Cancelling it there would lose the success, retry too soon, or leave its global gate shut for good.
So a call's time runs only from when a request goes out until Discord answers.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class _Allowance:
    timeout: asyncio.Timeout
    seconds: float
    left: float


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@asynccontextmanager
async def time_limit(seconds: float) -> AsyncIterator[None]:
    async with asyncio.timeout(None) as timeout:
        outer = _allowance.set(_Allowance(timeout, seconds, seconds))
        try:
            yield
        finally:
            _allowance.reset(outer)


def awaiting_permission() -> None:
    if (allowance := _allowance.get()) and (due := allowance.timeout.when()) is not None:
        allowance.left = due - asyncio.get_running_loop().time()
        allowance.timeout.reschedule(None)


def request_sent() -> None:
    if allowance := _allowance.get():
        allowance.timeout.reschedule(asyncio.get_running_loop().time() + allowance.left)


def answered(status: int) -> None:
    """A 5xx is no answer, so the time runs on through discord.py's retries."""
    if status < 500 and (allowance := _allowance.get()):
        allowance.left = allowance.seconds
        allowance.timeout.reschedule(None)
