"""The calls about the bot itself: who it is, its servers, commands and emojis. And people's avatars."""

import io
from collections import Counter
from random import Random

from aiohttp import web
from PIL import Image

from tests.standin.gateway import guild_json
from tests.standin.messages import new_id
from tests.standin.wire import APPLICATION_ID, json_response, user_json

GUILDS_A_PAGE = 200


def busy_avatar():
    """Noise, which is the hardest thing for a JPEG."""
    file = io.BytesIO()
    Image.frombytes("RGB", (128, 128), Random(1).randbytes(128 * 128 * 3)).save(file, "PNG")
    return file.getvalue()


AVATAR = busy_avatar()


def _has_entry_point(commands):
    return any(command.get("type") == 4 for command in commands)


class Application:
    def __init__(self, gateway):
        self.commands, self.emojis = [], []
        self.public = False
        self.avatar_fetches = Counter()  # By path and query.
        self._gateway = gateway

    def routes(self):
        return [
            web.get("/api/v10/users/@me", self._user),
            web.get("/api/v10/users/@me/guilds", self._guilds),
            web.get("/api/v10/oauth2/applications/@me", self._about),
            web.get("/api/v10/gateway/bot", self._where_to_connect),
            web.get("/api/v10/applications/{application}/commands", self._registered),
            web.put("/api/v10/applications/{application}/commands", self._register),
            web.route("*", "/api/v10/applications/{application}/emojis", self._emojis),
            web.get("/cdn/avatars/{user}/{file}", self._avatar),
        ]

    async def _user(self, _request):
        return json_response(user_json(APPLICATION_ID, bot=True))

    async def _guilds(self, request):
        query = request.query
        limit = min(int(query.get("limit", GUILDS_A_PAGE)), GUILDS_A_PAGE)
        after, before = int(query.get("after", 0)), int(query.get("before", 2**64))
        ids = sorted(guild_id for guild_id in self._gateway.guilds if after < guild_id < before)
        return json_response(list(map(guild_json, ids[-limit:] if "before" in query else ids[:limit])))

    async def _about(self, _request):
        about = {
            "id": str(APPLICATION_ID),
            "name": "Card Room",
            "description": "",
            "icon": None,
            "bot_public": self.public,
            "bot_require_code_grant": False,
            "owner": user_json(1),
            "verify_key": "",
        }
        return json_response(about)

    async def _where_to_connect(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://{request.host}/gateway"
        return json_response({"url": url, "shards": self._gateway.shards, "session_start_limit": limit})

    async def _register(self, request):
        commands = await request.json()
        if _has_entry_point(self.commands) and not _has_entry_point(commands):
            return json_response({"code": 50240, "message": "The Entry Point command must stay"}, 400)
        self.commands[:] = commands
        return await self._registered(request)

    async def _registered(self, _request):
        ids = {"id": "1", "application_id": str(APPLICATION_ID), "version": "1"}
        return json_response([command | ids for command in self.commands])

    async def _emojis(self, request):
        if request.method == "GET":
            return json_response({"items": self.emojis})
        self.emojis.append({"id": str(new_id()), "name": (await request.json())["name"]})
        return json_response(self.emojis[-1])

    async def _avatar(self, request):
        self.avatar_fetches[request.path_qs] += 1
        return web.Response(body=AVATAR)
