"""Serves the demo's page on loopback. Each tab is one guest, with one WebSocket."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from bot.demo.channels import EMOJI_FONT, Channels, Guest
from bot.demo.suggestions import suggest
from bot.demo.typed import BadInput, Json, read

log = logging.getLogger(__name__)

_PAGE = Path(__file__).with_name("page")
# Not left to `mimetypes`: on Windows it may call a script plain text, which a browser won't run.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = "default-src 'self'; frame-ancestors 'none'"
_FRAME_SECONDS = 0.03
_RELOAD_SECONDS = 0.5
_LONGEST_MESSAGE = 2000


class Site:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._tabs: dict[int, web.WebSocketResponse] = {}  # By the guest's number.
        self._hosts: list[str] = []
        self._files = {file.name: file.read_bytes() for file in _PAGE.iterdir() if file.suffix in _TYPES}

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        @web.middleware
        async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
            """Any other site that is open in the browser can send requests to loopback too."""
            own = f"http://{request.host}"
            if request.host not in self._hosts or request.headers.get("Origin", own) != own:
                raise web.HTTPForbidden(text=f"The demo answers only at http://{self._hosts[0]}/")
            return await handler(request)

        app = web.Application(middlewares=[own_page_only])
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/emoji.ttf", _emoji_font)
        app.router.add_get("/files/{path:.+}", self._attachment)
        app.router.add_get("/{name:[^/]*}", self._page_file)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self._hosts = [f"{name}:{runner.addresses[0][1]}" for name in ("127.0.0.1", "localhost")]
            yield f"http://{self._hosts[0]}/"
        finally:
            await runner.cleanup()

    async def keep_live(self) -> None:
        """For ever, let time pass and show each tab what has changed."""
        while True:
            if self._channels.catch_up():
                for number, tab in list(self._tabs.items()):
                    await _send(tab, {"view": self._channels.seen_by(self._channels.guest(number))})
            await asyncio.sleep(_FRAME_SECONDS)

    def say(self, guest: Guest, channel_id: int, line: str) -> None:
        if len(line) > _LONGEST_MESSAGE:
            raise BadInput(f"A message can have at most {_LONGEST_MESSAGE} characters.")
        if line.startswith("/"):
            typed = read(line, self._channels.commands(guest, channel_id))
            self._channels.run(guest, channel_id, typed.command, typed.values(self._channels.guests))
        elif line:
            self._channels.chat(guest, channel_id, line)

    async def _page_file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"}
        kind = _TYPES[Path(name).suffix]
        return web.Response(body=self._files[name], content_type=kind, charset="utf-8", headers=headers)

    async def _attachment(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        if (content := self._channels.file(path)) is None:
            raise web.HTTPNotFound
        headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "private, max-age=86400"}
        return web.Response(body=content, content_type=mimetypes.guess_type(path)[0], headers=headers)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        tab = web.WebSocketResponse(compress=False)
        await tab.prepare(request)
        number = await self._free_number(request.query.get("guest", ""))
        self._tabs[number] = tab
        try:
            guest = self._channels.guest(number)
            you = {"number": number, "id": str(guest.id), "name": guest.name}
            await _send(tab, {"you": you, "view": self._channels.seen_by(guest)})
            async for frame in tab:
                if frame.type is WSMsgType.TEXT:
                    await self._act(tab, guest, frame.json())
        finally:
            del self._tabs[number]
        return tab

    async def _free_number(self, before: str) -> int:
        """A reloaded tab is who it was before. A copied tab asks the same, but that guest is still here."""
        if before.isdecimal() and len(before) < 4 and (number := int(before)):
            if number in self._tabs:
                await asyncio.sleep(_RELOAD_SECONDS)
            if number not in self._tabs:
                return number
        return next(number for number in count(1) if number not in self._tabs)

    async def _act(self, tab: web.WebSocketResponse, guest: Guest, action: Json) -> None:
        try:
            match action:
                case {"tap": str(custom_id), "message": str(message_id)}:
                    self._channels.tap(guest, int(message_id), custom_id, action.get("choice"))
                case {"say": str(line), "channel": str(channel_id)}:
                    self.say(guest, int(channel_id), line.strip())
                case {"typing": str(line), "channel": str(channel_id)}:
                    found = await suggest(self._channels, guest, int(channel_id), line)
                    await _send(tab, {"line": line, "suggestions": [each._asdict() for each in found]})
        except BadInput as error:
            await _send(tab, {"refusal": str(error), "line": action.get("say", "")})
        except Exception:  # A bug of ours costs that action, and not the tab.
            log.exception("The demo could not pass on an action")
            await _send(tab, {"refusal": "The demo could not send that. Its terminal says why.", "line": ""})


async def _emoji_font(_request: web.Request) -> web.FileResponse:
    return web.FileResponse(EMOJI_FONT)


async def _send(tab: web.WebSocketResponse, news: Json) -> None:
    with suppress(ConnectionError):  # The tab has just been closed.
        await tab.send_json(news)
