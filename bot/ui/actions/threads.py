"""Making a thread for a table: in this channel, or beside this thread."""

import logging

import discord

from bot.locales import _, speaking
from bot.render.names import safe_name
from bot.tables.table import Table
from bot.ui.access import thread_trouble
from bot.ui.context import Context
from bot.ui.games.registry import screens_of
from bot.ui.screens.parts import screen
from bot.ui.transport.faults import CallFailed, attempt

log = logging.getLogger(__name__)

Parent = discord.TextChannel | discord.ForumChannel


def parent_for_thread(interaction: discord.Interaction) -> Parent | None:
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, Parent) else None


def missing_permission(interaction: discord.Interaction, parent: Parent) -> str | None:
    """The bot's, or this person's: it makes no thread for someone who couldn't make one."""
    if isinstance(parent, discord.ForumChannel):
        bots, own = parent.permissions_for(parent.guild.me), interaction.permissions
        if not bots.send_messages:
            text = _("I can't keep a table here without {permissions}. Ask an admin to allow it.")
            return text.format(permissions="**" + _("Create Posts") + "**")
        if isinstance(interaction.user, discord.Member):
            own = parent.permissions_for(interaction.user)
        needed = {_("Create Posts"): own.send_messages}
    elif trouble := thread_trouble(interaction):
        return trouble
    else:
        needed = {_("Create Public Threads"): interaction.permissions.create_public_threads}
    needed[_("Send Messages in Threads")] = interaction.permissions.send_messages_in_threads
    missing = ", ".join(f"**{name}**" for name, granted in needed.items() if not granted)
    text = _("You can't start threads here without {permissions}. Someone who has that can.")
    return text.format(permissions=missing) if missing else None


async def make_thread(context: Context, parent: Parent, table: Table) -> int | None:
    """Its id, or None if Discord refuses."""
    with speaking(context.server_language):
        title, aim = screens_of(table).title() + f" · {context.person.name}", screens_of(table).aim()
    try:
        if isinstance(parent, discord.ForumChannel):
            return (await attempt(parent.create_thread(name=title, content=aim))).thread.id
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        return (await attempt(parent.create_thread(name=title, type=kind))).id
    except CallFailed as error:
        log.warning("A thread could not be made: %s", error)
        return None


async def invite_to(context: Context, opened: Table) -> None:
    """In the channel that the thread was asked for from, for as long as the lobby lasts."""
    with speaking(context.server_language):
        invitation = _("{name} opened a table in {thread}. Come and join!")
    text = invitation.format(name=safe_name(context.person.name), thread=f"<#{opened.channel_id}>")
    message_id = await context.announce(screen(text))
    if message := context.messages.public.of(opened):
        await message.notices.take_on_invitation(context.channel_id, message_id)
