"""Opening a table: for Big Two, for a duel, or for another deal."""

import logging
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.locales import _, speaking
from bot.render.names import safe_name
from bot.storage.records import GameName
from bot.tables import limits, lobby, presence
from bot.tables.bigtwo import write_rules
from bot.tables.denial import Denied, Why
from bot.tables.settings import TURN_TIME
from bot.tables.table import Table
from bot.ui.access import access_trouble, thread_trouble
from bot.ui.faults import DISCORD_FAILURES, describe
from bot.ui.screens.parts import screen
from bot.ui.visit import Visit, person_of
from engine import Rules

log = logging.getLogger(__name__)


async def start(visit: Visit, *, preset: str | None, seats: int, thread: bool) -> None:
    new = replace(_new_lobby(visit, preset), size=seats)
    await (_start_in_thread(visit, new) if thread else _open(visit, new, lobby.start))


async def duel(visit: Visit, *, opponent: discord.Member | None, laid_open: bool) -> None:
    if opponent and opponent.id == visit.interaction.application_id:
        opponent = None  # Challenging the bot is asking for the computer.
    if opponent and (opponent.bot or opponent.id == visit.person.id):
        await no_such_member(visit)
    elif opponent and laid_open:
        await visit.refuse(_("An open duel is only against the computer."))
    else:
        new = lobby.as_duel(_new_lobby(visit), person_of(opponent) if opponent else None, laid_open=laid_open)
        await _open(visit, new, lobby.start)


async def no_such_member(visit: Visit) -> None:
    await visit.refuse(_("Challenge another person, or leave the opponent out to play the computer."))


async def play_again(visit: Visit) -> None:
    def step(current: Table | None, new: Table) -> Table:
        if current is None and visit.control.text not in ("", GameName.BIG_TWO):
            raise Denied(Why.OLD_TABLE)  # A lobby for Big Two is no answer to a duel's button.
        return presence.come_back(lobby.play_again(current, new, visit.person), visit.person.id)

    await _open(visit, _new_lobby(visit), step)


async def _start_in_thread(visit: Visit, new: Table) -> None:
    """A private panel can't be opened in another channel, so the host gets theirs with a tap there."""
    channel, tables = visit.interaction.channel, visit.services.tables
    if not isinstance(channel, discord.TextChannel):
        # It is in a thread already, or somewhere that can't have one.
        return await _open(visit, new, lobby.start)
    if trouble := thread_trouble(visit.interaction):
        return await visit.refuse(trouble)
    allowed = visit.interaction.permissions
    if not (allowed.create_public_threads and allowed.send_messages_in_threads):
        return await visit.refuse(_("You can't start threads here. Start without one."))
    limits.require_room(visit.guild_id, visit.person.id, tables)  # Before there is a thread to leave empty.
    with speaking(visit.server_language):
        title = _("Big Two") + f" · {visit.person.name}"
        invitation = _("{name} opened a table in {thread}. Come and join!")
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        thread = await channel.create_thread(name=title, type=kind)
    except DISCORD_FAILURES as error:
        log.warning("A thread could not be made: %s", describe(error))
        return await visit.refuse(_("Discord wouldn't make a thread. Try again, or start without one."))
    await tables.open(thread.id, lambda current: lobby.start(current, replace(new, channel_id=thread.id)))
    return await visit.announce(
        screen(invitation.format(name=safe_name(visit.person.name), thread=thread.mention))
    )


async def _open(visit: Visit, new: Table, step: Callable[[Table | None, Table], Table]) -> None:
    """`step` gets the channel's table and `new`, and returns the one that the channel should have."""
    if trouble := access_trouble(visit.interaction):
        await visit.refuse(trouble)
        return
    tables, publisher = visit.services.tables, visit.services.publisher
    # A click on the panel must answer there, so then the lobby is posted separately.
    async with publisher.first_post_as(None if visit.on_panel else visit.reply, new.id):
        visit.follow(await tables.open(visit.channel_id, lambda current: step(current, new)))
        publisher.note_permissions(visit.channel_id, visit.interaction.app_permissions)
    await visit.show_panel()


def _new_lobby(visit: Visit, preset: str | None = None) -> Table:
    settings = visit.services.settings
    own = settings.rules(visit.guild_id)
    rules = Rules.preset(preset) if preset else own
    return replace(
        lobby.new_lobby(visit.services.tables.fresh(), visit.guild_id, visit.channel_id, visit.person),
        turn_seconds=int(settings.get(visit.guild_id, TURN_TIME)),
        locale=visit.server_locale,
        rules=write_rules(rules),
        own_rules=not rules.differences(own),
    )
