"""The bot: its parts wired together, and Discord's events handed to them."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from random import Random

import discord

from bot.locales import LANGUAGES, catalogue
from bot.runtime.background import Background
from bot.runtime.clock import HOUR, MINUTE, Clock
from bot.runtime.jobs import JobQueue
from bot.storage.database import Database
from bot.tables.auto_pass import AutoPass
from bot.tables.bars import Bars
from bot.tables.challenges import Challenges
from bot.tables.daily.dailies import Dailies
from bot.tables.idle import IdleTables
from bot.tables.people import People
from bot.tables.privacy import Privacy
from bot.tables.recounts import Recounts
from bot.tables.runner import Tables
from bot.tables.settings import Settings
from bot.ui.actions.context import Services
from bot.ui.commands import Commands
from bot.ui.emojis import SuitEmojis
from bot.ui.hello import say_hello
from bot.ui.languages import CommandTranslator
from bot.ui.messages.avatars import Avatars
from bot.ui.messages.channel_events import ChannelEvents
from bot.ui.messages.daily import DailyMessages
from bot.ui.messages.in_channel import close_without_channel
from bot.ui.messages.live import MessageServices
from bot.ui.messages.painter import Painter
from bot.ui.messages.panels import Panels
from bot.ui.messages.table_message import TableMessages
from bot.ui.outages import Outages
from bot.ui.router import Router
from bot.ui.transport.events import skip_unread_parts
from bot.ui.transport.faults import CallFailed, attempt
from bot.ui.transport.limiter import Limiter
from engine.shuffle import SEED_BYTES

log = logging.getLogger(__name__)

_PLACES_IN_A_QUEUE = 12


def secret_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


class BigTwoBot(discord.AutoShardedClient):
    def __init__(
        self,
        database: Database,
        computer_delay: float,
        clock: Clock,
        new_seed: Callable[[], bytes] = secret_seed,
        proxy: str | None = None,
    ) -> None:
        limiter = Limiter(clock)
        super().__init__(
            # Neither is privileged. Messages arrive without their content, and are only counted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            proxy=proxy,
            http_trace=limiter.http_trace(),
        )
        self.tables = Tables(database, clock, computer_delay, new_seed)
        self._clock = clock
        self._background = Background()
        self._outages = Outages(self, self.tables, clock)
        self._server_watch: asyncio.Task[None] | None = None
        self._settings = Settings(database)
        self.tables.server_rules = self._settings.server_rules
        self._emojis = SuitEmojis(self, clock, self._background)
        self._bars = Bars(self.tables, database, self._background)
        file_jobs = JobQueue(_PLACES_IN_A_QUEUE)
        self._recounts = Recounts(self.tables, database, file_jobs, clock, self._background)
        self.idle = IdleTables(self.tables, database, clock, self._background)
        self._privacy = Privacy(self.tables, self.idle, self._settings, database, clock, self._bars)
        avatars = Avatars(self, clock, self._background)
        self.painter = Painter(avatars, clock)
        auto_pass = AutoPass(self.tables, self._settings, clock, Random(new_seed()), self._background)
        shared = (self.tables, auto_pass, self._settings, database, clock, self._background, self._emojis)
        for_messages = MessageServices(self, *shared, limiter, self.painter)
        panels = Panels(for_messages)
        self._table_messages = TableMessages(for_messages, panels)
        self._channel_events = ChannelEvents(self.tables, self._table_messages)
        skip_unread_parts(self, self._channel_events.chat_posted)
        panels.on_dead = self._table_messages.refresh
        panels.table_is_coming = self._table_messages.is_coming
        self.idle.is_in_use, self.idle.on_put_away = panels.is_live, panels.let_go
        daily = DailyMessages(for_messages, panels)
        for_dailies = (self.tables, self.idle, self._settings, database, clock, self._background, file_jobs)
        self._dailies = Dailies(*for_dailies, daily.post_winners)
        self.tables.watchers += [
            panels.publish,
            avatars.watch,
            self._table_messages.publish,
            auto_pass.watch,
            self.idle.watch,
            daily.watch,
        ]
        services = Services(
            *shared,
            self._table_messages,
            panels,
            self._channel_events,
            self._privacy,
            People(self.tables, database, self._background),
            Challenges(self.tables, self._settings, clock),
            self._bars,
            self._recounts,
            idle=self.idle,
            dailies=self._dailies,
            reviews=JobQueue(_PLACES_IN_A_QUEUE),
            file_jobs=file_jobs,
        )
        self._router = Router(services)
        self.tree = Commands(self, self._router)

    async def setup_hook(self) -> None:
        for language in LANGUAGES:
            catalogue(language)  # Compiled now, and not while a table waits.
        await self._settings.load()
        await self._bars.load()
        await self.tables.load()
        await self._recounts.resume()
        await self.idle.load()
        await self._dailies.load()
        await self._table_messages.load()
        await self.tree.set_translator(CommandTranslator())
        await self.tree.register()
        self._emojis.start()

    async def close(self) -> None:
        await self.tables.shut_down()
        await self._background.stop()
        await super().close()

    async def on_ready(self) -> None:
        self._server_watch = self._server_watch or self._background.start(self._watch_servers())

    async def _watch_servers(self) -> None:
        """By the hour, since a removal while the bot is offline raises no event."""
        while True:
            await self._note_servers()
            await self._clock.sleep(HOUR)

    async def _note_servers(self) -> None:
        try:  # Asked afresh, since discord.py's own list keeps a server that was left during an outage.
            present = await attempt(self._list_servers(), seconds=MINUTE)
        except CallFailed as error:
            log.warning("Discord did not list the bot's servers: %s", error)
        else:
            await self._privacy.keep_only(present)

    async def _list_servers(self) -> set[int]:
        return {guild.id async for guild in self.fetch_guilds(limit=None, with_counts=False)}

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._privacy.note_server(guild.id, has_the_bot=True)
        await say_hello(self, guild, self._settings)

    async def on_machine_woke(self, asleep_since: float) -> None:
        self._outages.machine_woke(asleep_since)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._outages.shard_up(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_ready(self, _shard_id: int) -> None:
        """A server that was down already raises no event."""
        self._outages.servers_down(*(guild.id for guild in self.guilds if guild.unavailable))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._outages.shard_down(shard_id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._outages.servers_down(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._outages.server_up(guild.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._outages.server_up(interaction.guild_id or 0)
        if interaction.type is discord.InteractionType.component:
            await self._router.click(interaction)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._channel_events.messages_deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._channel_events.messages_deleted(event.channel_id, event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_events.channel_gone(channel.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._channel_events.thread_joined(thread.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_events.channel_gone(event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self.tables:
            if table.guild_id == guild.id:
                await close_without_channel(self.tables, table)
        await self._privacy.note_server(guild.id, has_the_bot=False)
