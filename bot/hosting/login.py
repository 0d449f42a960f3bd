"""Finding, asking for, checking and saving the bot's token."""

import asyncio
import getpass
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

import aiohttp
import discord

from bot.config import Config, clean_token, data_folder
from bot.errors import HostError, TransientHostError
from bot.storage.files import create_private
from bot.ui.transport.faults import CallFailed

PORTAL = "https://discord.com/developers/applications"
ONLY_THE_OWNER_INVITES = (
    "Public Bot is off, so the link works only for the application's owner. For a friend to use it, "
    f"open {PORTAL} and, under Bot, turn on Public Bot until they have."
)
_AUTHENTICATION_FAILED = 4004
_CERTIFICATE_OUT_OF_DATE = (9, 10)  # OpenSSL's codes for "not yet valid" and "expired".

_WHERE_TO_GET_ONE = f"""\
The bot needs a token from Discord. To get one:
  1. Open {PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token, and copy it.
To try the game first without one, press Ctrl+C and run `make demo` (or `bigtwo demo`).
"""
_NOT_A_TOKEN = "That isn't a token that Discord knows. Copy it from the Bot page: not the ID, key or secret."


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
        advice = "Delete it, or set DISCORD_TOKEN."
        raise HostError(f"Can't read {token_file()}: {error.strerror}. {advice}") from None


def no_token() -> HostError:
    return HostError(
        "No token. Set DISCORD_TOKEN in the environment or in .env, or run `bigtwo run` in a terminal "
        "to be asked for it. To try the game without one, run `make demo` (or `bigtwo demo`)."
    )


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask_for_token(proxy: str | None) -> str:
    """Ask until Discord accepts one, and save it."""
    if not can_ask():
        raise no_token()
    print(_WHERE_TO_GET_ONE)
    while True:
        try:
            token = clean_token(_prompt())
            application = asyncio.run(look_up(token, proxy))
        except EOFError:
            raise no_token() from None
        except (ValueError, WrongToken):
            print(_NOT_A_TOKEN)
        else:
            print(f"That is the token of {application.name}. {_save(token)}")
            return token


async def look_up(token: str, proxy: str | None) -> discord.AppInfo:
    """The application that the token belongs to. Doesn't bring the bot online."""
    with explained_connection():
        async with discord.Client(intents=discord.Intents(guilds=True), proxy=proxy) as client:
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
        closed = f"Discord closed the connection (code {error.code})."
        raise TransientHostError(f"{closed} Start the bot again.") from None
    except discord.HTTPException as error:
        raise _refusal(error) from None
    except discord.GatewayNotFound:
        raise TransientHostError("Discord's gateway can't be found. Try again in a few minutes.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise _unverified(error.certificate_error) from None
    except aiohttp.ClientHttpProxyError as error:
        raise _proxy_refusal(error.status) from None
    except aiohttp.ClientProxyConnectionError:
        advice = "Check its address, and that it is running."
        raise TransientHostError(f"Can't reach the proxy that HTTPS_PROXY names. {advice}") from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        advice = "Check this machine's internet connection, its firewall and its date, and try again."
        raise TransientHostError(f"Can't reach Discord ({CallFailed(error)}). {advice}") from None


def _refusal(error: discord.HTTPException) -> HostError:
    cause = CallFailed(error)
    match error.status:
        case HTTPStatus.TOO_MANY_REQUESTS:  # discord.py itself waits out any ordinary limit.
            seconds = error.response.headers.get("Retry-After", "")
            wait = f"{math.ceil(int(seconds) / 60):,} min" if seconds.isdecimal() else "a while"
            return TransientHostError(
                f"Discord has blocked this machine's internet address for {wait}, after too many requests "
                "from it. Start the bot after that. On a shared host, other people's bots can cause this: "
                "if it keeps happening, ask for another address."
            )
        case HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            return _proxy_refusal(error.status)
        case HTTPStatus.BAD_REQUEST:
            return HostError(
                f"Discord refused to set the bot up ({cause}), and waiting won't help. Upgrade "
                f"bigtwo. If another program has used this application, make a new one at {PORTAL}."
            )
    return TransientHostError(f"Discord answered with an error ({cause}). Try again in a few minutes.")


def _proxy_refusal(status: int) -> HostError:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        advice = "Set HTTPS_PROXY to http://NAME:PASSWORD@HOST:PORT."
        return HostError(f"The proxy wants a name and password. {advice}")
    cause = f"The proxy that HTTPS_PROXY names won't connect to Discord (HTTP {status})."
    return TransientHostError(f"{cause} Ask whoever runs it.")


def _unverified(cause: Exception) -> HostError:
    if getattr(cause, "verify_code", None) in _CERTIFICATE_OUT_OF_DATE:
        # A machine with no clock of its own has the wrong date until it has been online for a moment.
        advice = "Set the date, and try again."
        return TransientHostError(f"Discord's certificate isn't valid on this machine's date. {advice}")
    return HostError(
        "Python can't verify Discord's certificate. On macOS, open Applications, then the Python folder, and "
        "double-click Install Certificates.command. On Linux, install the ca-certificates package. If a "
        "proxy or antivirus inspects your connections, set the environment variable SSL_CERT_FILE to the "
        "path of its certificate."
    )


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
