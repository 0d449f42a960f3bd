"""Just enough of Discord on loopback for what simcord can't do: a real process, HTTP, kills and load."""

import asyncio
import io
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import NamedTuple

import orjson
from aiohttp import WSMsgType, web
from PIL import Image

TOKEN = "StandInBotTokenForLoopback.Only42.NeverValidAnywhereElse0123456789"
APPLICATION_ID = 900
EPHEMERAL = 64


class Request(NamedTuple):
    time: float
    method: str
    path: str


@dataclass
class Message:
    id: int
    channel_id: int
    viewer: int | None  # None if it is public.
    flags: int
    components: list


@dataclass
class Interaction:
    channel_id: int
    user_id: int
    message: Message | None
    answered: asyncio.Future = field(default_factory=asyncio.Future)


def user_json(user_id, **more):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None, **more}


def json_response(body, status=200):
    # discord.py wants this exact content type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=orjson.dumps(body), status=status, headers=headers)


async def body_of(request):
    body = await request.read()
    # A form's first part is the JSON. Parsing the picture after it would take CPU from the bot.
    return orjson.loads(body.split(b"\r\n", 5)[4] if request.content_type.startswith("multipart") else body)


def busy_avatar():
    """Noise, which is the hardest thing for a JPEG."""
    file = io.BytesIO()
    Image.frombytes("RGB", (128, 128), Random(1).randbytes(128 * 128 * 3)).save(file, "PNG")
    return file.getvalue()


AVATAR = busy_avatar()


