"""`bigtwo demo --auto`: a scripted guest plays one deal, which is printed."""

import re

from simcord.results import ResponseMessage

from bot.demo.script import button_id, hand_of, taps_for_turn, text_of
from bot.demo.simulator import Simulator
from bot.render.plain import plain_text


async def play_scripted(simulator: Simulator) -> None:
    env = simulator.env
    guild = env.create_guild("Big Two demo")
    guest = guild.add_member(env.create_user("Guest"))
    channel = guild.create_text_channel("big-two")

    def panel() -> ResponseMessage:
        return [message for message in simulator.messages(channel.id, guest.id) if message.ephemeral][-1]

    async def tap(*labels: str) -> None:
        for label in labels:
            await guest.click(panel(), custom_id=button_id(panel().components, label))

    async def take_turn() -> bool:
        """False if the deal ends before the guest's turn comes."""
        while hand_of(panel().components):
            labels = taps_for_turn(panel().components)
            await tap(*labels)
            await env.advance_time(1)
            if labels:
                return True
        return False

    await guest.slash(channel, "bigtwo start")
    _print("The lobby", simulator.messages(channel.id)[0])
    await tap("Deal")
    await take_turn()
    _print("The table, after the guest's first move", simulator.messages(channel.id)[0])
    while await take_turn():
        pass
    await env.advance_time(1)  # The table is edited at most once a second.
    _print("The result", simulator.messages(channel.id)[0])
    _print("/bigtwo leaderboard", (await guest.slash(channel, "bigtwo leaderboard")).response)


def _print(title: str, message: ResponseMessage | None) -> None:
    assert message
    text = re.sub(r"<t:\d+:R>", "later", plain_text(text_of(message.components)))
    print(f"\n--- {title} ---\n{text}")
