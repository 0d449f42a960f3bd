"""What a failed call to Discord means. Every call goes through `attempt`, so nothing else is blamed on it."""

from collections.abc import Awaitable
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

from bot.ui.transport.time_limit import time_limit

# Time for discord.py's own first two retries. Left alone, a call that hangs would wait five minutes.
CALL_SECONDS = 6

Response = TypeVar("Response")


class Fault(Enum):
    MESSAGE_LOST = auto()  # It is deleted or can't be edited, or the token that leads to it is dead.
    CHANNEL_GONE = auto()
    NO_ACCESS = auto()
    TRANSIENT = auto()
    UNEXPECTED = auto()  # Discord found fault with what was sent.


_BY_CODE = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,  # The whole server is.
    10008: Fault.MESSAGE_LOST,
    10015: Fault.MESSAGE_LOST,  # An unknown token.
    10062: Fault.MESSAGE_LOST,  # Answered too late.
    30046: Fault.MESSAGE_LOST,  # Too many edits of an old message.
    40060: Fault.MESSAGE_LOST,  # Already answered.
    50001: Fault.NO_ACCESS,
    50013: Fault.NO_ACCESS,
    50027: Fault.MESSAGE_LOST,  # An expired token.
    50083: Fault.MESSAGE_LOST,  # An archived thread, which a new message reopens.
    160005: Fault.NO_ACCESS,  # A locked thread.
}


class CallFailed(Exception):
    """Its text is fit for the log. The cause's own text can quote a token, or what was sent."""

    def __init__(self, cause: Exception) -> None:
        self.status, self.code = 0, 0
        if isinstance(cause, discord.HTTPException):
            self.status, self.code = cause.status, cause.code
        super().__init__(f"HTTP {self.status}, code {self.code}" if self.status else type(cause).__name__)

    @property
    def fault(self) -> Fault:
        if self.code in _BY_CODE:
            return _BY_CODE[self.code]
        if self.status in (0, 429) or self.status >= 500:
            return Fault.TRANSIENT
        return Fault.NO_ACCESS if self.status in (401, 403) else Fault.UNEXPECTED

    @property
    def already_answered(self) -> bool:
        return self.code == 40060

    @property
    def is_a_refusal(self) -> bool:
        """Of the message itself, so one without its picture might be taken."""
        return self.fault in (Fault.NO_ACCESS, Fault.UNEXPECTED)

    @property
    def message_is_deleted(self) -> bool:
        return self.code == 10008

    @property
    def may_be_about_an_upload(self) -> bool:
        """A missing permission, a file too large, or uploads barred in the server."""
        return self.code in (50013, 40005, 400001) or self.status == 413

    @property
    def may_be_about_an_emoji(self) -> bool:
        """An unknown emoji, or an invalid message."""
        return self.code in (10014, 50035)


async def attempt(call: Awaitable[Response], seconds: float = CALL_SECONDS) -> Response:
    try:
        async with time_limit(seconds):
            return await call
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise CallFailed(error) from None
