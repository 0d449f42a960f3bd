"""`/bigtwo duel`."""

import discord
from discord import app_commands

from bot.locales import _
from bot.tables.games.duel import DUEL, OPEN_DUEL
from bot.tables.steps import lobby
from bot.ui.actions import opening
from bot.ui.context import Context, person_of
from bot.ui.handlers import command


@command("duel", _("Play Duel, a quick game for two"))
@app_commands.rename(laid_open="open")
@app_commands.describe(
    opponent=_("Who to challenge. Leave it out to play the computer"),
    laid_open=_("Show the deck and both hands. Unranked, and only against the computer"),
)
async def duel(context: Context, opponent: discord.Member | None = None, laid_open: bool = False) -> None:
    if opponent and opponent.id == context.interaction.application_id:
        opponent = None  # Challenging the bot is asking for the computer.
    if opponent and (opponent.bot or opponent.id == context.person.id):
        await opening.no_such_opponent(context)
    elif opponent and laid_open:
        await context.refuse(_("An open duel is only against the computer."))
    else:
        new = opening.new_lobby(context, OPEN_DUEL if laid_open else DUEL)
        await opening.start(context, lobby.challenge(new, person_of(opponent) if opponent else None))
