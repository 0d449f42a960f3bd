"""Slow jobs, each done in a short-lived process, so that no table waits for one.

A thread would compete with the event loop for the interpreter, and keep the memory that its job took.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from bot.runtime import worker
from bot.runtime.load import Load, Shed

_MOST_CPU_SECONDS = 300  # A slow board needs a minute for the longest job. Waiting for a core doesn't count.
# Any nicer, and a job would starve beside busy programs. Someone's own job is as urgent as the bot.
_NICENESS_OF_UPKEEP = 5
_NICENESS_A_STEP = 3  # For each thing that is shed besides pictures.

Outcome = TypeVar("Outcome")
OnPlace = Callable[[int], None]  # Told how many jobs are ahead, at first and whenever that changes.


class Busy(Exception):
    def __init__(self, *, with_theirs: bool) -> None:
        self.with_theirs = with_theirs  # Or else the queue is full.


class JobFailed(Exception):
    pass


class _WorkerTraceback(Exception):
    """Brings the worker's frames into the log."""


@dataclass(eq=False)
class _Turn:
    is_upkeep: bool
    on_place: OnPlace | None
    has_come: asyncio.Event = field(default_factory=asyncio.Event)
    process: subprocess.Popen[bytes] | None = None
    is_put_off: bool = False

    def give_way(self) -> None:
        self.is_put_off = True
        if self.process:
            self.process.kill()


class JobQueue:
    """One job at a time, in the order asked. Upkeep gives way, and is begun again later."""

    def __init__(self, load: Load, places: int = 12, most_cpu_seconds: float = _MOST_CPU_SECONDS) -> None:
        self._load = load
        self._places = places
        self._most_cpu_seconds = most_cpu_seconds
        self._waiting: set[int] = set()
        self._turns: list[_Turn] = []  # The first is under way.
        load.on_change.append(self._set_priority)

    def take_place(self, owner_id: int) -> ExitStack:
        """A place in the queue, one an owner, until what this returns is closed."""
        if owner_id in self._waiting or len(self._waiting) >= self._places:
            raise Busy(with_theirs=owner_id in self._waiting)
        self._waiting.add(owner_id)
        place = ExitStack()
        place.callback(self._waiting.remove, owner_id)
        return place

    async def do(self, job: Callable[[], Outcome], on_place: OnPlace | None = None) -> Outcome:
        """`job` and its outcome are pickled, so it is a module's function, or a `partial` of one."""
        return await self._do(job, _Turn(is_upkeep=False, on_place=on_place))

    async def do_as_upkeep(self, job: Callable[[], Outcome]) -> Outcome:
        """For one that nobody is waiting for. It must be safe to stop, and to do again."""
        while True:
            turn = _Turn(is_upkeep=True, on_place=None)
            try:
                return await self._do(job, turn)
            except JobFailed:
                if not turn.is_put_off:
                    raise

    async def _do(self, job: Callable[[], Outcome], turn: _Turn) -> Outcome:
        self._turns.append(turn)
        self._turns[1:] = sorted(self._turns[1:], key=lambda each: each.is_upkeep)
        try:
            self._move_up()
            await turn.has_come.wait()
            done, exit_code = await self._run(turn, pickle.dumps((job, self._most_cpu_seconds)))
        finally:
            self._turns.remove(turn)
            self._move_up()
        if exit_code:
            kind, _, frames = done.decode(errors="replace").partition("\n")
            raise JobFailed(kind or f"exit code {exit_code}") from _WorkerTraceback("\n" + frames)
        outcome: Outcome = pickle.loads(done)
        return outcome

    def _move_up(self) -> None:
        awaited = [turn for turn in self._turns if not turn.is_upkeep]
        for ahead, turn in enumerate(awaited):
            if turn.on_place:
                turn.on_place(ahead)
        for first in self._turns[:1]:
            first.has_come.set()
            if first.is_upkeep and awaited:
                first.give_way()

    async def _run(self, turn: _Turn, request: bytes) -> tuple[bytes, int]:
        try:
            process = turn.process = await asyncio.to_thread(_start_worker)
            try:
                self._set_priority()
                self._move_up()  # Someone may have come while it was starting.
                done, _ = await asyncio.to_thread(process.communicate, request)
            finally:
                process.kill()
        except OSError as error:
            raise JobFailed(type(error).__name__) from None
        return done, process.returncode

    def _set_priority(self) -> None:
        if sys.platform == "win32" or not self._turns or not (process := self._turns[0].process):
            return
        steps = max(0, self._load.shed - Shed.PICTURES)
        nicer = _NICENESS_A_STEP * steps + _NICENESS_OF_UPKEEP * self._turns[0].is_upkeep
        with suppress(OSError):  # It has ended, or may not be given back what it has lost.
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + nicer)


def _start_worker() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # On Windows.
    )
