"""Commands that can be tapped in a message. That takes the ids which Discord gave them."""

import re
from collections.abc import Mapping

import discord
from discord import app_commands

from bot.ui.transport.registering import register_commands

_TYPED_COMMAND = re.compile(r"`/([\w-]+) ([\w-]+)`")


class TreeWithIds(app_commands.CommandTree[discord.Client]):
    ids: Mapping[str, int] = {}  # By the name of a top-level command.

    async def register(self) -> None:
        self.ids = await register_commands(self)


def command_ids(client: discord.Client) -> Mapping[str, int]:
    tree = getattr(client, "tree", None)
    return tree.ids if isinstance(tree, TreeWithIds) else {}


def with_tappable_commands(text: str, ids: Mapping[str, int]) -> str:
    """A command whose id isn't known stays as text to type."""

    def mention(typed: re.Match[str]) -> str:
        group, name = typed.groups()
        return f"</{group} {name}:{ids[group]}>" if group in ids else typed[0]

    return _TYPED_COMMAND.sub(mention, text)
