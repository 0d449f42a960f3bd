"""What the bot says when it joins a server."""

import logging

import discord

from bot.locales import _, speaking
from bot.storage.database import StorageError
from bot.tables.options import Setting
from bot.tables.settings import Settings
from bot.ui.actions.opening import PlayAgain
from bot.ui.languages import language_of
from bot.ui.pages.guides import RulesPage
from bot.ui.screens.parts import Screen, button, row, screen
from bot.ui.transport.calls import Channel, Content
from bot.ui.transport.faults import CallFailed

log = logging.getLogger(__name__)

_GREETED = Setting("greeted", "no", ("no", "yes"))


async def say_hello(client: discord.Client, guild: discord.Guild, settings: Settings) -> None:
    """Once a server, even if the bot is removed and invited back."""
    if settings.get(guild.id, _GREETED) == "yes" or not (channel := _where_to_post(guild)):
        return
    with speaking(language_of(settings, guild.id, guild.preferred_locale.value)):
        content = Content(hello_screen())
    try:
        await Channel(client, channel.id, colour=lambda no_suits: no_suits).send(content, f"hi{guild.id}")
        await settings.set(guild.id, _GREETED, "yes")
    except (CallFailed, StorageError) as error:
        log.warning("The hello to a new server failed: %s", error)


def hello_screen() -> Screen:
    start = button(_("Start a game"), PlayAgain(0), "green")
    hello = _("Hello! I deal Big Two. Start here, or type `/bigtwo start` in another channel.")
    return screen(hello, row(start, button(_("How to play"), RulesPage())))


def _where_to_post(guild: discord.Guild) -> discord.TextChannel | None:
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        allowed = channel.permissions_for(guild.me)
        if allowed.view_channel and allowed.send_messages:
            return channel
    return None
