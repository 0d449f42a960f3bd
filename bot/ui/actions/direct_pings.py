"""Turning pings by direct message on and off."""

import logging
from contextlib import suppress

from bot.locales import _
from bot.storage.database import StorageError
from bot.tables.settings import DIRECT_CHANNEL, DIRECT_PINGS, DIRECT_REFUSED
from bot.ui.context import Context
from bot.ui.handlers import Button
from bot.ui.screens.parts import Component, Notice, button
from bot.ui.transport.calls import open_direct_channel
from bot.ui.transport.faults import CallFailed, Fault

log = logging.getLogger(__name__)


async def turn_on(context: Context) -> str:
    """Only if a first message gets through. Or else it returns why not."""
    settings, user_id = context.settings, context.person.id
    test = Notice(
        _("This is a test. Your pings from slow tables will come here too."), buttons=[stop_button()]
    )
    try:
        channel_id = await open_direct_channel(context.interaction.client, user_id)
        await context.messages.channel(channel_id).send_notice(test, str(context.interaction.id))
    except CallFailed as failed:
        log.warning("A direct message could not be sent: %s", failed)
        if failed.fault is Fault.NO_ACCESS:
            return _refused_text()
        return _("Discord wouldn't send a direct message just now. Try again.")
    await settings.set(user_id, DIRECT_CHANNEL, str(channel_id))
    await settings.set(user_id, DIRECT_PINGS, "on")
    return ""


async def tell_if_refused(context: Context) -> None:
    """At their next tap or command, since no message of ours can reach them before it."""
    if context.settings.get(context.person.id, DIRECT_REFUSED) == "yes":
        await context.tell(_refused_text() + " " + _("`/bigtwo settings` turns them on again."))
        with suppress(StorageError):  # At worst they are told again.
            await context.settings.set(context.person.id, DIRECT_REFUSED, "no")


class StopDirectPings(Button):
    needs_a_server = False

    async def tapped(self, context: Context) -> None:
        if context.settings.get(context.person.id, DIRECT_PINGS) == "on":  # Nobody forgotten is stored anew.
            await context.settings.set(context.person.id, DIRECT_PINGS, "off")
        await context.tell(_("No more direct messages.") + " " + _("`/bigtwo settings` turns them on again."))


def stop_button() -> Component:
    return button(_("Stop these"), StopDirectPings())


def _refused_text() -> str:
    return _(
        "Discord won't let me message you, so direct messages are off. "
        "Allow them in this server's Privacy Settings."
    )
