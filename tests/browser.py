"""What one person's phone shows of a journey, measured on simcord's own page in Chromium."""

import os
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from tools.chromium import chromium_path, launch_options

PHONE, DESKTOP = {"width": 360, "height": 760}, {"width": 1100, "height": 900}
needs_chromium = pytest.mark.skipif(not chromium_path() and not os.environ.get("CI"), reason="needs Chromium")

_HIDE_TOOLBAR = """document.addEventListener("readystatechange", () => {
    document.querySelector("#toolbar")?.style.setProperty("display", "none");
})"""
_DRAWN = """count => {
    const list = document.querySelector("#channel-message-list");
    return list?.querySelectorAll("[data-message-id]").length >= count
        && list.getBoundingClientRect().width <= innerWidth  // The page starts at a width of its own.
        && [...list.querySelectorAll("img")].every(image => image.complete && image.naturalWidth);
}"""
_HEIGHTS = """() => Object.fromEntries(
    [...document.querySelectorAll("#channel-message-list > [data-message-id]")]
        .map(message => [message.dataset.messageId, Math.ceil(message.getBoundingClientRect().height)])
)"""


class Browser:
    def __init__(self, world, page):
        self.world, self.page = world, page

    @classmethod
    @asynccontextmanager
    async def running(cls, world):
        async with async_playwright() as playwright:
            chromium = await playwright.chromium.launch(**launch_options())
            page = await chromium.new_page()
            await page.add_init_script(_HIDE_TOOLBAR)
            yield cls(world, page)
            await chromium.close()

    @asynccontextmanager
    async def showing(self, person, size=PHONE):
        """Their channel as it is now, scrolled to the bottom."""
        simulator = self.world.simulator
        async with simulator.preview(person.channel, person.actor) as preview:
            await self.page.set_viewport_size(size)
            await self.page.goto(preview.url)
            count = min(len(simulator.messages(person.channel.id, person.id)), 30)
            await self.page.wait_for_function(_DRAWN, arg=count)
            await self.page.evaluate("document.querySelector('#channel-timeline').scrollTop = 1e6")
            yield self.page
            await self.page.goto("about:blank")

    async def heights(self, person, name=None):
        """By message id, in pixels. With SCREENSHOTS set to a folder, a name saves pictures there."""
        folder = name and os.environ.get("SCREENSHOTS")
        async with self.showing(person) as page:
            heights = {int(id_): height for id_, height in (await page.evaluate(_HEIGHTS)).items()}
            if folder:
                await page.screenshot(path=Path(folder) / f"{name}-phone.png")
        if folder:
            async with self.showing(person, DESKTOP) as page:
                await page.screenshot(path=Path(folder) / f"{name}-desktop.png")
        return heights
