"""`/bigtwo duel`."""

from functools import partial

import discord
from discord import app_commands

from bot.locales import _
from bot.tables.games.duel import DUEL, OPEN_DUEL
from bot.tables.steps import lobby
from bot.ui.actions import opening
from bot.ui.actions.context import ActionContext, RunCommand, person_of


def add_commands(group: app_commands.Group, run: RunCommand) -> None:
    @group.command(description=_("Play Duel, a quick game for two"))
    @app_commands.rename(laid_open="open")
    @app_commands.describe(
        opponent=_("Who to challenge. Leave it out to play the computer"),
        laid_open=_("Show the deck and both hands. Unranked, and only against the computer"),
    )
    async def duel(
        interaction: discord.Interaction, opponent: discord.Member | None = None, laid_open: bool = False
    ) -> None:
        await run(interaction, partial(_duel, opponent=opponent, laid_open=laid_open))


async def _duel(context: ActionContext, *, opponent: discord.Member | None, laid_open: bool) -> None:
    if opponent and opponent.id == context.interaction.application_id:
        opponent = None  # Challenging the bot is asking for the computer.
    if opponent and (opponent.bot or opponent.id == context.person.id):
        await opening.no_such_opponent(context)
    elif opponent and laid_open:
        await context.refuse(_("An open duel is only against the computer."))
    else:
        new = opening.new_lobby(context, OPEN_DUEL if laid_open else DUEL)
        await opening.start(context, lobby.challenge(new, person_of(opponent) if opponent else None))
