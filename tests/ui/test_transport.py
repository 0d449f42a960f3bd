"""The private parts of discord.py that bot/ui/transport/ relies on."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import bot

MOVED = "This version of discord.py has moved or changed {}. Mend bot/ui/transport/calls.py before upgrading."
PRIVATE_PARTS = {
    "discord.http:Route": {"method", "path", "parameters"},
    "discord.http:HTTPClient.request": {"route", "files", "form", "kwargs"},
    "discord.http:HTTPClient.get_from_cdn": {"url"},
    "discord.webhook.async_:AsyncWebhookAdapter.request": {
        "session",
        "payload",
        "multipart",
        "files",
        "params",
    },
    "discord.webhook.async_:async_context.get": set(),
    "discord:Interaction._session": set(),
}


@pytest.mark.parametrize("name", PRIVATE_PARTS)
def test_it_is_where_we_expect(name):
    try:
        part = resolve_name(name)
    except (ImportError, AttributeError):
        pytest.fail(MOVED.format(name))
    if parameters := PRIVATE_PARTS[name]:
        assert parameters <= set(inspect.signature(part).parameters), MOVED.format(name)


def test_no_other_folder_reaches_below_the_public_interface():
    private = re.compile(r"discord\.(http|webhook|gateway|state)\b|\.http\b|(interaction|client|discord)\._")
    root = Path(bot.__file__).parent
    users = [file for file in root.rglob("*.py") if private.search(file.read_text("utf-8"))]
    assert {file.parent.relative_to(root).as_posix() for file in users} == {"ui/transport"}
