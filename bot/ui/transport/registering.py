"""Telling Discord which commands the bot has."""

from typing import Any

import discord
from discord import app_commands

_WOULD_REMOVE_THE_ENTRY_POINT = 50240
_ENTRY_POINT = 4  # A type of command.


async def register_commands(tree: app_commands.CommandTree[discord.Client]) -> dict[str, int]:
    """Returns their ids, by name."""
    try:
        return {command.name: command.id for command in await tree.sync()}
    except discord.HTTPException as error:
        if error.code != _WOULD_REMOVE_THE_ENTRY_POINT:
            raise
    return await _register_with_the_entry_point(tree)


async def _register_with_the_entry_point(tree: app_commands.CommandTree[discord.Client]) -> dict[str, int]:
    """Turning on Activities gives an application this command, and Discord refuses any list without it."""
    http, application_id = tree.client.http, tree.client.application_id
    assert application_id
    assert tree.translator
    ours = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    present: list[Any] = await http.get_global_commands(application_id)
    kept = [command for command in present if command.get("type") == _ENTRY_POINT]
    registered = await http.bulk_upsert_global_commands(application_id, [*ours, *kept])
    return {command["name"]: int(command["id"]) for command in registered}
