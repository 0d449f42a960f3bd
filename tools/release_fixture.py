"""Writes tests/fixtures/format-N.sqlite3 by playing through the real bot. Run once for each new format."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.backups import copy_database
from bot.storage.schema import migration_scripts
from tests.world import World

FIXTURE = Path(f"tests/fixtures/format-{len(migration_scripts())}.sqlite3")


async def play(path: Path) -> None:
    async with World.running(path) as world:
        ann, bob = world.person("Ann", manage_guild=True), world.person("小明")
        settings = (await ann.command("settings", "bigtwo-admin")).response
        await ann.choose("Turn time", on=settings)
        await ann.choose("2 minutes", on=settings)
        await world.lobby([ann, bob])
        await ann.set_options("Match of 3")
        await ann.tap("Deal")
        await world.finish([ann, bob])
        await ann.command("season", "bigtwo-admin")
        await ann.tap("End the season", on=ann.private[-1])

        channel = world.guild.create_text_channel("voided")
        await world.deal([ann.at(channel)], seed=2)
        await world.person("Mod", channel, manage_messages=True).command("end")

        await bob.at(world.guild.create_text_channel("lobby")).command("start", rules="taiwan", seats=3)

        channel = world.guild.create_text_channel("under-way")
        people = await world.deal([ann.at(channel), bob.at(channel)], seed=3)
        for person in people * 3:
            await person.take_turn()
            await world.wait(2)

        channel = world.guild.create_text_channel("duel")
        await ann.at(channel).command("duel")
        await ann.at(channel).tap(ann.at(channel).hand[0])
        await world.wait(2)
        copy_database(path, FIXTURE)


if __name__ == "__main__":
    if FIXTURE.exists():
        sys.exit(f"{FIXTURE} exists, and a released fixture is never changed.")
    with TemporaryDirectory() as folder:
        asyncio.run(play(Path(folder) / "bigtwo.sqlite3"))
