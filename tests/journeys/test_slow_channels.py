"""Finding one's games, and moving a slow one out of a busy channel."""

import re

from tests.night import table_of, thread_of
from tests.slow import DAY, HOUR, makes_move, pinged, pings_of, slow_deal, slow_lobby
from tests.world import Person, labels, text


def channels_linked(message):
    return [int(each) for each in re.findall(r"discord.com/channels/\d+/(\d+)/\d+", message)]


async def test_hand_lists_their_games_with_those_that_wait_for_them_first(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    one, two, three = (world.guild.create_text_channel(name) for name in ("one", "two", "three"))
    await slow_deal(world, [ann.at(one), bob.at(one)])
    await makes_move(world, ann.at(one))
    await world.wait(HOUR)
    await slow_deal(world, [ann.at(two), bob.at(two)])
    await slow_deal(world, [bob.at(three), world.person("Cat", three)])
    await ann.at(three).tap("Join next", on=world.table(three))
    other_server = world.env.create_guild()
    await Person(
        world, other_server.add_member(ann.actor.user), other_server.create_text_channel("far")
    ).command("start")
    await world.simulator.restart()

    await ann.command("hand")
    assert "There's no table here" in ann.told
    assert channels_linked(ann.told) == [two.id, one.id, three.id]
    assert re.findall("Your turn|Waiting for the others|waiting list", ann.told) == [
        "Your turn",
        "Waiting for the others",
        "waiting list",
    ]
    await ann.at(one).command("hand")
    assert "Your games" not in "".join(map(text, ann.at(one).private))


async def test_the_list_goes_above_a_private_table_s_hand(world):
    ann, _ = await slow_deal(world, 2)
    ann = ann.at(world.guild.create_text_channel("chat"))
    await ann.command("practice")
    await ann.command("hand")
    assert (channels_linked(text(ann.private[-2])), bool(ann.hand)) == ([world.channel.id], True)
    assert ann.private[-1].id == ann.panel.id


async def chat(world, messages=8):
    talker = world.person("Talker")
    for _ in range(messages):
        await talker.actor.send(world.channel, "hello")


async def test_a_slow_table_in_a_busy_channel_offers_a_thread_and_deals_there(world):
    await chat(world)
    ann, bob, cat = await slow_lobby(world, 3, "Match of 3")
    lobby = world.table()
    await ann.tap("Deal")
    assert (labels(ann.private[-1]), table_of(world).deal) == (["In a thread", "Deal here"], None)
    await world.wait(2)
    await ann.tap("In a thread", on=ann.private[-1])
    await world.wait(3)
    [moved] = list(world.simulator.bot.tables)
    thread = thread_of(world, moved.channel_id)
    assert [text(lobby), ann.told] == [
        f"-# The table has moved to <#{thread.id}>.",
        f"The table has moved to <#{thread.id}>.",
    ]
    assert (table_of(world), ann.panels, bob.panels) == (None, [], [])

    ann, bob, cat = (person.at(thread) for person in (ann, bob, cat))
    assert pinged(world, bob) == [f"<@{bob.id}> <@{cat.id}>, your table is here now."]
    for person in (ann, bob, cat):
        await person.tap("My hand", on=pings_of(world, person)[0], scrolling=True)
        assert len(person.hand) == 13
    await world.simulator.restart()
    await world.skip_to_result([ann, bob, cat])
    for person in (ann, bob, cat):
        await person.tap("Next deal", on=world.table(thread), scrolling=True)
    assert len(table_of(world, thread).earlier) == 1


async def test_whoever_was_waiting_is_called_to_the_thread_and_keeps_their_place(world):
    await chat(world)
    ann, _ = await slow_lobby(world, 2, "2 seats")
    cat = world.person("Cat")
    await cat.tap("Join", on=world.table())
    await ann.tap("Deal")
    await world.wait(2)
    await ann.tap("In a thread", on=ann.private[-1])
    await world.wait(3)
    [moved] = list(world.simulator.bot.tables)
    cat = cat.at(thread_of(world, moved.channel_id))
    [ping] = pings_of(world, cat)
    await cat.tap("My hand", on=ping)
    assert ("your table is here now" in text(ping), "Leave" in labels(cat.panel)) == (True, True)
    assert table_of(world, cat.channel).is_waiting(cat.id)


async def test_the_host_may_deal_there_all_the_same(world):
    await chat(world)
    ann, _ = await slow_lobby(world, 2)
    await ann.tap("Deal")
    await world.wait(2)
    await ann.tap("Deal here", on=ann.private[-1])
    assert len(ann.hand) == 13


async def test_no_thread_is_offered_where_chat_is_old_or_none_can_be_made_or_the_table_is_quick(world):
    await chat(world)
    await world.wait(DAY)
    ann, bob = await slow_deal(world, 2)
    mod = world.person("Mod", manage_messages=True)
    assert ann.hand
    await mod.command("end")
    await chat(world)
    world.set_bot_permissions(create_public_threads=False)
    await slow_deal(world, [ann, bob])
    assert ann.hand
    await mod.command("end")
    world.set_bot_permissions()
    await world.deal([bob, ann])
    assert bob.hand
