"""What a failed Discord call means."""

from enum import Enum, auto

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Fault(Enum):
    TOKEN_GONE = auto()
    MESSAGE_GONE = auto()
    NOT_EDITABLE = auto()
    CHANNEL_GONE = auto()
    NO_ACCESS = auto()
    TRANSIENT = auto()
    UNEXPECTED = auto()


_BY_CODE = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,  # The whole server is.
    10008: Fault.MESSAGE_GONE,
    10015: Fault.TOKEN_GONE,
    10062: Fault.TOKEN_GONE,  # Answered too late.
    30046: Fault.NOT_EDITABLE,  # Too many edits of an old message.
    40060: Fault.TOKEN_GONE,  # Already answered, by a call that seemed to fail.
    50001: Fault.NO_ACCESS,
    50013: Fault.NO_ACCESS,
    50027: Fault.TOKEN_GONE,
    50083: Fault.NOT_EDITABLE,  # An archived thread, which a new message reopens.
    160005: Fault.NO_ACCESS,  # A locked thread.
}


def fault_of(error: Exception) -> Fault:
    if not isinstance(error, discord.HTTPException):
        return Fault.TRANSIENT
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status == 429 or error.status >= 500:
        return Fault.TRANSIENT
    return Fault.NO_ACCESS if error.status in (401, 403) else Fault.UNEXPECTED


def may_be_about_an_upload(error: discord.HTTPException) -> bool:
    """A missing permission, a file too large, or uploads barred in the server."""
    return error.code in (50013, 40005, 400001) or error.status == 413


def may_be_about_an_emoji(error: discord.HTTPException) -> bool:
    """An unknown emoji, or an invalid message."""
    return error.code in (10014, 50035)


def describe(error: Exception) -> str:
    """For the log. The error's own text can quote a token or what was sent."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
