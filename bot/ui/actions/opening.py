"""Opening a table: for Big Two, for a duel, or for another deal."""

import logging
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.locales import _, speaking
from bot.render.names import safe_name
from bot.storage.records import GameName
from bot.tables import limits
from bot.tables.games.bigtwo import encode_rules
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import TURN_TIME
from bot.tables.steps import lobby, presence
from bot.tables.table import Table
from bot.ui.access import access_trouble, thread_trouble
from bot.ui.actions.context import ActionContext, person_of
from bot.ui.screens.parts import screen
from bot.ui.transport.faults import DISCORD_FAILURES, describe
from engine import Rules

log = logging.getLogger(__name__)


async def start(context: ActionContext, *, preset: str | None, seats: int, thread: bool) -> None:
    new = replace(_new_lobby(context, preset), size=seats)
    await (_start_in_thread(context, new) if thread else _open(context, new, lobby.start))


async def duel(context: ActionContext, *, opponent: discord.Member | None, laid_open: bool) -> None:
    if opponent and opponent.id == context.interaction.application_id:
        opponent = None  # Challenging the bot is asking for the computer.
    if opponent and (opponent.bot or opponent.id == context.person.id):
        await no_such_member(context)
    elif opponent and laid_open:
        await context.refuse(_("An open duel is only against the computer."))
    else:
        new = lobby.as_duel(
            _new_lobby(context), person_of(opponent) if opponent else None, laid_open=laid_open
        )
        await _open(context, new, lobby.start)


async def no_such_member(context: ActionContext) -> None:
    await context.refuse(_("Challenge another person, or leave the opponent out to play the computer."))


async def play_again(context: ActionContext) -> None:
    def step(current: Table | None, new: Table) -> Table:
        if current is None and context.control.text not in ("", GameName.BIG_TWO):
            raise TableRefusal(TableReason.OLD_TABLE)  # A lobby for Big Two is no answer to a duel's button.
        return presence.come_back(lobby.play_again(current, new, context.person), context.person.id)

    await _open(context, _new_lobby(context), step)


async def _start_in_thread(context: ActionContext, new: Table) -> None:
    """A private panel can't be opened in another channel, so the host gets theirs with a tap there."""
    channel, tables = context.interaction.channel, context.services.tables
    if not isinstance(channel, discord.TextChannel):
        # It is in a thread already, or somewhere that can't have one.
        return await _open(context, new, lobby.start)
    if trouble := thread_trouble(context.interaction):
        return await context.refuse(trouble)
    allowed = context.interaction.permissions
    if not (allowed.create_public_threads and allowed.send_messages_in_threads):
        return await context.refuse(_("You can't start threads here. Start without one."))
    limits.require_room(
        context.guild_id, context.person.id, tables
    )  # Before there is a thread to leave empty.
    with speaking(context.server_language):
        title = _("Big Two") + f" · {context.person.name}"
        invitation = _("{name} opened a table in {thread}. Come and join!")
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        thread = await channel.create_thread(name=title, type=kind)
    except DISCORD_FAILURES as error:
        log.warning("A thread could not be made: %s", describe(error))
        return await context.refuse(_("Discord wouldn't make a thread. Try again, or start without one."))
    await tables.open(thread.id, lambda current: lobby.start(current, replace(new, channel_id=thread.id)))
    return await context.announce(
        screen(invitation.format(name=safe_name(context.person.name), thread=thread.mention))
    )


async def _open(context: ActionContext, new: Table, step: Callable[[Table | None, Table], Table]) -> None:
    """`step` gets the channel's table and `new`, and returns the one that the channel should have."""
    if trouble := access_trouble(context.interaction):
        await context.refuse(trouble)
        return
    tables, publisher = context.services.tables, context.services.publisher
    # A click on the panel must answer there, so then the lobby is posted separately.
    async with publisher.first_post_as(None if context.on_panel else context.reply, new.id):
        context.follow(await tables.open(context.channel_id, lambda current: step(current, new)))
        publisher.note_permissions(context.channel_id, context.interaction.app_permissions)
    await context.show_panel()


def _new_lobby(context: ActionContext, preset: str | None = None) -> Table:
    settings = context.services.settings
    own = settings.rules(context.guild_id)
    rules = Rules.preset(preset) if preset else own
    return replace(
        lobby.new_lobby(
            context.services.tables.fresh(), context.guild_id, context.channel_id, context.person
        ),
        turn_seconds=int(settings.get(context.guild_id, TURN_TIME)),
        locale=context.server_locale,
        rules=encode_rules(rules),
        own_rules=not rules.differences(own),
    )
