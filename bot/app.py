"""The bot: its parts wired together, and Discord's events handed to them."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from random import Random

import discord

from bot.features import all_features
from bot.locales import LANGUAGES, catalogue
from bot.runtime.background import Background
from bot.runtime.clock import HOUR, Clock
from bot.runtime.jobs import JobQueue
from bot.runtime.load import Load
from bot.storage.database import Database
from bot.storage.personal import PersonalStore
from bot.storage.store import Store
from bot.tables.auto_moves import AutoMoves
from bot.tables.barring import Barring
from bot.tables.bars import Bars
from bot.tables.challenges import Challenges
from bot.tables.core import Core
from bot.tables.focus import Focus
from bot.tables.idle import IdleTables
from bot.tables.mode import Mode, personal_names
from bot.tables.people import People
from bot.tables.privacy import Privacy
from bot.tables.runner import Tables
from bot.tables.second_tables import SecondTables
from bot.tables.settings import Settings
from bot.tables.striking import Striking
from bot.ui.commands import CORE_COMMANDS, Commands
from bot.ui.emojis import SuitEmojis
from bot.ui.feature import Feature
from bot.ui.games.commands import GAME_COMMANDS
from bot.ui.games.registry import SCREENS
from bot.ui.hello import say_hello
from bot.ui.languages import CommandTranslator
from bot.ui.messages.avatars import Avatars
from bot.ui.messages.in_channel import close_without_channel
from bot.ui.messages.live import MessageServices
from bot.ui.messages.messages import Messages
from bot.ui.messages.painter import Painter
from bot.ui.outages import Connections, Outages
from bot.ui.router import Router
from bot.ui.screens.drawing import drawing_for
from bot.ui.summaries import Summaries
from bot.ui.transport.events import skip_unread_parts
from bot.ui.transport.faults import CallFailed, attempt
from bot.ui.transport.limiter import Limiter
from engine.shuffle import SEED_BYTES

log = logging.getLogger(__name__)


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
        features: Sequence[Feature] | None = None,
    ) -> None:
        limiter = Limiter(clock)
        super().__init__(
            # Neither is privileged. Messages arrive without their content, and are only counted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            proxy=proxy,
            http_trace=limiter.http_trace(),
        )
        features = all_features() if features is None else features
        drawing, stores = drawing_for(features), [feature.store for feature in features]
        connections = Connections(self)
        modes = list(drawing.modes)
        self.core = core = _core(database, clock, modes, stores, connections, computer_delay, new_seed)
        self.tables = core.tables
        self._outages = Outages(connections, core.tables)
        self._server_watch: asyncio.Task[None] | None = None
        self._emojis = SuitEmojis(self, clock, core.background)
        avatars = Avatars(self, clock, core.background)
        self.painter = Painter(SCREENS, avatars, clock)
        messages = Messages(
            MessageServices(
                core=core,
                client=self,
                emojis=self._emojis,
                limiter=limiter,
                painter=self.painter,
                drawing=drawing,
            )
        )
        self._channel_events = messages.events
        skip_unread_parts(self, messages.events.chat_posted)
        self._privacy = Privacy(core, stores)
        self._services = [
            messages,
            self._privacy,
            People(core),
            Challenges(core),
            Barring(core),
            Striking(core),
            Summaries(messages),
            IdleTables(core, is_in_use=messages.panels.is_live, on_put_away=messages.panels.let_go),
            *(service for feature in features for service in feature.services(messages)),
        ]
        core.tables.add_watchers(
            core.focus.watch,
            messages.panels.publish,
            avatars.watch,
            messages.public.publish,
            core.auto_moves.watch,
        )
        core.tables.add_watchers(*(service.watch for service in self._services))
        self._router = Router({type(service): service for service in self._services}, messages)
        added = [command for feature in features for command in feature.commands]
        commands = [*GAME_COMMANDS, *CORE_COMMANDS, *added]
        self.tree = Commands(self, self._router, commands)

    async def setup_hook(self) -> None:
        for language in LANGUAGES:
            catalogue(language)  # Compiled now, and not while a table waits.
        for part in (self.core.settings, self.core.bars, self.core.focus, self.tables, *self._services):
            await part.load()
        await self.tree.set_translator(CommandTranslator())
        await self.tree.register()
        self._emojis.start()

    async def close(self) -> None:
        await self.tables.shut_down()
        await self.core.background.stop()
        await super().close()

    async def on_ready(self) -> None:
        self._server_watch = self._server_watch or self.core.background.start(self._watch_servers())

    async def _watch_servers(self) -> None:
        """By the hour, since a removal while the bot is offline raises no event."""
        while True:
            await self._note_servers()
            await self.core.clock.sleep(HOUR)

    async def _note_servers(self) -> None:
        try:  # Asked afresh, since discord.py's own list keeps a server that was left during an outage.
            present = await attempt(self._list_servers())
        except CallFailed as error:
            log.warning("Discord did not list the bot's servers: %s", error)
        else:
            await self._privacy.keep_only(present)

    async def _list_servers(self) -> set[int]:
        return {guild.id async for guild in self.fetch_guilds(limit=None, with_counts=False)}

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._privacy.note_server(guild.id, has_the_bot=True)
        await say_hello(self, guild, self.core.settings)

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
            if table.guild_id == guild.id and not table.mode.is_personal:  # It may be invited back.
                await close_without_channel(self.tables, table)
        await self._privacy.note_server(guild.id, has_the_bot=False)


def _core(
    database: Database,
    clock: Clock,
    modes: Sequence[Mode],
    stores: Sequence[Store],
    connections: Connections,
    computer_delay: float,
    new_seed: Callable[[], bytes],
) -> Core:
    background, settings, bars = Background(), Settings(database), Bars(database)
    load = Load(clock)
    tables = Tables(
        database=database,
        clock=clock,
        load=load,
        settings=settings,
        modes=modes,
        stores=[PersonalStore(personal_names(modes)), *stores],
        guards=[bars],
        is_reachable=connections.is_reachable,
        computer_delay=computer_delay,
        new_seed=new_seed,
    )
    return Core(
        database=database,
        clock=clock,
        background=background,
        load=load,
        jobs=JobQueue(load),
        settings=settings,
        tables=tables,
        focus=Focus(tables, database, clock, background),
        bars=bars,
        second_tables=SecondTables(clock),
        auto_moves=AutoMoves(
            tables=tables, settings=settings, clock=clock, chance=Random(new_seed()), background=background
        ),
    )
