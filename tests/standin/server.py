"""Just enough of Discord on loopback for what simcord can't do: a real process, HTTP, kills and load.

It answers at once and never fails, until it is given `Conditions`. Its times are `time.perf_counter`'s.
"""

from contextlib import asynccontextmanager

from aiohttp import web

from tests.standin.application import AVATAR, Application
from tests.standin.conditions import Conditions
from tests.standin.gateway import Gateway
from tests.standin.interactions import TOKEN_SECONDS, Interaction, Interactions
from tests.standin.message_routes import MessageRoutes
from tests.standin.messages import Message, Messages
from tests.standin.threads import Threads
from tests.standin.traffic import Traffic
from tests.standin.wire import TOKEN

__all__ = ["AVATAR", "TOKEN", "Conditions", "Message", "StandIn"]

LARGEST_REQUEST = 25 * 2**20


class StandIn:
    def __init__(self, conditions=None, *, shards=1, guild_ids=(), token_seconds=TOKEN_SECONDS):
        self.on_message = lambda message: None  # Hears of each message that the bot posts or edits.
        self.permissions = {}  # By person, as Discord's bits. Anyone else has none.
        traffic = self._traffic = Traffic()
        gateway = self._gateway = Gateway(shards, guild_ids, traffic.event_delay)
        messages = self._messages = Messages(gateway, lambda message: self.on_message(message))
        interactions = self._interactions = Interactions(gateway, traffic, token_seconds)
        threads = self._threads = Threads(gateway, messages)
        application = self._application = Application(gateway)

        # What a test can read.
        self.ready, self.channels, self.threads = gateway.ready, messages.channels, threads.made
        self.commands, self.emojis = application.commands, application.emojis
        self.arrivals, self.requests, self.refusals = traffic.arrivals, traffic.requests, traffic.refusals
        self.faults_drawn, self.avatar_fetches = traffic.faults_drawn, application.avatar_fetches
        self.limits_met, self.compressions = traffic.limits_met, gateway.compressions

        # What it can do, besides `command` and `click`.
        self.create, self.chat, self.delete = messages.create, messages.chat, messages.delete
        self.add_guild, self.remove_guild = gateway.add_guild, gateway.remove_guild
        self.disconnect, self.expire_tokens = gateway.disconnect, interactions.expire_tokens
        self.faults, self.set_conditions = traffic.faults, traffic.set_conditions
        self.set_conditions(conditions)

    @classmethod
    @asynccontextmanager
    async def running(cls, conditions=None, **options):
        self = cls(conditions, **options)
        app = web.Application(middlewares=[self._traffic.middleware], client_max_size=LARGEST_REQUEST)
        app.add_routes(web.get(path, self._gateway.serve) for path in ("/gateway", "/gateway/"))
        app.add_routes(MessageRoutes(self._gateway, self._messages, self._interactions).routes())
        app.add_routes(self._threads.routes())
        app.add_routes(self._application.routes())
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    @property
    def ready_at(self):
        return self._gateway.ready_at

    @property
    def public_bot(self):
        return self._application.public

    @public_bot.setter
    def public_bot(self, public):
        self._application.public = public

    async def command(self, guild_id, channel_id, user_id, name):
        data = {"id": "1", "name": "bigtwo", "type": 1, "options": [{"type": 1, "name": name, "options": []}]}
        return await self._interact(Interaction(guild_id, channel_id, user_id, None), 2, data)

    async def click(self, guild_id, user_id, message, custom_id, values=None):
        """A button, or with `values` a menu."""
        component = {"component_type": 2} if values is None else {"component_type": 3, "values": values}
        interaction = Interaction(guild_id, message.channel_id, user_id, message)
        return await self._interact(interaction, 3, {"custom_id": custom_id} | component)

    async def _interact(self, interaction, kind, data):
        self._messages.guild_of[interaction.channel_id] = interaction.guild_id
        interaction.permissions = self.permissions.get(interaction.user_id, 0)
        channel = self._threads.channel_json(interaction.channel_id)
        return await self._interactions.send(interaction, {"type": kind, "data": data, "channel": channel})
