"""The settings, from the environment or else from `.env`."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, Field, SecretStr, ValidationError

from bot.database_path import database_path
from bot.envfile import read_env_file, unquoted
from bot.errors import HostError

ENV_FILE = Path(".env")
_OTHER_NAMES_FOR_THE_TOKEN = re.compile(r"(?:(?:BIGTWO|DISCORD|BOT|CLIENT|APP)_?)*TOKEN")
_ALL_OF_DISCORD = {"*", "discord.com"}


def data_folder() -> Path:
    return user_data_path("bigtwo", appauthor=False)


def clean_token(pasted: str) -> str:
    """The token, less what tends to get pasted with it. Raises ValueError if it can't be one."""
    token = re.sub(r"^(?:DISCORD_TOKEN\s*=\s*)?", "", pasted.strip())
    token = unquoted(re.sub(r"^Bot\s+", "", unquoted(token), flags=re.IGNORECASE)).strip("<>")
    if not re.fullmatch(r"[\w.\-=+/]+", token, flags=re.ASCII):
        raise ValueError("not a token")
    return token


class Config(BaseModel, frozen=True, hide_input_in_errors=True):
    """Each description completes "It must be …"."""

    token: Annotated[SecretStr, BeforeValidator(clean_token)] | None = Field(
        None,
        alias="DISCORD_TOKEN",
        description="the bot's token alone: one long word, from the Bot page of Discord's Developer Portal",
    )
    database: Path = Field(
        default_factory=lambda: data_folder() / "bigtwo.sqlite3",
        alias="BIGTWO_DATABASE",
        description="the path of a file",
    )
    computer_delay: float = Field(
        1.0,
        ge=0,
        le=30,
        alias="BIGTWO_COMPUTER_DELAY",
        description="a number of seconds from 0 to 30, such as 1.5",
    )
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = Field(
        "info", alias="BIGTWO_LOG_LEVEL", description="debug, info, warning or error"
    )
    # Other programs read this one too, so it is checked only when it is needed: see `proxy_address`.
    proxy: SecretStr | None = Field(None, alias="HTTPS_PROXY")


_DESCRIPTIONS = {str(field.alias): field.description for field in Config.model_fields.values()}


def load_config() -> Config:
    given = _given()
    if text := given.get("BIGTWO_DATABASE"):
        try:
            given["BIGTWO_DATABASE"] = str(database_path(text, given))
        except ValueError as error:
            raise HostError(f"BIGTWO_DATABASE in {_where('BIGTWO_DATABASE')} {error}.") from None
    try:
        return Config.model_validate(given)
    except ValidationError as error:
        names = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
        raise HostError("\n".join(_complaint(name, given[name]) for name in names)) from None


def likely_mistakes() -> list[str]:
    """Things that aren't errors, since a later release's setting looks just like a misspelt one."""
    notes, given = [], _given()
    for name in sorted(given.keys() - _DESCRIPTIONS.keys()):
        ours = name.startswith("BIGTWO")
        meant = get_close_matches(name, _DESCRIPTIONS, n=1, cutoff=0.7 if ours else 0.8)
        if _OTHER_NAMES_FOR_THE_TOKEN.fullmatch(name):
            meant = ["DISCORD_TOKEN"]
        if ours or (meant and meant[0] not in given):
            guess = f" Is it {meant[0]}?" if meant else ""
            notes.append(f"{name} is not a setting, and is ignored.{guess}")
    if ENV_FILE.is_dir():  # Not an error, since some people keep a virtual environment there.
        notes.append(
            f"{ENV_FILE.absolute()} is a folder, so no settings are read from it. Docker makes one when it "
            "is told to mount a file that doesn't exist. Put a file in its place."
        )
    elif ENV_FILE.is_symlink() and not ENV_FILE.exists():
        notes.append(f"{ENV_FILE.absolute()} is a link to nothing, so no settings are read from it.")
    if not ENV_FILE.is_file() and Path(".env.txt").is_file():
        notes.append(".env.txt is not read. Rename it to .env (Windows may hide the .txt).")
    return notes


def proxy_address(config: Config) -> str | None:
    """The proxy that leads to Discord, on a network that has no other way out."""
    exceptions = os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")
    if not config.proxy or _ALL_OF_DISCORD & {name.strip(" .") for name in exceptions.lower().split(",")}:
        return None
    address = config.proxy.get_secret_value()
    address = address if "://" in address else f"http://{address}"
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return address
    # The address isn't quoted back: it may hold a password.
    raise HostError(
        "HTTPS_PROXY can't be used. It must be like http://HOST:PORT or http://NAME:PASSWORD@HOST:PORT, "
        "and not a SOCKS proxy. To do without it, set the environment variable NO_PROXY to discord.com."
    )


def _given() -> dict[str, str]:
    return read_env_file(ENV_FILE) | _environment()


def _environment() -> dict[str, str]:
    values = {name: unquoted(value) for name, value in os.environ.items() if unquoted(value)}
    if "https_proxy" in values:  # As for other programs, it wins over the same name in capitals.
        values["HTTPS_PROXY"] = values.pop("https_proxy")
    return values


def _complaint(name: str, value: str) -> str:
    what = "can't be right" if name == "DISCORD_TOKEN" else f'is "{value}"'
    return f"{name} in {_where(name)} {what}. It must be {_DESCRIPTIONS[name]}."


def _where(name: str) -> str:
    return "the environment" if name in _environment() else str(ENV_FILE.absolute())
