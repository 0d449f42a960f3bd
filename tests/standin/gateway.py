"""The gateway: a socket for each shard, the bot's servers, and events in the order that they happened."""

import asyncio
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from aiohttp import WSMsgType, web

from tests.standin.wire import APPLICATION_ID, to_json, user_json

HEARTBEAT, IDENTIFY, RESUME = 1, 2, 6
GUILD_MESSAGES = 1 << 9


@dataclass
class Session:
    """One shard's. It outlives its socket, so a bot that resumes hears what it missed."""

    intents: int
    socket: web.WebSocketResponse | None = None
    outbox: asyncio.Queue = field(default_factory=asyncio.Queue)


class Gateway:
    def __init__(self, shards, guild_ids, event_delay):
        self.shards = shards
        self.guilds = dict.fromkeys(guild_ids, True)  # Whether each is available.
        self.guilds_left = set()
        self.ready, self.ready_at = asyncio.Event(), None  # Ready when every shard is.
        self.compressions = []  # What each socket asked for.
        self._back_at = 0
        self.on_drop = lambda shard: None
        self._event_delay, self._sessions, self._sequence = event_delay, {}, count(1)

    def shard_of(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shards

    def is_connected(self, shard):
        return shard in self._sessions and self._sessions[shard].socket is not None

    def dispatch(self, guild_id, event, data):
        session = self._sessions.get(self.shard_of(guild_id))
        if session and (session.intents & GUILD_MESSAGES or not event.startswith("MESSAGE_")):
            self._queue(session, event, data)

    def add_guild(self, guild_id):
        """The bot joins a server, or one comes back from an outage."""
        returning = {"unavailable": False} if guild_id in self.guilds else {}
        self.guilds[guild_id] = True
        self.guilds_left.discard(guild_id)
        self.dispatch(guild_id, "GUILD_CREATE", guild_json(guild_id) | returning)

    def remove_guild(self, guild_id, *, unavailable=False):
        """The bot is removed from a server, or with `unavailable` the server has an outage."""
        if unavailable:
            self.guilds[guild_id] = False
        else:
            self.guilds.pop(guild_id, None)
            self.guilds_left.add(guild_id)
        outage = {"unavailable": True} if unavailable else {}
        self.dispatch(guild_id, "GUILD_DELETE", {"id": str(guild_id)} | outage)

    async def disconnect(self, shard=None, seconds=0):
        """Drop one shard's socket, or with none named all of them. None comes back for `seconds`."""
        self._back_at = time.perf_counter() + seconds
        for number in range(self.shards) if shard is None else [shard]:
            if self.is_connected(number):
                await self._sessions[number].socket.close(code=4000)

    async def serve(self, request):
        socket, shard, writer = web.WebSocketResponse(compress=False), None, None
        await socket.prepare(request)
        self.compressions.append(request.query.get("compress"))
        send = _sender(socket, self.compressions[-1])
        try:
            with suppress(ConnectionError):
                await send(to_json({"op": 10, "d": {"heartbeat_interval": 41250}}))
                async for frame in socket:
                    heard = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                    if heard["op"] == HEARTBEAT:
                        await send(to_json({"op": 11}))
                    elif heard["op"] in (IDENTIFY, RESUME):
                        await asyncio.sleep(self._back_at - time.perf_counter())
                        shard = self._greet(heard, socket, f"ws://{request.host}/gateway")
                        writer = asyncio.create_task(_write(self._sessions[shard].outbox, send))
        finally:
            if writer:
                writer.cancel()
            if shard is not None and self._sessions[shard].socket is socket:
                self._sessions[shard].socket = None
                self.ready.clear()
                self.on_drop(shard)
        return socket

    def _greet(self, heard, socket, url):
        if heard["op"] == IDENTIFY:
            shard = heard["d"].get("shard", [0])[0]
            self._identify(shard, heard["d"]["intents"], url)
        else:
            shard = int(heard["d"]["session_id"])
            self._queue(self._sessions[shard], "RESUMED", {})
        self._sessions[shard].socket = socket
        if all(map(self.is_connected, range(self.shards))):
            self.ready_at = time.perf_counter()
            self.ready.set()
        return shard

    def _identify(self, shard, intents, url):
        session = self._sessions[shard] = Session(intents)
        guild_ids = [guild_id for guild_id in self.guilds if self.shard_of(guild_id) == shard]
        ready = {
            "user": user_json(APPLICATION_ID, bot=True),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
            "session_id": str(shard),
            "resume_gateway_url": url,
            "shard": [shard, self.shards],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        self._queue(session, "READY", ready)
        for guild_id in filter(self.guilds.get, guild_ids):
            self._queue(session, "GUILD_CREATE", guild_json(guild_id) | {"unavailable": False})

    def _queue(self, session, event, data):
        text = to_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})
        session.outbox.put_nowait((time.perf_counter() + self._event_delay(), text))


def _sender(socket, compression):
    """Each socket is one compressed stream, flushed after every event."""
    if compression is None:
        return socket.send_str
    if compression == "zlib-stream":
        stream, flush = zlib.compressobj(1), zlib.Z_SYNC_FLUSH
    else:  # discord.py asks for "zstd-stream" from Python 3.14 on.
        from compression.zstd import ZstdCompressor

        stream, flush = ZstdCompressor(), ZstdCompressor.FLUSH_BLOCK
    return lambda text: socket.send_bytes(stream.compress(text.encode()) + stream.flush(flush))


async def _write(outbox, send):
    with suppress(ConnectionError):
        while True:
            due, text = await outbox.get()
            if (wait := due - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            await send(text)


def guild_json(guild_id):
    return {"id": str(guild_id), "name": f"server{guild_id}", "member_count": 1, "features": []}
