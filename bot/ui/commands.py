"""The slash commands: the core's list, and how one that has been declared reaches Discord."""

import logging
from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any

import discord
from discord import app_commands

from bot.locales import _
from bot.ui.actions import check, hand, opening, removing, seating, typing_moves
from bot.ui.handlers import Command, Suggest
from bot.ui.mentions import TreeWithIds
from bot.ui.pages import forgetting, guides, preferences, server_settings
from bot.ui.router import Request, Router, from_another_version

log = logging.getLogger(__name__)

_MOST_SUGGESTIONS = 25

CORE_COMMANDS = (
    typing_moves.play,
    hand.hand,
    seating.leave,
    seating.end,
    removing.remove,
    forgetting.forget_me,
    preferences.show_preferences,
    guides.show_rules,
    guides.show_help,
    server_settings.show_server_settings,
    check.check_channel,
)


class Commands(TreeWithIds):
    def __init__(self, client: discord.Client, router: Router, commands: Iterable[Command]) -> None:
        # Server installs only: an app that a user installed can't keep a table up to date.
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._router = router
        bigtwo = app_commands.Group(name="bigtwo", description=_("Play Big Two"))
        # A command of its own, because Discord ignores permissions on a subcommand.
        for_admins = app_commands.Group(
            name="bigtwo-admin",
            description=_("Manage Big Two in this server"),
            default_permissions=discord.Permissions(manage_guild=True),
        )
        for declared in commands:
            self._add(for_admins if declared.for_admins else bigtwo, declared)
        self.add_command(bigtwo)
        self.add_command(for_admins)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await self._router.answer(interaction, Request(from_another_version))
        elif isinstance(error, app_commands.TransformerError):  # An opponent who isn't in the server.
            await self._router.answer(interaction, Request(opening.no_such_opponent))
        else:
            log.error("A command failed", exc_info=error)

    def _add(self, group: app_commands.Group, declared: Command) -> None:
        @wraps(declared.handler)  # So that discord.py reads the options from the handler's own parameters.
        async def run(interaction: discord.Interaction, **options: object) -> None:
            handler = partial(declared.handler, **options)
            await self._router.answer(interaction, Request(handler, declared.meant, 0, declared.for_admins))

        added: app_commands.Command[Any, ..., None] = group.command(
            name=declared.name, description=declared.description
        )(run)
        for option, suggest in declared.suggestions.items():
            added.autocomplete(option)(self._suggester(suggest))

    def _suggester(self, suggest: Suggest) -> Callable[..., Any]:
        async def choices(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            with self._router.context_for(interaction) as context:
                found = list((await suggest(context, typed)).items())[:_MOST_SUGGESTIONS]
            return [app_commands.Choice(name=name, value=value) for value, name in found]

        return choices
