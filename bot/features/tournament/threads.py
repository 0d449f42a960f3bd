"""The thread of each of a tournament's tables."""

import logging

import discord

from bot.features.tournament.tournament import Tournament
from bot.features.tournament.words import table_name, tournament_name
from bot.locales import speaking
from bot.ui.actions.threads import create_thread
from bot.ui.languages import language_of
from bot.ui.messages.live import MessageServices
from bot.ui.transport.faults import CallFailed, attempt
from bot.ui.transport.limiter import Priority

log = logging.getLogger(__name__)


class TableThreads:
    def __init__(self, services: MessageServices) -> None:
        self._services = services

    def is_locked(self, thread_id: int) -> bool:
        thread = self._services.client.get_channel(thread_id)
        return isinstance(thread, discord.Thread) and thread.locked

    async def make(self, tournament: Tournament, number: int) -> int | None:
        client = self._services.client
        with speaking(language_of(self._services.core.settings, tournament.guild_id, tournament.locale)):
            title = f"{table_name(number)} · {tournament_name(tournament.number)}"
        await self._services.limiter.wait(Priority.MESSAGE)
        try:
            channel_id = tournament.channel_id
            parent = client.get_channel(channel_id) or await attempt(client.fetch_channel(channel_id))
            assert isinstance(parent, discord.TextChannel)
            return await attempt(create_thread(parent, title, "", []))
        except CallFailed as failed:
            log.warning("A tournament's thread could not be made: %s", failed)
            return None
