"""Finding, asking for, checking and saving the bot's token."""

import asyncio
import getpass
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.config import Config, clean_token, data_folder
from bot.errors import HostError, TransientHostError
from bot.storage.files import create_private
from bot.ui.transport.faults import CallFailed

PORTAL = "https://discord.com/developers/applications"
_AUTHENTICATION_FAILED = 4004

_WHERE_TO_GET_ONE = f"""\
The bot needs a token from Discord. To get one:
  1. Open {PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token, and copy it.
To try the game first without one, press Ctrl+C and run `make demo` (or `bigtwo demo`).
"""


class WrongToken(HostError):
    def __init__(self) -> None:
        super().__init__(
            f"Discord refused the token. Open {PORTAL}, choose your application, then Bot, then Reset Token. "
            "Put the new one in DISCORD_TOKEN, or leave that unset and run `bigtwo run` in a terminal."
        )


def token_file() -> Path:
    return data_folder() / "token"


def known_token(config: Config) -> str | None:
    if config.token:
        return config.token.get_secret_value()
    try:
        return clean_token(token_file().read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    except OSError as error:
        raise HostError(
            f"Can't read {token_file()}: {error.strerror}. Delete it, or set DISCORD_TOKEN."
        ) from None


def no_token() -> HostError:
    return HostError(
        "No token. Set DISCORD_TOKEN in the environment or in .env, or run `bigtwo run` in a terminal "
        "to be asked for it. To try the game without one, run `make demo` (or `bigtwo demo`)."
    )


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask_for_token() -> str:
    """Ask until Discord accepts one, and save it."""
    if not can_ask():
        raise no_token()
    print(_WHERE_TO_GET_ONE)
    while True:
        try:
            token = clean_token(_prompt())
            application = asyncio.run(look_up(token))
        except EOFError:
            raise no_token() from None
        except (ValueError, WrongToken):
            print(
                "That isn't a token that Discord knows. Copy it from the Bot page: not the ID, key or secret."
            )
        else:
            print(f"That is the token of {application.name}. {_save(token)}")
            return token


async def look_up(token: str) -> discord.AppInfo:
    """The application that the token belongs to. Doesn't bring the bot online."""
    with explained_connection():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            assert client.application
            return client.application


@contextmanager
def explained_connection() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise WrongToken from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise WrongToken from None
        raise TransientHostError(
            f"Discord closed the connection (code {error.code}). Start the bot again."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise TransientHostError(
            f"Discord answered with an error ({CallFailed(error)}). Try again in a few minutes."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise TransientHostError(
            f"Can't reach Discord ({CallFailed(error)}). "
            "Check this machine's internet connection, its firewall and its date, and try again."
        ) from None


def _prompt() -> str:
    if sys.platform == "win32":  # Ctrl+V can fail at a hidden prompt there.
        return input("Paste the token and press Enter: ")
    return getpass.getpass("Paste the token (it won't show) and press Enter: ")


def _save(token: str) -> str:
    path = token_file()
    try:
        path.unlink(missing_ok=True)  # An older file might be readable by others.
        create_private(path)
        path.write_text(token, encoding="utf-8")
    except OSError as error:
        return f"It can't be saved in {path} ({error.strerror}), so you'll be asked again next time."
    return f"It is saved in {path}, which only you can read."
