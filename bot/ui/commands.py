"""The slash commands."""

import logging
from functools import partial

import discord
from discord import app_commands

from bot.locales import _, speaking
from bot.ui.actions import (
    check,
    daily,
    daily_settings,
    data,
    guides,
    opening,
    pages,
    playing,
    removing,
    rulings,
    seasons,
    seating,
    settings,
    typing_moves,
)
from bot.ui.actions.alone import or_alone
from bot.ui.actions.context import Handler
from bot.ui.controls import Control
from bot.ui.games.actions import GAME_ACTIONS
from bot.ui.languages import language_of
from bot.ui.mentions import TreeWithIds
from bot.ui.router import Router, unknown

log = logging.getLogger(__name__)


class Commands(TreeWithIds):
    def __init__(self, client: discord.Client, router: Router) -> None:
        # Server installs only: an app that a user installed can't keep a table up to date.
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._router = router

        bigtwo = app_commands.Group(name="bigtwo", description=_("Play Big Two"))
        for game in GAME_ACTIONS:
            game.add_commands(bigtwo, self._answer)
        self._add(bigtwo, "daily", _("Play today's deal: the same cards for everyone here"), daily.show_daily)
        self._add_play(bigtwo)
        self._add(bigtwo, "hand", _("Show your cards again"), or_alone(playing.show_hand))
        self._add(
            bigtwo,
            "leave",
            _("Leave the table; in a deal, a computer plays your cards"),
            or_alone(seating.leave),
        )
        self._add(bigtwo, "end", _("Close the table (the host between deals, or a moderator)"), seating.end)
        removing.add_command(bigtwo, self._answer, router.services.tables)
        self._add(bigtwo, "leaderboard", _("Show this server's standings"), pages.show_leaderboard)
        self._add_stats(bigtwo)
        self._add(bigtwo, "history", _("Replay this server's recent deals"), pages.show_history)
        self._add(
            bigtwo, "forget-me", _("Remove your id, name and settings from the bot"), data.ask_to_forget
        )
        self._add(bigtwo, "settings", _("Change your own settings"), settings.show_preferences)
        self._add(bigtwo, "rules", _("Show the rules of Big Two"), guides.show_rules)
        self._add(bigtwo, "help", _("Show how to play here"), guides.show_help)
        self.add_command(bigtwo)

        # A command of its own, because Discord ignores permissions on a subcommand.
        for_admins = app_commands.Group(
            name="bigtwo-admin",
            description=_("Manage Big Two in this server"),
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._add(for_admins, "settings", _("Change this server's settings"), settings.show_server_settings)
        self._add(for_admins, "season", _("End the season, and announce its winners"), seasons.ask_to_end)
        rulings.add_commands(for_admins, self._answer)
        self._add(for_admins, "export", _("Download the finished deals as CSV and JSON"), data.export_deals)
        self._add(for_admins, "check", _("Check that the bot works in this channel"), check.check_channel)
        daily_settings.add_command(for_admins, self._answer)
        self.add_command(for_admins)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await self._answer(interaction, unknown)
        elif isinstance(error, app_commands.TransformerError):  # An opponent who isn't in the server.
            await self._answer(interaction, opening.no_such_opponent)
        else:
            log.error("A command failed", exc_info=error)

    def _add(self, group: app_commands.Group, name: str, description: str, handler: Handler) -> None:
        @group.command(name=name, description=description)
        async def command(interaction: discord.Interaction) -> None:
            await self._answer(interaction, handler)

    def _add_stats(self, group: app_commands.Group) -> None:
        @group.command(description=_("Show your statistics, or a member's"))
        @app_commands.describe(member=_("Whose statistics. Leave it out for your own"))
        async def stats(interaction: discord.Interaction, member: discord.User | None = None) -> None:
            await self._answer(interaction, partial(pages.show_stats, member=member))

    def _add_play(self, group: app_commands.Group) -> None:
        @group.command(description=_("Make your move by typing it"))
        @app_commands.describe(cards=_("For example: 3d 3s, 34567, or pass"))
        async def play(interaction: discord.Interaction, cards: app_commands.Range[str, 1, 100]) -> None:
            await self._answer(interaction, or_alone(partial(typing_moves.play_typed, text=cards)))

        @play.autocomplete("cards")
        async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            services, user_id = self._router.services, interaction.user.id
            table = services.tables.meant_by(user_id, interaction.guild_id or 0, interaction.channel_id or 0)
            if table is None or table.seat_of(user_id) is None:
                table = services.tables.last_alone(user_id, interaction.guild_id or 0)
            with speaking(language_of(services.settings, user_id, interaction.locale.value)):
                found = typing_moves.suggestions(table, user_id, typed)
            return [app_commands.Choice(name=title, value=move) for move, title in found.items()]

    async def _answer(self, interaction: discord.Interaction, handler: Handler) -> None:
        await self._router.answer(interaction, handler, Control())
