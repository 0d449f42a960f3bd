"""Keeps something in Discord up to date: a table's message, its notices, or a private panel.

Nothing queues states. One call is made at a time, from the latest state, until nothing differs.
"""

import logging
from abc import ABC, abstractmethod
from dataclasses import dataclass

import discord

from bot.runtime.clock import Timer
from bot.tables.core import Core
from bot.ui.emojis import SuitEmojis
from bot.ui.messages.painter import Painter
from bot.ui.screens.contracts import Drawing
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.limiter import Limiter

log = logging.getLogger(__name__)

NOW = 0.0
_RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120, 300, 600)
_LONGEST_WAIT_WITH_NEWS = 4


@dataclass(frozen=True, kw_only=True)
class MessageServices:
    core: Core
    client: discord.Client
    emojis: SuitEmojis
    limiter: Limiter
    painter: Painter
    drawing: Drawing


class LiveMessage(ABC):
    def __init__(self, services: MessageServices) -> None:
        self.failures = 0  # Since the last call that worked.
        self.blocked = False  # Refused calls count toward a ban, so only `unblock` starts them again.
        self.finished = False  # It has nothing more to send, unless something changes.
        self._services = services
        self._core = services.core
        self._clock = services.core.clock
        self._sending = False
        self._retry_at: float | None = NOW  # None once it has given up until something changes.
        self._timer: Timer | None = None
        self._timer_due: float | None = None

    @abstractmethod
    def next_due(self) -> float | None:
        """When to make the next call, or to ask again: NOW, a time, or None if there is nothing to send."""

    @abstractmethod
    async def send_next(self) -> None:
        """Make one call, from the latest state."""

    @abstractmethod
    def message_lost(self) -> None:
        """The message that the last call was about is out of reach."""

    @abstractmethod
    async def channel_gone(self) -> None: ...

    @abstractmethod
    def on_idle(self) -> None:
        """Nothing is to be sent just now."""

    def refresh(self) -> None:
        """Something may have changed."""
        # A long wait is for a table at which nothing happens. This may also be the end of an outage.
        self._retry_at = min(self._retry_at or NOW, self._clock.now() + _LONGEST_WAIT_WITH_NEWS)
        self._schedule()

    def unblock(self) -> None:
        if self.blocked:
            self.blocked = False
            self.refresh()

    def _schedule(self) -> None:
        if self._sending:
            return  # The call's end leads back here.
        due = self._when_to_send()
        self.finished = due is None
        if due is not None and due <= self._clock.now():
            self._sending = True
            self._core.background.start(self._send())
        else:
            self._set_timer(due)
            self.on_idle()

    def _when_to_send(self) -> float | None:
        if self.blocked or self._retry_at is None:
            return None
        try:
            due = self.next_due()
        except Exception:
            log.exception("A message could not be worked out")
            self._retry_later()
            return self._retry_at
        return None if due is None else max(due, self._retry_at)

    async def _send(self) -> None:
        try:
            await self.send_next()
            self.failures = 0
        except CallFailed as failed:
            await self._respond_to(failed)
        except Exception:
            log.exception("A message could not be sent")
            self._retry_later()
        finally:
            self._sending = False
        self._schedule()

    async def _respond_to(self, failed: CallFailed) -> None:
        level = {Fault.MESSAGE_LOST: logging.DEBUG, Fault.UNEXPECTED: logging.ERROR}
        log.log(level.get(failed.fault, logging.WARNING), "Discord did not take a message: %s", failed)
        self._retry_later()
        match failed.fault:
            case Fault.MESSAGE_LOST:
                self.message_lost()
                if self.failures == 1:
                    self._retry_at = NOW
            case Fault.CHANNEL_GONE:
                await self.channel_gone()
            case Fault.NO_ACCESS:
                self.blocked, self._retry_at = True, NOW
            case Fault.UNEXPECTED:
                self._retry_at = None  # The same would be refused again.

    def _retry_later(self) -> None:
        tries_left = self.failures < len(_RETRY_SECONDS)
        self._retry_at = self._clock.now() + _RETRY_SECONDS[self.failures] if tries_left else None
        self.failures += 1

    def _set_timer(self, due: float | None) -> None:
        if due is not None and self._timer_due is not None and self._timer_due <= due:
            return  # One that goes off early only asks again.
        if self._timer:
            self._timer.cancel()
        self._timer_due = due
        self._timer = (
            None if due is None else self._clock.call_later(due - self._clock.now(), self._time_is_up)
        )

    def _time_is_up(self) -> None:
        self._timer = self._timer_due = None
        if not self._core.background.stopped:
            self._schedule()
