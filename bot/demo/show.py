"""`bigtwo demo`: one guest, one channel, and a database that is thrown away afterwards."""

import os
import re
import sys
import webbrowser
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview
from simcord.results import ResponseMessage

from bot.demo.script import button_id, hand_of, taps_for_turn, text_of
from bot.demo.simulator import Simulator
from bot.render.plain import plain_text


@dataclass
class Demo:
    simulator: Simulator
    channel: simcord.ChannelHandle
    guest: simcord.MemberActor

    @classmethod
    async def with_lobby(cls, simulator: Simulator) -> "Demo":
        guild = simulator.env.create_guild("Big Two demo")
        admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        guest = guild.add_member(simulator.env.create_user("Guest"), roles=[admin])
        demo = cls(simulator, guild.create_text_channel("big-two"), guest)
        await guest.slash(demo.channel, "bigtwo start")
        return demo

    def preview(self) -> Preview:
        return self.simulator.preview(self.channel, self.guest)

    @property
    def table(self) -> ResponseMessage:
        return self.simulator.messages(self.channel.id)[0]

    @property
    def panel(self) -> ResponseMessage:
        return [m for m in self.simulator.messages(self.channel.id, self.guest.id) if m.ephemeral][-1]

    async def tap(self, label: str) -> None:
        await self.guest.click(self.panel, custom_id=button_id(self.panel.components, label))

    async def wait_for_turn(self) -> bool:
        """False if the deal ends first."""
        while hand_of(self.panel.components) and not taps_for_turn(self.panel.components):
            await self.simulator.env.advance_time(1)
        return bool(hand_of(self.panel.components))

    async def take_turn(self) -> None:
        for label in taps_for_turn(self.panel.components):
            await self.tap(label)
        await self.simulator.env.advance_time(1)

    async def finish_deal(self) -> None:
        while await self.wait_for_turn():
            await self.take_turn()
        await self.simulator.env.advance_time(1)  # The table is edited at most once a second.


async def show_demo(computer_delay: float, *, auto: bool) -> None:
    with TemporaryDirectory(prefix="bigtwo-demo-") as folder:
        path = Path(folder) / "demo.sqlite3"
        print(f"Database (deleted when the demo ends): {path}")
        async with Simulator(path, computer_delay).running() as simulator:
            demo = await Demo.with_lobby(simulator)
            await (_play_scripted(demo) if auto else _serve_page(demo))


async def _play_scripted(demo: Demo) -> None:
    _print("The lobby", demo.table)
    await demo.tap("Deal")
    await demo.wait_for_turn()
    await demo.take_turn()
    _print("The table, after the guest's first move", demo.table)
    await demo.finish_deal()
    _print("The result", demo.table)
    _print("/bigtwo leaderboard", (await demo.guest.slash(demo.channel, "bigtwo leaderboard")).response)


def _print(title: str, message: ResponseMessage | None) -> None:
    assert message
    text = re.sub(r"<t:\d+:R>", "later", plain_text(text_of(message.components)))
    print(f"\n--- {title} ---\n{text}")


async def _serve_page(demo: Demo) -> None:
    async with demo.preview() as preview:
        print(f"Open {preview.url} and tap Deal. Ctrl+C stops the demo.", flush=True)
        # With no desktop, webbrowser would start a text browser in this terminal.
        desktop = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
        if desktop and sys.stdout.isatty():
            webbrowser.open(preview.url)
        await demo.simulator.keep_live(preview)
