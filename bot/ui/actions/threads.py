"""Making a thread for a table: in this channel, or beside this thread."""

import logging
from collections.abc import Sequence

import discord

from bot.locales import _, speaking
from bot.render.names import safe_name
from bot.render.plain import plain_text
from bot.tables.table import Table
from bot.ui.access import thread_trouble
from bot.ui.context import Context
from bot.ui.games.registry import screens_of
from bot.ui.screens.parts import screen
from bot.ui.transport.faults import CallFailed, Fault, attempt

log = logging.getLogger(__name__)

Parent = discord.TextChannel | discord.ForumChannel

_TAG_REQUIRED = 40067
_TOO_MANY_THREADS = (160006, 160007)
_TEXT_BLOCKED, _TITLE_BLOCKED = 200000, 200001  # By AutoMod.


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


async def make_thread(context: Context, parent: Parent, table: Table) -> tuple[int | None, str]:
    """Its id, or else None and what to tell them."""
    with speaking(context.server_language):
        game, aim = screens_of(table).title(), screens_of(table).aim()
        title = f"{game} · {plain_text(safe_name(context.person.name))}"
    here = context.interaction.channel
    tags = _open_to_all(here.applied_tags if isinstance(here, discord.Thread) else [])
    offered = _open_to_all(parent.available_tags if isinstance(parent, discord.ForumChannel) else [])
    while True:
        try:
            return await attempt(create_thread(parent, title, aim, tags)), ""
        except CallFailed as failed:
            if failed.code == _TITLE_BLOCKED and title != game:
                title = game
            elif failed.code == _TAG_REQUIRED and offered and not tags:
                tags = offered[:1]
            else:
                log.warning("A thread could not be made: %s", failed)
                return None, _refusal_text(failed)


def _open_to_all(tags: Sequence[discord.ForumTag]) -> list[discord.ForumTag]:
    return [tag for tag in tags if not tag.moderated]


async def create_thread(parent: Parent, title: str, aim: str, tags: list[discord.ForumTag]) -> int:
    if isinstance(parent, discord.ForumChannel):
        return (await parent.create_thread(name=title, content=aim, applied_tags=tags)).thread.id
    kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
    return (await parent.create_thread(name=title, type=kind)).id


def _refusal_text(failed: CallFailed) -> str:
    if failed.fault is Fault.TRANSIENT:
        return _("Discord wouldn't make a thread. Try again.")
    if failed.code == _TAG_REQUIRED:
        cause = _("This forum requires a tag, and has none that everyone may use.")
    elif failed.code in (_TITLE_BLOCKED, _TEXT_BLOCKED):
        cause = _("This server's AutoMod blocked the thread.")
    elif failed.code in _TOO_MANY_THREADS:
        cause = _("This server has as many open threads as Discord allows. A moderator can close some.")
    elif failed.fault is Fault.NO_ACCESS:
        cause = _("I'm not allowed to make a thread here.")
    else:
        cause = _("Discord refused the thread, with error {code}.").format(code=failed.code or failed.status)
    return cause + "\n" + _("`/bigtwo start` opens a table in any channel or thread that has none.")


async def invite_to(context: Context, opened: Table) -> None:
    """In the channel that the thread was asked for from, for as long as the lobby lasts."""
    with speaking(context.server_language):
        invitation = _("{name} opened a table in {thread}. Come and join!")
    text = invitation.format(name=safe_name(context.person.name), thread=f"<#{opened.channel_id}>")
    message_id = await context.announce(screen(text))
    if message := context.messages.public.of(opened):
        await message.notices.take_on_invitation(context.channel_id, message_id)
