"""`python -m tools.screenshots`: the README's picture, of the real bot on the simulated Discord."""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.demo.script import taps_for_turn
from tests.browser import Browser
from tests.world import Person, World

README_PICTURE = Path("docs/screenshot.png")
GAP = 12


async def photograph(browser: Browser, person: Person, height: int = 760) -> Image.Image:
    await browser.show(person, {"width": 360, "height": height})
    return Image.open(BytesIO(await browser.photograph()))


async def play(world: World, browser: Browser) -> list[Image.Image]:
    """A later deal than the first, so that the result has a running score."""
    world.seed, world.seed_step = 10, 1
    ann, bob = people = await world.deal(2)
    await world.finish(people)
    while not ("Beat this pair" in ann.sees and len(ann.hand) > 10):
        if ann.hand:
            await (ann if "Your turn" in ann.sees else bob).take_turn()
        else:
            for person in people:
                await person.tap("Play again")
        await world.wait(1)
    await ann.tap(*taps_for_turn(ann.panel.components)[:-1])
    await world.wait(2)
    table, hand = await photograph(browser, world.person("Eve")), await photograph(browser, ann)
    await world.finish(people)
    return [table, hand, await photograph(browser, ann)]


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with World.running(Path(folder) / "bigtwo.sqlite3") as world, Browser.running(world) as browser:
            phones = await play(world, browser)
    width, height = phones[0].size
    sheet = Image.new("RGB", (len(phones) * (width + GAP) - GAP, height), "#1e1f22")
    for place, phone in enumerate(phones):
        sheet.paste(phone, (place * (width + GAP), 0))
    sheet.save(README_PICTURE, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
