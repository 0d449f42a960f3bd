"""`bigtwo demo --auto`: a scripted guest plays one deal, which is printed."""

import re
from dataclasses import dataclass

import simcord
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
        guest = guild.add_member(simulator.env.create_user("Guest"))
        demo = cls(simulator, guild.create_text_channel("big-two"), guest)
        await guest.slash(demo.channel, "bigtwo start")
        return demo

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


async def play_scripted(simulator: Simulator) -> None:
    demo = await Demo.with_lobby(simulator)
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
