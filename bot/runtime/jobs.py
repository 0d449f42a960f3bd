"""Slow jobs, each done in a short-lived process of low priority, so that no table waits for one.

A thread would compete with the event loop for the interpreter, and keep the memory that its job took.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from bot.runtime import worker

_LONGEST_JOB_SECONDS = 70  # So that a full queue is done within the 15 minutes that an answer can be edited.

Outcome = TypeVar("Outcome")


class Busy(Exception):
    def __init__(self, *, with_theirs: bool) -> None:
        self.with_theirs = with_theirs  # Or else the queue is full.


class JobFailed(Exception):
    pass


class _WorkerTraceback(Exception):
    """Brings the worker's frames into the log."""


class JobQueue:
    """One job at a time, in the order asked."""

    def __init__(self, places: int = 12) -> None:
        self._places = places
        self._waiting: set[int] = set()
        self._one_at_a_time = asyncio.Lock()

    def take_place(self, owner_id: int) -> ExitStack:
        """A place in the queue, one an owner, until what this returns is closed."""
        if owner_id in self._waiting or len(self._waiting) >= self._places:
            raise Busy(with_theirs=owner_id in self._waiting)
        self._waiting.add(owner_id)
        place = ExitStack()
        place.callback(self._waiting.remove, owner_id)
        return place

    async def do(self, job: Callable[[], Outcome]) -> Outcome:
        """`job` and its outcome are pickled, so it is a module's function, or a `partial` of one."""
        async with self._one_at_a_time:
            try:
                process = await asyncio.to_thread(_start_worker)
                try:
                    request = pickle.dumps(job)
                    done, _ = await asyncio.to_thread(process.communicate, request, _LONGEST_JOB_SECONDS)
                finally:
                    process.kill()
            except (OSError, subprocess.TimeoutExpired) as error:
                raise JobFailed(type(error).__name__) from None
        if process.returncode:
            kind, _, frames = done.decode(errors="replace").partition("\n")
            raise JobFailed(kind or f"exit code {process.returncode}") from _WorkerTraceback("\n" + frames)
        outcome: Outcome = pickle.loads(done)
        return outcome


def _start_worker() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # On Windows. Elsewhere it uses `nice`.
    )
