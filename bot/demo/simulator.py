"""Runs the bot on simcord. Only this and channels.py use its private parts, of the pinned version."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import simcord
from simcord.results import ResponseMessage

from bot.app import BigTwoBot
from bot.runtime.clock import Clock, Timer
from bot.storage.database import Database

# By default simcord naps for 50 ms after each click.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.0005  # type: ignore[index]


class _PatientEnv(simcord.Env):
    async def _settle_internal(self, **options: Any) -> None:
        """simcord would give a start-up only five seconds, which a busy machine can exceed."""
        options.pop("timeout", None)
        await super()._settle_internal(**options)


class _SimulatedTimer:
    """Like asyncio's own, it lets go of its callback when cancelled. simcord holds on to the task."""

    def __init__(self, wait: asyncio.Task[None], callback: Callable[[], object]) -> None:
        self._wait = wait
        self._callback: Callable[[], object] | None = callback
        wait.add_done_callback(self._time_is_up)

    def cancel(self) -> None:
        self._callback = None
        self._wait.cancel()

    def _time_is_up(self, wait: asyncio.Task[None]) -> None:
        callback, self._callback = self._callback, None
        if callback and not wait.cancelled():
            callback()


class _SimulatedClock(Clock):
    """Moves only with `advance_time`."""

    env: simcord.Env

    def now(self) -> float:
        return self.env.now().timestamp()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        # Any shorter wait is lost in rounding, and the time never comes.
        return _SimulatedTimer(asyncio.create_task(self.sleep(max(seconds, 1e-6))), callback)

    async def sleep(self, seconds: float) -> None:
        await self.env.external_wait(asyncio.sleep(seconds), reason="the bot's clock")

    async def wait_for(self, event: asyncio.Event) -> None:
        if not event.is_set():
            await self.env.external_wait(event.wait(), reason="a timer of the bot's")


class Simulator:
    env: simcord.Env
    env_type: type[simcord.Env] = _PatientEnv

    def __init__(self, path: Path, computer_delay: float) -> None:
        self.path = path
        self._computer_delay = computer_delay
        self._clock = _SimulatedClock()

    @asynccontextmanager
    async def running(self, arrange: Callable[[simcord.Env], None] | None = None) -> AsyncIterator[None]:
        """`arrange` makes what is to be there before the bot signs in."""
        await self._new_bot()
        # On a busy machine, a review can take a minute.
        self.env = self._clock.env = self.env_type(self.bot, shard_count=1, settle_timeout=120)
        try:
            if arrange:
                arrange(self.env)
            await self.env.start()
            yield
        finally:
            await self.env.shutdown()
            await self.database.close()
        self.env.raise_errors()

    async def _new_bot(self) -> None:
        self.database = await Database.open(self.path)
        self.bot = BigTwoBot(self.database, self._computer_delay, self._clock)

    def messages(self, channel_id: int, viewer_id: int | None = None) -> list[ResponseMessage]:
        """What this person sees, or else everyone, oldest first."""
        stored = sorted(self.env.backend.messages.get(channel_id, {}).items())
        return [ResponseMessage(self.env, each) for _id, each in stored if each.visible_to(viewer_id)]
