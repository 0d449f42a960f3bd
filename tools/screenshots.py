"""Photograph the real bot on the simulated Discord.

python -m tools.screenshots          the README's picture
python -m tools.screenshots FOLDER   every screen, at desktop and at phone width
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import BrowserType

from bot.demo.script import taps_for_turn, text_of
from bot.demo.show import Demo
from bot.demo.simulator import Simulator
from bot.storage.records import Person
from tests.archive import played_table, store
from tools.chromium import launch_options

README_PICTURE = Path("docs/screenshot.png")
# The guest gets to answer a pair while holding all 13 cards.
SEED = bytes.fromhex("a2c4aed1cf757cd9a509734a267ffc7b1166b55f4c8f9c3e3550c56e743328fc")
PHONE, DESKTOP = (360, 1230), (900, 1400)
IN_THE_README = ("lobby", "hand", "result")


async def photograph(demo: Demo, path: Path, size: tuple[int, int]) -> None:
    async with demo.preview() as preview:
        await preview.screenshot(path, viewport=size, mode="viewport")


async def photograph_screens(folder: Path, *, readme_only: bool) -> None:
    async with Simulator(folder / "screens.sqlite3", 1, lambda: SEED).running() as simulator:
        demo = await Demo.with_lobby(simulator)

        async def shoot(name: str) -> None:
            if name in IN_THE_README or not readme_only:
                await photograph(demo, folder / f"{name}-phone.png", PHONE)
            if not readme_only:
                await photograph(demo, folder / f"{name}-desktop.png", DESKTOP)

        await shoot("lobby")
        await demo.tap("Deal")
        while await demo.wait_for_turn() and "higher pair" not in text_of(demo.panel.components):
            await demo.take_turn()
        await simulator.env.advance_time(1)
        await demo.tap("Play")
        await shoot("refusal")
        for label in taps_for_turn(demo.panel.components)[:-1]:
            await demo.tap(label)
        await shoot("hand")
        if not readme_only:
            await demo.tap("Hint")
            await shoot("hint")
        await demo.tap("More")
        await shoot("more")
        await demo.tap("Show tracker")
        await shoot("tracker")
        await demo.tap("More")
        await demo.tap("Hide tracker")
        await demo.finish_deal()
        await shoot("result")
        if not readme_only:
            await demo.tap("Review")
            await shoot("review")
            await show_the_pages(demo, shoot)


async def show_the_pages(demo: Demo, shoot: Callable[[str], Awaitable[None]]) -> None:
    chance, guest = Random(1), demo.guest
    people = [Person(guest.id, guest.name), *(Person(n, f"Player {n}") for n in range(1, 13))]
    tables = [played_table(guest.guild.id, chance.sample(people, 3)) for _ in range(150)]
    await store(demo.simulator.database, tables, demo.simulator.env.now().timestamp())
    for command in ("leaderboard", "rules", "help", "settings", "stats", "forget-me", "history"):
        await guest.slash(demo.channel, f"bigtwo {command}")
        await shoot(command)
    await guest.select(demo.panel, [str(tables[-1].id)])
    await demo.tap("›")
    await shoot("replay")
    await guest.slash(demo.channel, "bigtwo-admin export")
    await guest.slash(demo.channel, "bigtwo-admin season")
    await shoot("admin")
    await demo.tap("End the season")
    await shoot("season")


def side_by_side(paths: list[Path], target: Path) -> None:
    gap, (width, height) = 12, PHONE
    sheet = Image.new("RGB", (len(paths) * (width + gap) - gap, height), "#1e1f22")
    for place, path in enumerate(paths):
        sheet.paste(Image.open(path), (place * (width + gap), 0))
    sheet.save(target, optimize=True)


def main() -> None:
    BrowserType.launch = partialmethod(BrowserType.launch, **launch_options())
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        asyncio.run(photograph_screens(folder, readme_only=len(sys.argv) == 1))
        if len(sys.argv) > 1:
            Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
            for picture in folder.glob("*.png"):
                (Path(sys.argv[1]) / picture.name).write_bytes(picture.read_bytes())
        else:
            side_by_side([folder / f"{name}-phone.png" for name in IN_THE_README], README_PICTURE)


if __name__ == "__main__":
    main()
