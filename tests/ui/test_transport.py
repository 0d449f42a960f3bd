"""The private parts of discord.py that bot/ui/transport/ relies on."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import discord
import pytest

import bot

MOVED = "This version of discord.py has moved or changed {}. Mend bot/ui/transport/ before upgrading."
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
    "discord.state:ConnectionState.parse_interaction_create": {"data"},
}


@pytest.mark.parametrize("name", PRIVATE_PARTS)
def test_it_is_where_we_expect(name):
    try:
        part = resolve_name(name)
    except (ImportError, AttributeError):
        pytest.fail(MOVED.format(name))
    if parameters := PRIVATE_PARTS[name]:
        assert parameters <= set(inspect.signature(part).parameters), MOVED.format(name)


def test_events_are_still_parsed_from_a_table_that_we_can_change():
    parsers = getattr(discord.Client(intents=discord.Intents.none())._connection, "parsers", {})
    assert {"INTERACTION_CREATE", "MESSAGE_CREATE", "MESSAGE_UPDATE"} <= set(parsers), MOVED.format(
        "its parsers"
    )


def test_no_other_folder_reaches_below_the_public_interface():
    private = re.compile(r"discord\.(http|webhook|gateway|state)\b|\.http\b|(interaction|client|discord)\._")
    root = Path(bot.__file__).parent
    users = [file for file in root.rglob("*.py") if private.search(file.read_text("utf-8"))]
    assert {file.parent.relative_to(root).as_posix() for file in users} == {"ui/transport"}
