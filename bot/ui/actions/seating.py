"""Opening a table, taking a seat, dealing, leaving and ending."""

import logging
from collections.abc import Callable

import discord

from bot.locales import _, speaking
from bot.render.names import safe_name
from bot.storage.records import Ending, Phase
from bot.tables import limits, lobby, presence
from bot.tables.settings import TURN_TIME
from bot.tables.table import Table
from bot.ui.access import access_trouble, thread_trouble
from bot.ui.faults import DISCORD_FAILURES, describe
from bot.ui.screens.parts import screen
from bot.ui.visit import Visit

log = logging.getLogger(__name__)


async def start(visit: Visit) -> None:
    await _open(visit, lobby.start)


async def start_in_thread(visit: Visit) -> None:
    """A private panel can't be opened in another channel, so the host gets theirs with a tap there."""
    channel, tables = visit.interaction.channel, visit.services.tables
    if not isinstance(channel, discord.TextChannel):
        # It is in a thread already, or somewhere that can't have one.
        return await start(visit)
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
    await tables.open(thread.id, lambda current: lobby.start(current, _new_lobby(visit, thread.id)))
    return await visit.announce(
        screen(invitation.format(name=safe_name(visit.person.name), thread=thread.mention))
    )


async def play_again(visit: Visit) -> None:
    def step(current: Table | None, new: Table) -> Table:
        table = lobby.play_again(current, new, visit.person, visit.services.new_seed())
        return presence.come_back(table, visit.person.id)

    await _open(visit, step)


async def join(visit: Visit) -> None:
    await visit.sit_down()
    await visit.change(lambda table: lobby.join(table, visit.person, visit.services.new_seed()))
    await visit.show_panel()


async def deal(visit: Visit) -> None:
    await visit.sit_down()
    seed, clock = visit.services.new_seed(), visit.services.clock
    await visit.change(lambda table: lobby.deal(table, visit.person.id, seed, clock.now()))
    if visit.on_panel or not visit.panel.reachable:
        await visit.show_panel()
    else:
        await visit.reply.acknowledge()  # The panel that they have turns into their hand.


async def choose_level(visit: Visit) -> None:
    await visit.change(lambda table: lobby.choose_level(table, visit.person.id, visit.choice))
    await visit.reply.acknowledge()


async def choose_turn_time(visit: Visit) -> None:
    await visit.change(lambda table: lobby.choose_turn_time(table, visit.person.id, int(visit.choice)))
    await visit.reply.acknowledge()


async def allow_tracker(visit: Visit) -> None:
    await visit.change(lambda table: lobby.allow_tracker(table, visit.person.id, visit.choice == "on"))
    await visit.reply.acknowledge()


async def leave(visit: Visit) -> None:
    table = await visit.change(
        lambda table: presence.leave(table, visit.person.id, visit.services.new_seed())
    )
    if visit.on_panel:
        await visit.show_panel()
    elif table.phase is not Phase.PLAYING or table.seat_of(visit.person.id) is None:
        await visit.tell(_("You have left the table."))
    elif table.ending:
        await visit.tell(_("You have left. Computers play the deal out, and your penalty counts."))
    else:
        await visit.tell(
            _(
                "You have left. A computer plays your cards, and the penalty is still yours. "
                "Tap **My hand** to take your seat back."
            )
        )


async def end(visit: Visit) -> None:
    moderator = visit.interaction.permissions.manage_messages
    table = await visit.change(lambda table: presence.end(table, visit.person, moderator=moderator))
    if table.ending is Ending.VOIDED:
        await visit.tell(_("The deal is void, and the table is closed."))
    elif table.phase is Phase.PLAYING:
        await visit.tell(
            _("You have a seat in this deal, so it is played out and scored. Then the table closes.")
        )
    else:
        await visit.tell(_("The table is closed."))


async def _open(visit: Visit, step: Callable[[Table | None, Table], Table]) -> None:
    """`step` gets the channel's table and a new lobby, and returns the one that the channel should have."""
    if trouble := access_trouble(visit.interaction):
        await visit.refuse(trouble)
        return
    tables, publisher = visit.services.tables, visit.services.publisher
    new = _new_lobby(visit, visit.channel_id)
    # A click on the panel must answer there, so then the lobby is posted separately.
    async with publisher.first_post_as(None if visit.on_panel else visit.reply, new.id):
        visit.follow(await tables.open(visit.channel_id, lambda current: step(current, new)))
        publisher.note_permissions(visit.channel_id, visit.interaction.app_permissions)
    await visit.show_panel()


def _new_lobby(visit: Visit, channel_id: int) -> Table:
    table_id = visit.services.tables.new_id()
    turn_seconds = int(visit.services.settings.get(visit.guild_id, TURN_TIME))
    return lobby.new_lobby(
        table_id, visit.guild_id, channel_id, visit.person, turn_seconds, visit.server_locale
    )
