"""Work that nobody waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")


class Background:
    """Keeps tasks alive, logs their failures, and stops them together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self.stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        return self._keep(asyncio.create_task(work))

    def join(self) -> None:
        """Make the caller's task one of these. Once they have stopped, it ends here."""
        task = asyncio.current_task()
        if self.stopped or task is None:
            raise asyncio.CancelledError
        self._keep(task)

    def _keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        if self.stopped:
            task.cancel()
        return task

    async def stop(self) -> None:
        self.stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)


async def uninterrupted(work: Coroutine[Any, Any, Outcome]) -> Outcome:
    """Finish `work` even if the caller is cancelled. `asyncio.shield` would log a later failure."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([task])
    return task.result()
