"""What the bot must be allowed to do in a channel."""

import discord

from bot.locales import _

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, embed_links=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)


def access_trouble(interaction: discord.Interaction) -> str | None:
    """Why the bot can't keep a table here. Commands arrive even from channels that it can't see."""
    channel, granted = interaction.channel, interaction.app_permissions
    needed = {_("View Channel"): granted.view_channel}
    if isinstance(channel, discord.Thread):
        if channel.locked and not granted.manage_threads:
            return _("This thread is locked, so I can't post in it. Ask a moderator to unlock it.")
        needed[_("Send Messages in Threads")] = granted.send_messages_in_threads
    else:
        needed[_("Send Messages")] = granted.send_messages
    if missing := [f"**{name}**" for name, has in needed.items() if not has]:
        return _("I can't keep a table here without {permissions}. Ask an admin to allow it.").format(
            permissions=", ".join(missing)
        )
    return None


def unexplained_trouble() -> str:
    return _(
        "Discord won't let me post here. Ask an admin to check that I have **View Channel** and "
        "**Send Messages** (in a thread, **Send Messages in Threads**), and that nothing is locked."
    )
