import discord
import pytest

from bot.demo.script import text_of
from bot.tables import limits
from tests.world import labels, text


async def test_starting_and_joining_open_panels_that_become_hands(world):
    ann, bob = await world.lobby(2)
    await world.wait(1)
    assert labels(world.table()) == ["Join", "Deal", "Leave", "Options", "How to play"]
    assert (
        "**Ann** · host\n✅ **Bob**\n-# Computers take the 2 open seats\n-# Classic · 1 deal · 60 s a turn"
        in text(world.table())
    )
    assert ("Tap **Deal**" in ann.sees, "Your cards will appear here" in bob.sees) == (True, True)
    lobby_id = world.table().id

    await ann.tap("Deal", on=world.table())
    await world.wait(1)

    assert [len(person.panels) for person in (ann, bob)] == [1, 1]
    assert [len(row["components"]) for row in bob.panel.components[1:5]] == [4, 3, 3, 3]
    assert bob.hand == sorted(bob.hand)
    assert labels(bob.panel)[13:] == ["Play", "Queue pass", "Clear", "By suit", "More"]
    assert (world.table().id, labels(world.table())) == (lobby_id, ["My hand", "Details", "Join next"])
    assert "Computer B · 13" in text(world.table())


async def test_a_second_start_points_to_the_open_table(world):
    await world.lobby(1)
    bob = world.person("Bob")
    await bob.command("start")
    assert f"/{world.channel.id}/{world.table().id})" in bob.told
    assert len(world.public()) == 1


async def test_a_finished_deal_does_not_block_the_channel(world):
    await world.skip_to_result(await world.deal(1))
    await world.person("Bob").command("start")
    assert world.endings() == [("closed", "replaced"), ("lobby", None)]


async def test_only_the_host_deals_and_picks_the_level_and_the_clock(world):
    ann, bob = await world.lobby(2)
    await bob.tap("Deal", on=world.table())
    assert bob.told == "Only the host, Ann, can do that."
    await bob.tap("Options", on=world.table())
    assert ("Computers: Normal" in bob.told, world.options(bob.private[-1])) == (True, [])
    world.simulator.aim_click(bob.actor, world.table(), f"TakeNewRules:{bob.table_id}")()
    await world.wait(0)
    assert bob.told == "Only the host, Ann, can do that."

    await ann.set_options("Easy")
    await ann.set_options("15 seconds")
    assert world.sql(
        "SELECT phase, json_extract(options, '$.level'), json_extract(options, '$.turn') FROM tables"
    ) == [("lobby", "easy", 15)]


async def test_five_people_race_for_three_seats(world):
    await world.lobby(1)
    rivals = [world.person(f"Rival{n}") for n in range(5)]
    for fire in [rival.aim("Join", on=world.table()) for rival in rivals]:
        fire()
    await world.env.settle()
    assert sum("on the waiting list" in rival.told for rival in rivals) == 2
    assert world.sql("SELECT count(*) FROM seats") == [(4,)]


async def test_joining_twice_takes_one_seat(world):
    _, bob = await world.lobby(2)
    await bob.tap("Join", on=world.table())
    assert world.sql("SELECT count(*) FROM seats") == [(2,)]
    assert len(bob.panels) == 1


async def test_the_next_person_becomes_host_and_an_empty_lobby_closes(world):
    ann, bob = await world.lobby(2)
    await ann.tap("Leave")
    assert "Deal" in labels(bob.panel)
    assert (ann.told, ann.panels) == ("You have left the table.", [])
    await ann.tap("Join", on=world.table())
    await world.wait(1)
    assert "**Bob** · host" in text(world.table())

    await ann.leave()
    await bob.tap("Leave", on=world.table())
    await world.wait(1)
    assert "Everyone left" in text(world.table())
    assert world.endings() == [("closed", "abandoned")]


async def test_a_forgotten_lobby_expires_and_frees_the_channel(world):
    [ann] = await world.lobby(1)
    late_join = world.person("Bob").aim("Join", on=world.table())
    await world.wait(14 * 60)
    assert "Join" in labels(world.table())
    await world.wait(61)
    assert "lobby closed" in text(world.table())
    assert world.sql("SELECT * FROM postings") == []

    await ann.command("start")
    answer = late_join()
    await world.env.settle()
    assert "earlier table" in text(answer.response)
    assert world.endings() == [("closed", "expired"), ("lobby", None)]


@pytest.mark.parametrize(
    ("permission", "name"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_start_names_a_missing_permission(world, permission, name):
    overwrites = {world.guild.me: discord.PermissionOverwrite(**{permission: False})}
    ann = world.person("Ann", world.guild.create_text_channel("shut", overwrites=overwrites))
    await ann.command("start")
    assert f"**{name}**" in ann.told
    assert world.endings() == []


async def test_a_nickname_neither_pings_nor_formats(world):
    await world.finish(await world.deal([world.person("@everyone_*x*")]))
    await world.person("Bob").command("leaderboard")
    bodies = [
        call.body.get("data", call.body)
        for call in world.calls
        if "everyone_" in str(call.body).replace("\\", "")
    ]
    assert len(bodies) > 10
    assert all(body["allowed_mentions"]["parse"] == [] for body in bodies)
    texts = [text_of(body["components"]) for body in bodies]
    assert not any("@everyone" in text or "*x*" in text for text in texts)


async def test_limits_on_open_tables(world, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_SERVER", limits.TABLES_A_PERSON + 1)
    ann, bob = world.person("Ann"), world.person("Bob")
    *channels, spare, last = [
        world.guild.create_text_channel(f"c{n}") for n in range(limits.TABLES_A_PERSON + 2)
    ]
    for channel in [*channels, spare]:
        await ann.at(channel).command("start")
    assert "You have opened 10 tables" in ann.at(spare).told

    await bob.at(spare).command("start")
    await bob.at(last).command("start")
    assert "This server has" in bob.at(last).told

    await ann.at(channels[0]).command("end")
    await ann.at(last).command("start")
    assert "**Deal** now to play the computers" in ann.at(last).told
