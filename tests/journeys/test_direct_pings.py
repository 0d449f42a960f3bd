"""Pings by direct message."""

import pytest

from bot.demo.script import button_id, buttons_of
from tests.slow import HOUR, makes_move, pings_of, slow_deal
from tests.world import text


def direct_channel(world, person):
    return world.env.backend.get_dm_channel(person.id).id


def inbox(world, person):
    return world.simulator.messages(direct_channel(world, person), person.id)


def posts_to(world, person):
    return [
        c
        for c in world.calls
        if (c.method, c.path) == ("POST", f"/channels/{direct_channel(world, person)}/messages")
    ]


def refuse(world, person, status=403, code=50007, times=None):
    path = f"/channels/{direct_channel(world, person)}/messages"
    world.env.inject_error("POST", path, status=status, code=code, times=times)


async def turn_on(person):
    page = (await person.command("settings")).response
    await person.choose("From slow tables", on=page)
    return page


def is_on(world, page):
    return any(o["default"] for o in world.options(page) if o["label"] == "From slow tables")


async def test_they_are_tested_then_follow_the_channel_s_pings_and_can_be_stopped(world):
    ann, bob = await slow_deal(world, 2, "2 seats")
    page = await turn_on(bob)
    assert is_on(world, page)
    assert "This is a test" in text(inbox(world, bob)[0])
    await world.wait(HOUR)
    await world.simulator.restart()
    await makes_move(world, ann)
    [ping], [_, copy] = pings_of(world, bob), inbox(world, bob)
    assert text(copy) == f"<@{bob.id}>, it's your turn.\n<#{world.channel.id}>"
    link = buttons_of(copy.components)["Go to the table"]["url"]
    assert link == f"https://discord.com/channels/{world.guild.id}/{world.channel.id}/{ping.id}"

    await world.simulator.restart()
    await world.wait(18 * HOUR)
    [_, reminder] = inbox(world, bob)
    assert (text(reminder)[0], len(posts_to(world, bob)), posts_to(world, ann)) == ("⏰", 3, [])
    assert sum(call.path == "/users/@me/channels" for call in world.calls) == 1

    answer = await bob.actor.user.click(reminder, custom_id=button_id(reminder.components, "Stop these"))
    assert "No more direct messages" in text(answer.response)
    await makes_move(world, bob)
    await makes_move(world, ann)
    await world.wait(HOUR)
    assert (len(pings_of(world, bob)), len(posts_to(world, bob))) == (1, 3)


async def test_a_quick_table_sends_none(world):
    ann, _ = await world.deal(2)
    await turn_on(ann)
    await world.wait(45)
    assert (len(pings_of(world, ann)), len(inbox(world, ann))) == (1, 1)


@pytest.mark.parametrize(
    ("status", "code", "told"), [(403, 50007, "Privacy Settings"), (400, 40003, "Try again")]
)
async def test_they_stay_off_if_the_test_is_refused(world, status, code, told):
    ann = world.person("Ann")
    refuse(world, ann, status, code)
    page = await turn_on(ann)
    assert (told in ann.told, is_on(world, page)) == (True, False)


@pytest.mark.parametrize("code", [50007, 50278])
async def test_they_turn_themselves_off_at_the_first_refusal_and_say_so_once(world, code):
    ann, bob = await slow_deal(world, 2, "2 seats")
    await turn_on(bob)
    await world.wait(HOUR)
    refuse(world, bob, code=code)
    await makes_move(world, ann)
    await world.simulator.restart()
    await world.wait(19 * HOUR)
    assert len(posts_to(world, bob)) == 2
    for _ in range(2):
        await bob.tap("My hand", on=pings_of(world, bob)[0], scrolling=True)
        await world.wait(3)
    assert sum("direct messages are off" in text(message) for message in bob.private) == 1
    assert not is_on(world, (await bob.command("settings")).response)


async def test_a_passing_fault_is_tried_again(world):
    ann, bob = await slow_deal(world, 2, "2 seats")
    await turn_on(bob)
    await world.wait(HOUR)
    refuse(world, bob, status=503, code=0, times=2)
    await makes_move(world, ann)
    await world.wait(30)
    assert "your turn" in text(inbox(world, bob)[-1])


async def test_each_person_s_copy_is_in_their_language_and_names_nobody_else(world):
    people = await slow_deal(world, 3)
    for person in people:
        page = await turn_on(person)
    await people[2].choose("Bahasa Indonesia", on=page)
    await world.person("Mod", manage_messages=True).command("end")
    await world.wait(5)
    assert text(inbox(world, people[1])[-1]).startswith(f"<@{people[1].id}> Mod, a moderator, voided")
    assert "Ke meja" in buttons_of(inbox(world, people[2])[-1].components)
