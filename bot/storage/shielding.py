"""Work that must not be left half done."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")


async def uninterrupted(work: Coroutine[Any, Any, Outcome]) -> Outcome:
    """Finish `work` even if the caller is cancelled. `asyncio.shield` would log a later failure."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([task])
    return task.result()
