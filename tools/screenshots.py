"""Photograph the real bot on the simulated Discord.

python -m tools.screenshots          the README's picture
python -m tools.screenshots FOLDER   every screen, at desktop and at phone width
"""

import asyncio
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import BrowserType

from bot.demo.script import taps_for_turn, text_of
from bot.demo.show import Stage
from bot.demo.simulator import Simulator
from engine.shuffle import as_seed
from tools.chromium import launch_options

README_PICTURE = Path("docs/screenshot.png")
SEED = 53  # The guest gets to answer a pair while holding all 13 cards.
PHONE, DESKTOP = (360, 900), (900, 900)


async def photograph(stage: Stage, path: Path, size: tuple[int, int]) -> Path:
    async with stage.preview() as preview:
        await preview.screenshot(path, viewport=size, mode="viewport")
    return path


async def photograph_everything(folder: Path) -> None:
    async with Simulator(folder / "screens.sqlite3", 1, lambda: as_seed(SEED)).running() as simulator:
        stage = await Stage.with_lobby(simulator)

        async def both(name: str) -> None:
            await photograph(stage, folder / f"{name}-phone.png", PHONE)
            await photograph(stage, folder / f"{name}-desktop.png", DESKTOP)

        await both("lobby")
        await stage.tap("Deal")
        while await stage.wait_for_turn() and "higher pair" not in text_of(stage.panel.components):
            await stage.take_turn()
        await simulator.env.advance_time(1)
        await stage.tap("Play")
        await both("refusal")
        for label in taps_for_turn(stage.panel.components)[:-1]:
            await stage.tap(label)
        await both("hand")
        await stage.tap("More")
        await both("more")
        await stage.tap("Back")
        await stage.finish_deal()
        await both("result")
        for command in ("bigtwo leaderboard", "bigtwo rules", "bigtwo help", "bigtwo-admin settings"):
            await stage.guest.slash(stage.channel, command)
            await both(command.split()[1])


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
        asyncio.run(photograph_everything(folder))
        if len(sys.argv) > 1:
            Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
            for picture in folder.glob("*.png"):
                (Path(sys.argv[1]) / picture.name).write_bytes(picture.read_bytes())
        else:
            side_by_side(
                [folder / f"{name}-phone.png" for name in ("lobby", "hand", "result")], README_PICTURE
            )


if __name__ == "__main__":
    main()
