"""Discord's way of putting things in HTTP."""

import re

from aiohttp import web
from discord.utils import (
    _from_json as from_json,  # By orjson where there is one, which spares the benchmarks.
)
from discord.utils import _to_json as to_json

TOKEN = "StandInBotTokenForLoopback.Only42.NeverValidAnywhereElse0123456789"
APPLICATION_ID = 900


class Refused(Exception):
    """Raised anywhere under a route, to answer with one of Discord's errors."""

    def __init__(self, status, code, message):
        self.response = json_response({"code": code, "message": message}, status)


def user_json(user_id, **more):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None, **more}


def json_response(body, status=200):
    # discord.py wants this exact content type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=to_json(body).encode(), status=status, headers=headers)


async def body_of(request):
    """The JSON, and the size of each file by its name."""
    body = await request.read()
    if not request.content_type.startswith("multipart"):
        return from_json(body), {}
    # Split by hand, since aiohttp's reader of forms would take CPU from the bot that is being measured.
    boundary, payload, files = body[: body.index(b"\r\n")], {}, {}
    for part in body.split(b"\r\n" + boundary)[:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        if name := re.search(rb'filename="(.*?)"', headers):
            files[name[1].decode()] = len(content)
        else:
            payload = from_json(content)
    return payload, files
