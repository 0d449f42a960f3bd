"""What the bot must be allowed to do in a channel."""

import discord

from bot.locales import _
from bot.ui.transport.faults import CallFailed, Fault, attempt

_SECONDS_TO_ASK = 1  # The command has yet to be answered.

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    embed_links=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)


def access_trouble(interaction: discord.Interaction) -> str | None:
    """Why the bot can't keep a table here. Commands arrive even from channels that it can't see."""
    channel, granted = interaction.channel, interaction.app_permissions
    if not isinstance(channel, discord.Thread):
        return _missing(granted, "view_channel", "send_messages")
    if channel.locked and not granted.manage_threads:
        return _("This thread is locked, so I can't post in it. Ask a moderator to unlock it.")
    return _missing(granted, "view_channel", "send_messages_in_threads")


async def membership_trouble(interaction: discord.Interaction) -> str | None:
    """Permissions don't show whether the bot has been let into a private thread, so this asks Discord."""
    if not in_private_thread(interaction):
        return None
    try:
        await attempt(interaction.client.fetch_channel(interaction.channel_id or 0), _SECONDS_TO_ASK)
    except CallFailed as failed:
        if failed.fault is Fault.NO_ACCESS:
            return unexplained_trouble(interaction)
    return None


def in_private_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def thread_trouble(interaction: discord.Interaction) -> str | None:
    granted = interaction.app_permissions
    return _missing(granted, "view_channel", "create_public_threads", "send_messages_in_threads")


def _missing(granted: discord.Permissions, *needed: str) -> str | None:
    names = {
        "view_channel": _("View Channel"),
        "send_messages": _("Send Messages"),
        "send_messages_in_threads": _("Send Messages in Threads"),
        "create_public_threads": _("Create Public Threads"),
    }
    missing = ", ".join(
        f"**{names[permission]}**" for permission in needed if not getattr(granted, permission)
    )
    text = _("I can't keep a table here without {permissions}. Ask an admin to allow it.")
    return text.format(permissions=missing) if missing else None


def unexplained_trouble(interaction: discord.Interaction) -> str:
    """For when Discord refuses the bot, though it has the permissions."""
    if in_private_thread(interaction) and (bot := interaction.client.user):
        text = _("I'm not in this private thread. Mention {bot} in a message here to let me in.")
        return text.format(bot=bot.mention)
    return _(
        "Discord won't let me post here. Ask an admin to check that I have **View Channel** and "
        "**Send Messages** (in a thread, **Send Messages in Threads**), and that nothing is locked."
    )
