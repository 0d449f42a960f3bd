"""Channels and their threads. Any id that is not a thread's is a text channel's."""

from aiohttp import web

from tests.standin.messages import new_id
from tests.standin.wire import APPLICATION_ID, Refused, json_response

LONG_AGO = "2026-01-01T00:00:00+00:00"


class Threads:
    def __init__(self, gateway, messages):
        self.made = {}  # By id, oldest first, as Discord describes them.
        self._gateway, self._guild_of = gateway, messages.guild_of

    def routes(self):
        return [
            web.get("/api/v10/channels/{channel}", self._read),
            web.post("/api/v10/channels/{channel}/threads", self._create),
        ]

    def channel_json(self, channel_id):
        if channel_id not in self._guild_of:
            raise Refused(404, 10003, "Unknown Channel")
        where = {"id": str(channel_id), "guild_id": str(self._guild_of[channel_id])}
        return self.made.get(channel_id) or where | {"type": 0, "name": "cards", "position": 0}

    async def _read(self, request):
        return json_response(self.channel_json(int(request.match_info["channel"])))

    async def _create(self, request):
        body, thread_id = await request.json(), new_id()
        parent = self.channel_json(int(request.match_info["channel"]))
        guild_id = self._guild_of[thread_id] = int(parent["guild_id"])
        thread = self.made[thread_id] = {
            "id": str(thread_id),
            "guild_id": parent["guild_id"],
            "parent_id": parent["id"],
            "owner_id": str(APPLICATION_ID),
            "type": body["type"],
            "name": body["name"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }
        self._gateway.dispatch(guild_id, "THREAD_CREATE", thread | {"newly_created": True})
        return json_response(thread, 201)
