"""The proxy that leads to Discord, on a network that has no other way out."""

import os
from contextlib import suppress
from urllib.parse import urlsplit

from bot.config import Config
from bot.errors import HostError

_ALL_OF_DISCORD = {"*", "discord.com"}


def proxy_address(config: Config) -> str | None:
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
