"""What this feature hands to the core, and `/bigtwo tournament`."""

from collections.abc import Mapping, Sequence
from enum import Enum

import discord

from bot.features.tournament import screens, standings, store, words
from bot.features.tournament.buttons import is_organiser
from bot.features.tournament.director import Director
from bot.features.tournament.proceedings import rules_of
from bot.features.tournament.starting import CHOICES
from bot.features.tournament.store import Scoreboard, TournamentStore
from bot.features.tournament.table_screens import TournamentScreens
from bot.features.tournament.tournament import Tournament, TournamentPlan, Why
from bot.locales import _, speaking
from bot.tables.core import Core, Service
from bot.ui.access import access_trouble, thread_trouble
from bot.ui.context import Context
from bot.ui.feature import Feature
from bot.ui.handlers import command
from bot.ui.messages.messages import Messages
from bot.ui.screens.parts import Component, Screen, screen, small


@command("tournament", _("Hold a tournament, or see the one that is on"))
async def tournament(context: Context) -> None:
    present = await _present(context)
    if present is None and (trouble := _trouble(context)):
        await context.refuse(trouble)
    elif present is None:
        await _open(context)
    else:
        await _show(context, present.id)


async def _present(context: Context) -> Tournament | None:
    present = await context.database.snapshot(lambda connection: store.open_in(connection, context.guild_id))
    guild = context.interaction.guild
    if present and guild and guild.channels and not guild.get_channel(present.channel_id):
        await context.service(Director).change(present.id, lambda latest: latest.called_off(Why.CHANNEL_GONE))
        return None
    return present


def _trouble(context: Context) -> str | None:
    interaction = context.interaction
    if not is_organiser(context):
        return _("No tournament is on. Anyone with **Manage Events** or **Manage Server** can hold one.")
    if not isinstance(interaction.channel, discord.TextChannel):
        return _("Each table of a tournament is a thread, so hold it in a text channel.")
    return access_trouble(interaction) or thread_trouble(interaction)


async def _open(context: Context) -> None:
    async def answer(board: Scoreboard) -> int:
        with speaking(context.server_language):
            sign_up = _screen(context.core, board)
        return await context.announce(sign_up)

    turn = context.settings.server_turn(context.guild_id)
    new = Tournament(
        id=context.tables.fresh().id,
        guild_id=context.guild_id,
        channel_id=context.channel_id,
        locale=context.server_locale,
        plan=TournamentPlan(turn=turn) if turn in CHOICES["turn"] else TournamentPlan(),
    )
    if (opened := await context.service(Director).open(new, answer)).id != new.id:
        await _show(context, opened.id)


async def _show(context: Context, tournament_id: int) -> None:
    """A private copy of its message."""
    director = context.service(Director)
    board = await director.proceedings(tournament_id).read()
    director.check_message(tournament_id)
    where = _("As it stands now. It is held in {channel}.").format(
        channel=f"<#{board.tournament.channel_id}>"
    )
    await context.reply.private([*screen(small(where)), *_screen(context.core, board)])


def _screen(core: Core, board: Scoreboard) -> Screen:
    return screens.tournament_screen(board, standings.listed(core, board), rules_of(core, board.tournament))


class Tournaments(Feature):
    commands = (tournament,)
    modes = (TournamentScreens(),)
    store = TournamentStore()

    def services(self, messages: Messages) -> Sequence[Service]:
        return [Director(messages, screens.wanted)]

    async def records(self, core: Core, guild_id: int) -> list[tuple[str, Component]]:
        return standings.for_records(await standings.titles(core, guild_id))

    async def stats_lines(self, core: Core, guild_id: int, user_id: int) -> list[str]:
        won = sum(title.winner.id == user_id for title in await standings.titles(core, guild_id))
        return ["🏆 " + _("Tournaments won: **{count}**").format(count=won)] if won else []

    def help_text(self, *, for_admins: bool) -> str:
        return _("`/bigtwo tournament`") if for_admins else ""

    def refusal_texts(self) -> Mapping[Enum, str]:
        return words.refusal_texts()


FEATURE = Tournaments()
