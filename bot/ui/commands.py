"""The slash commands."""

import logging

import discord
from discord import app_commands

from bot.locales import _
from bot.ui.actions import admin, pages, playing, seating
from bot.ui.controls import Control
from bot.ui.router import Handler, Router, unknown

log = logging.getLogger(__name__)


class Commands(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, router: Router) -> None:
        # Server installs only: an app that a user installed can't keep a table up to date.
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._router = router

        bigtwo = app_commands.Group(name="bigtwo", description=_("Play Big Two"))
        self._add(bigtwo, "start", _("Open a table in this channel"), seating.start)
        self._add(bigtwo, "hand", _("Show your cards again"), playing.show_hand)
        self._add(
            bigtwo, "leave", _("Leave the table; in a deal, a computer plays your cards"), seating.leave
        )
        self._add(bigtwo, "end", _("Close the table (the host between deals, or a moderator)"), seating.end)
        self._add(bigtwo, "leaderboard", _("Show this server's standings"), pages.show_leaderboard)
        self._add(bigtwo, "rules", _("Show the rules of Big Two"), playing.show_rules)
        self._add(bigtwo, "help", _("Show how to play here"), pages.show_help)
        self.add_command(bigtwo)

        # A command of its own, because Discord ignores permissions on a subcommand.
        for_admins = app_commands.Group(
            name="bigtwo-admin",
            description=_("Manage Big Two in this server"),
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._add(for_admins, "settings", _("Change this server's settings"), admin.show_settings)
        self.add_command(for_admins)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await self._router.answer(interaction, unknown, Control())
        else:
            log.error("A command failed", exc_info=error)

    def _add(self, group: app_commands.Group, name: str, description: str, handler: Handler) -> None:
        @group.command(name=name, description=description)
        async def command(interaction: discord.Interaction) -> None:
            await self._router.answer(interaction, handler, Control())