class StandIn:
    def __init__(self):
        self.channels = defaultdict(dict)  # Messages by channel and id.
        self.requests = []  # Those that count toward the global limit.
        self.faults = []  # (method, part of the path, status), each used once.
        self.commands, self.emojis = [], []
        self.public_bot = False
        self.ready, self.ready_at = asyncio.Event(), None
        self.on_message = lambda message: None
        self._ids, self._sequence = count(10**18), count(1)
        self._interactions, self._nonces, self._socket = {}, {}, None

    @classmethod
    @asynccontextmanager
    async def running(cls):
        self = cls()
        app = web.Application(middlewares=[self._front_door])
        api, hook = "/api/v10", "/api/v10/webhooks/{application}/{token}"
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get(
            api + "/{what:users/@me|users/@me/guilds|oauth2/applications/@me|gateway/bot}", self._about
        )
        app.router.add_put(api + "/applications/{application}/commands", self._register)
        app.router.add_post(api + "/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", api + "/applications/{application}/emojis", self._emojis)
        app.router.add_get("/cdn/avatars/{user}/{file}", self._avatar)
        app.router.add_post(hook, self._follow_up)
        app.router.add_route("*", hook + "/messages/{message}", self._change)
        app.router.add_post(api + "/channels/{channel}/messages", self._send)
        app.router.add_route("*", api + "/channels/{channel}/messages/{message}", self._change)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def command(self, guild_id, channel_id, user_id, name):
        data = {"id": "1", "name": "bigtwo", "type": 1, "options": [{"type": 1, "name": name, "options": []}]}
        return await self._interact(
            guild_id, Interaction(channel_id, user_id, None), {"type": 2, "data": data}
        )

    async def click(self, guild_id, user_id, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        payload = {"type": 3, "data": data, "message": self._message_json(message)}
        return await self._interact(guild_id, Interaction(message.channel_id, user_id, message), payload)

    async def disconnect(self):
        await self._socket.close(code=4000)

    async def _interact(self, guild_id, interaction, payload):
        """Returns the seconds until the answer. Raises ConnectionError if the bot goes first."""
        if not self.ready.is_set():
            raise ConnectionError
        interaction_id = next(self._ids)
        token = f"interaction-token-{interaction_id}-{'x' * 40}"
        self._interactions[token] = interaction
        member = {
            "user": user_json(interaction.user_id, avatar="face"),
            "roles": [],
            "flags": 0,
            "permissions": "0",
        }
        payload |= {
            "id": str(interaction_id),
            "application_id": str(APPLICATION_ID),
            "token": token,
            "version": 1,
            "guild_id": str(guild_id),
            "channel": {"id": str(interaction.channel_id), "type": 0, "name": "cards", "position": 0},
            "member": member,
            "app_permissions": "309237697536",
            "locale": "en-US",
            "attachment_size_limit": 10_000_000,
        }
        sent = time.perf_counter()
        await self._dispatch("INTERACTION_CREATE", payload)
        async with asyncio.timeout(15):
            answered = await interaction.answered
        if answered is None:
            raise ConnectionError
        return answered - sent

    async def _dispatch(self, event, data):
        await self._socket.send_str(
            orjson.dumps({"op": 0, "t": event, "s": next(self._sequence), "d": data}).decode()
        )

    @web.middleware
    async def _front_door(self, request, handler):
        if "token" not in request.match_info and request.path.startswith("/api/"):
            self.requests.append(Request(time.perf_counter(), request.method, request.path))
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return json_response({"code": 0, "message": "401: Unauthorized"}, 401)
        for fault in self.faults:
            method, part, status = fault
            if method == request.method and part in request.path:
                self.faults.remove(fault)
                return json_response(
                    {
                        "code": 50027 if status == 401 else 0,
                        "message": "fault",
                        "retry_after": 0.3,
                        "global": False,
                    },
                    status,
                )
        try:
            return await handler(request)
        except ConnectionError:  # The bot was killed in the middle of its request.
            return web.Response(status=499)

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(frame.json()["op"])
        if self._socket is socket:
            self.ready.clear()
            for interaction in self._interactions.values():
                if not interaction.answered.done():
                    interaction.answered.set_result(None)
        return socket

    async def _hear(self, operation):
        if operation == 1:
            await self._socket.send_json({"op": 11})
        elif operation in (2, 6):
            session = {
                "user": user_json(APPLICATION_ID, bot=True),
                "guilds": [],
                "session_id": "session",
                "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
                "shard": [0, 1],
                "application": {"id": str(APPLICATION_ID), "flags": 0},
            }
            await self._dispatch("READY" if operation == 2 else "RESUMED", session)
            self.ready_at = time.perf_counter()
            self.ready.set()

    async def _about(self, request):
        application = {
            "id": str(APPLICATION_ID),
            "name": "Card Room",
            "description": "",
            "icon": None,
            "bot_public": self.public_bot,
            "bot_require_code_grant": False,
            "owner": user_json(1),
            "verify_key": "",
        }
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}
        known = {
            "users/@me": user_json(APPLICATION_ID, bot=True),
            "users/@me/guilds": [],
            "gateway/bot": gateway,
        }
        return json_response(known.get(request.match_info["what"], application))

    async def _register(self, request):
        self.commands = await request.json()
        ids = {"id": "1", "application_id": str(APPLICATION_ID), "version": "1"}
        return json_response([command | ids for command in self.commands])

    async def _emojis(self, request):
        if request.method == "GET":
            return json_response({"items": self.emojis})
        self.emojis.append({"id": str(next(self._ids)), "name": (await request.json())["name"]})
        return json_response(self.emojis[-1])

    async def _avatar(self, _request):
        return web.Response(body=AVATAR)

    async def _callback(self, request):
        interaction, body = self._interactions[request.match_info["token"]], await request.json()
        kind, data = body["type"], body.get("data") or {}
        if kind in (4, 5):
            interaction.message = self.create(interaction.channel_id, interaction.user_id, data)
        elif kind == 7:
            self._edit(interaction.message, data)
        if not interaction.answered.done():
            interaction.answered.set_result(time.perf_counter())
        if "with_response" not in request.query:
            return web.Response(status=204)
        message = interaction.message
        about = {"id": request.match_info["id"], "type": 3, "response_message_id": str(message.id)}
        resource = {"type": kind, "message": self._message_json(message)}
        return json_response({"interaction": about, "resource": resource})

    async def _follow_up(self, request):
        interaction = self._interactions[request.match_info["token"]]
        message = self.create(interaction.channel_id, interaction.user_id, await request.json())
        return json_response(self._message_json(message))

    async def _send(self, request):
        body = await body_of(request)
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = self.create(int(request.match_info["channel"]), None, body)
        return json_response(self._message_json(self._nonces[body["nonce"]]))

    async def _change(self, request):
        where = request.match_info
        interaction = self._interactions.get(where.get("token"))
        messages = self.channels[interaction.channel_id if interaction else int(where["channel"])]
        message = messages.get(
            interaction.message.id if where["message"] == "@original" else int(where["message"])
        )
        if message is None:
            return json_response({"code": 10008, "message": "Unknown Message"}, 404)
        if request.method == "DELETE":
            del messages[message.id]
            return web.Response(status=204)
        self._edit(message, await body_of(request))
        return json_response(self._message_json(message))

    def create(self, channel_id, user_id, body):
        flags = body.get("flags", 0)
        message = Message(next(self._ids), channel_id, user_id if flags & EPHEMERAL else None, flags, [])
        self.channels[channel_id][message.id] = message
        self._edit(message, body)
        return message

    def _edit(self, message, body):
        message.components = body.get("components", [])
        self.on_message(message)

    def _message_json(self, message):
        return {
            "id": str(message.id),
            "channel_id": str(message.channel_id),
            "author": user_json(APPLICATION_ID, bot=True),
            "type": 0,
            "content": "",
            "flags": message.flags,
            "components": message.components,
        }
