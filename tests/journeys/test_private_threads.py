"""Commands arrive from a private thread that the bot isn't in, but Discord refuses its own calls there."""

import discord
import pytest

from tests.world import text


class PrivateThread:
    def __init__(self, world):
        self.world, self.channel, self.bot = world, world.channel.threads[0], world.env.bot.user
        self.advice = f"Mention {self.bot.mention} in a message here"

    def member(self, name, **permissions):
        person = self.world.person(name, **permissions).at(self.channel)
        self.world.env.backend.add_thread_member(self.channel.id, person.id)
        return person

    def remove_bot(self):
        self.world.env.backend.remove_thread_member(self.channel.id, self.bot.id)

    async def add_bot(self):
        self.world.env.backend.add_thread_member(self.channel.id, self.bot.id)
        await self.world.wait(1)


@pytest.fixture
async def thread(world):
    channel = world.env.bot.get_channel(world.channel.id)
    await channel.create_thread(name="secret", type=discord.ChannelType.private_thread)
    world.set_bot_permissions(manage_threads=False)  # Which would let it in anywhere.
    thread = PrivateThread(world)
    await thread.add_bot()
    return thread


@pytest.mark.parametrize("command", ["start", "duel"])
async def test_no_table_is_opened_until_the_bot_is_let_in(world, thread, command):
    ann = thread.member("Ann")
    thread.remove_bot()
    await ann.command(command)
    assert thread.advice in ann.told
    assert world.endings() == []
    await thread.add_bot()
    await ann.command(command)
    assert len(world.endings()) == 1


async def test_a_failure_to_find_out_stops_nothing(world, thread):
    world.env.inject_error("GET", f"/channels/{thread.channel.id}", status=503)
    await thread.member("Ann").command("start")
    assert len(world.endings()) == 1


async def test_a_table_that_is_shut_out_says_so_and_catches_up_when_let_in(world, thread):
    ann, bob = await world.deal([thread.member("Ann"), thread.member("Bob")])
    before = text(world.table(thread.channel))
    thread.remove_bot()
    await (ann if "Your turn" in ann.sees else bob).take_turn()
    await world.wait(1)
    await bob.command("hand")
    assert thread.advice in bob.told
    await world.wait(1)
    assert text(world.table(thread.channel)) == before
    await thread.add_bot()
    assert text(world.table(thread.channel)) != before


async def test_the_check_gives_the_same_advice(thread):
    admin = thread.member("Mo", manage_guild=True)
    thread.remove_bot()
    await admin.command("check", "bigtwo-admin")
    assert admin.told.count(thread.advice) == 1
