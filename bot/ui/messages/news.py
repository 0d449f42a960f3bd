"""Posting in a channel when nobody has just asked, such as a season's winners at midnight."""

import logging
from collections.abc import Callable

from bot.locales import speaking
from bot.ui.languages import language_of
from bot.ui.messages.messages import Messages
from bot.ui.screens.parts import Screen
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.limiter import Priority

log = logging.getLogger(__name__)


async def post_news(
    messages: Messages, guild_id: int, channel_id: int, news: Callable[[], Screen], nonce: str
) -> bool:
    """False if it should be tried again. With the same `nonce`, a retry or a restart doesn't post twice."""
    guild = messages.services.client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return False
    with speaking(language_of(messages.core.settings, guild_id, guild.preferred_locale.value)):
        content = Content(news())
    await messages.services.limiter.wait(Priority.MESSAGE)
    try:
        await messages.channel(channel_id).send(content, nonce)
    except CallFailed as failed:
        log.warning("Winners could not be posted: %s", failed)
        return failed.fault is not Fault.TRANSIENT
    return True
