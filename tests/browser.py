"""What one person's phone shows of a journey, measured on simcord's own page in Chromium.

Loading the page, with its 30 MB of fonts, takes seconds. So a process loads it once, and hands it each
channel to draw. That uses private parts of the pinned simcord.
"""

import asyncio
import json
import os
import threading
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from importlib import resources
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.render.pictures.cards import suit_emoji
from engine import Suit
from tools.chromium import chromium_path, launch_options

PHONE, DESKTOP = {"width": 360, "height": 760}, {"width": 1100, "height": 900}
needs_chromium = pytest.mark.skipif(not chromium_path() and not os.environ.get("CI"), reason="needs Chromium")

_STATIC = resources.files("simcord") / "preview" / "static"
# Appended to the page's own script, whose functions it calls.
_DRAW = """
ui.toolbar.style.display = "none";
window.draw = async snapshot => {
    redactPrivateView();
    const host = getHostDimensions();
    Object.assign(snapshot.presentation, {host, viewport: host});
    renderSnapshot(snapshot, beginRender(), true);
    while (!state.ready) await new Promise(requestAnimationFrame);
    ui.timeline.scrollTop = 1e6;
    const pictures = [...ui.messageList.querySelectorAll("img, .media-unavailable")];
    if (pictures.some(picture => !picture.naturalWidth) || state.fontStatus.missing.length)
        throw new Error("a picture or a font was not drawn");
};
"""
_HEIGHTS = """() => Object.fromEntries(
    [...document.querySelectorAll("#channel-message-list > [data-message-id]")]
        .map(message => [message.dataset.messageId, Math.ceil(message.getBoundingClientRect().height)])
)"""


async def launch(playwright):
    options = launch_options()
    # With no graphics card, Chromium would emulate one.
    return await playwright.chromium.launch(**options | {"args": [*options["args"], "--disable-gpu"]})


class Chromium:
    """It outlives each test's event loop, so it has one of its own, on a thread."""

    def __init__(self):
        self._loop, self._opened = asyncio.new_event_loop(), AsyncExitStack()
        self._pictures = {}

    @classmethod
    @contextmanager
    def running(cls):
        chromium = cls()
        thread = threading.Thread(target=chromium._loop.run_forever, daemon=True)
        thread.start()
        try:
            chromium._start(chromium._open()).result()
            yield chromium
        finally:
            chromium._start(chromium._opened.aclose()).result()
            chromium._loop.call_soon_threadsafe(chromium._loop.stop)
            thread.join()
            chromium._loop.close()

    def _start(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def do(self, work):
        return await asyncio.wrap_future(self._start(work))

    async def _open(self):
        from playwright.async_api import async_playwright  # Slow, and most tests don't need it.

        site = web.Application()
        site.router.add_get("/app.js", self._script)
        site.router.add_get("/api/assets/{id}", self._picture)
        site.router.add_static("/", str(_STATIC))
        server = await self._opened.enter_async_context(TestServer(site))
        playwright = await self._opened.enter_async_context(async_playwright())
        browser = await self._opened.enter_async_context(await launch(playwright))
        self.page = await browser.new_page(viewport=PHONE)
        self.page.set_default_timeout(0)
        await self.page.goto(str(server.make_url("/index.html")))

    async def _script(self, _request):
        return web.Response(
            text=(_STATIC / "app.js").read_text("utf-8") + _DRAW, content_type="text/javascript"
        )

    async def _picture(self, request):
        content_type, body = self._pictures[request.match_info["id"]]
        return web.Response(body=body, content_type=content_type)

    async def draw(self, snapshot, pictures, size):
        self._pictures = pictures
        if size != self.page.viewport_size:
            await self.do(self.page.set_viewport_size(size))
        await self.do(self.page.evaluate("text => draw(JSON.parse(text))", json.dumps(snapshot)))


class Browser:
    def __init__(self, world, chromium):
        self.world, self._chromium = world, chromium

    @classmethod
    @asynccontextmanager
    async def running(cls, world):
        """With a Chromium of its own."""
        with Chromium.running() as chromium:
            yield cls(world, chromium)

    async def show(self, person, size=PHONE):
        """Their channel as it is now, scrolled to the bottom."""
        env = self.world.env
        emojis = {  # simcord keeps no emoji's picture.
            f"https://cdn.simcord.invalid/emojis/{e.id}.png": (
                "suit.png",
                suit_emoji(Suit[e.name.upper()]),
            )
            for e in env.backend.application_emojis.values()
        }
        async with env.preview(
            person.channel, viewers=[person.actor], layout="channel", assets=emojis
        ) as view:
            snapshot = view._page_payload(view._python)
            pictures = {
                asset.id: (asset.contentType, view._blobs[asset.digest].data)
                for asset in view._python.assets.values()
                if asset.digest
            }
        snapshot["presentation"]["display"] = "responsive"
        await self._chromium.draw(snapshot, pictures, size)

    async def evaluate(self, script):
        """On what was last shown."""
        return await self._chromium.do(self._chromium.page.evaluate(script))

    async def photograph(self, path=None, message_id=None):
        """Of what was last shown, or of one message in it. Returns a PNG."""
        subject = self._chromium.page
        if message_id:
            subject = subject.locator(f'#channel-message-list > [data-message-id="{message_id}"]')
        return await self._chromium.do(subject.screenshot(path=path))

    async def heights(self, person, name=None):
        """By message id, in pixels. With SCREENSHOTS set to a folder, a name saves pictures there."""
        folder = name and os.environ.get("SCREENSHOTS")
        if folder:
            await self.show(person, DESKTOP)
            await self.photograph(Path(folder) / f"{name}-desktop.png")
        await self.show(person)
        if folder:
            await self.photograph(Path(folder) / f"{name}-phone.png")
        return {int(id_): height for id_, height in (await self.evaluate(_HEIGHTS)).items()}
