"""What Discord refuses, mangles or only half does: threads, role pings, suggestions and follow-ups."""

import discord
import pytest
from simcord.http import FakeHTTPClient

from tests.night import choose_role, join_next, seated
from tests.world import http_error, text


async def ask_for_second_table(world, channel, name="Eve"):
    await world.deal(1, channel=channel)
    eve, fay = (world.person(each, channel) for each in (name, "Fay"))
    await join_next(world, eve, fay)
    await eve.tap("Open a second table")
    return eve


def refuse_threads(world, code, unless=lambda _body: False, status=400):
    async def refuse(call):
        if call.path.endswith("/threads") and not unless(call.body):
            raise http_error(status, code)

    world.before_call = refuse


def last_thread_asked_for(world):
    return [call.body for call in world.calls if call.path.endswith("/threads")][-1]


@pytest.mark.parametrize(
    ("first", "second"), [(["Staff", "Cards"], "Cards"), (["Staff"], "Chat"), ([], "Chat")]
)
async def test_a_second_table_in_a_forum_that_requires_a_tag_gets_one(world, first, second):
    forum = world.guild.create_forum_channel("games")
    offered = [discord.ForumTag(name=name, moderated=name == "Staff") for name in ("Staff", "Chat", "Cards")]
    channel = await world.env.bot.get_channel(forum.id).edit(available_tags=offered)
    tags = {tag.name: tag for tag in channel.available_tags}
    await channel.create_thread(name="Friday", content="Hi", applied_tags=[tags[name] for name in first])
    refuse_threads(world, 40067, unless=lambda body: body.get("applied_tags"))
    await ask_for_second_table(world, forum.threads[0])
    assert last_thread_asked_for(world)["applied_tags"] == [str(tags[second].id)]
    assert seated(world, forum.threads[1])[0] == "Eve"


async def test_a_title_that_automod_blocks_loses_the_name(world):
    refuse_threads(world, 200001, unless=lambda body: "Eve" not in body["name"])
    await ask_for_second_table(world, world.channel)
    assert (last_thread_asked_for(world)["name"], len(world.channel.threads)) == ("Big Two", 1)


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (400, 40067, "requires a tag"),
        (400, 200000, "AutoMod"),
        (400, 200001, "AutoMod"),
        (400, 160006, "open threads"),
        (403, 50013, "not allowed"),
        (400, 50035, "error 50035"),
    ],
)
async def test_a_thread_that_would_be_refused_again_has_its_cause_named(world, status, code, cause):
    refuse_threads(world, code, status=status)
    eve = await ask_for_second_table(world, world.channel)
    assert (cause in eve.sees, "Try again" in eve.sees) == (True, False)


async def test_a_name_in_a_threads_title_is_only_text(world):
    await ask_for_second_table(world, world.channel, "\u202eE_ve\n\u2066")
    assert last_thread_asked_for(world)["name"] == "Big Two · E_ve"


async def test_a_call_that_misses_its_role_says_so_and_does_not_hold_up_the_next(world, monkeypatch):
    await world.env.bot.get_channel(world.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    [thread], request = world.channel.threads, FakeHTTPClient.request

    async def missing_roles_in_the_thread(client, route, **options):
        response = await request(client, route, **options)
        if route.channel_id == thread.id and options["json"]["allowed_mentions"].get("roles"):
            response["flags"] |= 1 << 8
        return response

    admin = world.person("Admin", manage_guild=True)
    await choose_role(admin, world.guild.create_role("Players", mentionable=True))
    [ann], [bob] = await world.lobby(1, thread), await world.lobby([world.person("Bob")])
    await world.wait(2)
    with monkeypatch.context() as patches:
        patches.setattr(FakeHTTPClient, "request", missing_roles_in_the_thread)
        await ann.tap("Call players")
    await bob.tap("Call players")
    await world.simulator.restart()
    await world.wait(1)
    assert ["couldn't ping" in notice for notice in world.notices(thread)] == [False, True]
    assert ["seats free" in notice for notice in world.notices()] == [True]
    await ann.command("end")
    await world.wait(1)
    assert world.notices(thread) == []


@pytest.mark.parametrize(
    "names",
    [
        ("Twin", "Twin", "twin"),
        ("Harbour Tigers Bob", "Harbour Tigers Cat", "A name that is far too long"),
        ("\u202eBob", "Bob", "@سلام.*_"),
    ],
)
async def test_remove_reads_a_suggestions_name_as_its_value(world, names):
    ann, *others = await world.lobby([world.person(name) for name in ("Ann", *names)])
    while others:
        person = others.pop(len(others) // 2 - 1)
        offered = await ann.actor.autocomplete(world.channel, "bigtwo remove", "player", person.name[1:3])
        [label] = [choice["name"] for choice in offered if choice["value"] == str(person.id)]
        await ann.command("remove", player=label)
        [table] = world.simulator.bot.tables
        assert [seat.user_id for seat in table.seats] == [each.id for each in (ann, *others)]


@pytest.mark.parametrize("lost", ["POST", "PATCH"])
async def test_a_follow_up_that_lands_but_is_reported_lost_leaves_no_second_hand(world, lost):
    ann, bob = await world.deal(2)
    await ann.actor.send(world.channel, "Good luck")
    await bob.actor.send(world.channel, "And you")
    await world.wait(5)
    failed = []

    async def lose_one(call):
        if call.method == lost and call.path.startswith("/webhooks/") and not failed:
            failed.append(call)
            raise http_error(502)

    move = await ann.pick_move()
    world.after_call = lose_one
    await ann.tap(move)
    await world.wait(5)
    assert (len(failed), "Your turn" in bob.sees) == (1, True)
    await bob.take_turn()
    await world.wait(1)
    assert ["Your turn" in text(message) for message in bob.private if text(message) != "…"] == [False]
