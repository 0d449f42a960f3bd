"""Getting a seat: the waiting list, a second table, and calling players."""

import re

import discord
import pytest

from bot.tables.steps import waiting
from tests.journeys.test_house_rules import match_totals
from tests.night import (
    choose_role,
    deal_with,
    deals_of,
    everyone_taps,
    join_next,
    public_text,
    seated,
    table_of,
)
from tests.world import labels, text


def newcomers(world, *names):
    return [world.person(name) for name in names]


async def test_those_who_wait_get_the_computers_seats_and_then_one_that_is_given_up(world):
    ann, bob = await deal_with(world, 2, "3 seats")
    eve, fay, gus = newcomers(world, "Eve", "Fay", "Gus")
    await join_next(world, eve, fay, gus, eve)
    assert "Waiting: Eve +2" in text(world.table())
    assert ("number 1" in eve.sees, "at the next deal" in eve.sees, "when one is free" in fay.sees) == (
        True,
    ) * 3

    calls = len(world.calls)
    await ann.take_turn()
    await world.wait(2)
    assert "waiting list" not in str(world.calls[calls:]), "a move costs those who wait no call"

    await world.finish([ann, bob])
    await everyone_taps(world, "Play again", [ann])
    assert (seated(world), "Waiting: Fay +1" in text(world.table())) == (["Ann", "Bob", "Eve"], True)
    await everyone_taps(world, "Leave", [bob])
    assert (seated(world), len(eve.hand) > 16, len(fay.hand) > 16) == (["Ann", "Eve", "Fay"], True, True)
    assert ("number 1" in gus.sees, {eve.id, fay.id} & set(world.pings_sent())) == (True, set())

    await gus.leave()
    await world.wait(1)
    assert ("You have left" in gus.told, "Waiting" in text(world.table())) == (True, False)


async def test_the_list_survives_a_restart_and_whoever_has_no_panel_is_pinged(world):
    [ann] = await world.deal(1)
    await world.skip_to_result([ann])
    eve, fay = newcomers(world, "Eve", "Fay")
    await join_next(world, eve, fay)
    await world.simulator.restart()
    await ann.tap("Play again", scrolling=True)
    await world.wait(1)

    assert world.notices() == [f"<@{eve.id}>, you have a seat.", f"<@{fay.id}>, you have a seat."]
    await eve.tap("My hand", on=next(m for m in world.public() if str(eve.id) in text(m)), scrolling=True)
    await ann.take_turn()
    await world.wait(1)
    assert (len(eve.hand), world.notices()) == (13, [f"<@{fay.id}>, you have a seat."])


async def test_with_the_option_on_the_biggest_loser_gives_way(world):
    people = await deal_with(world, 2, "2 seats", "biggest loser")
    eve, fay = newcomers(world, "Eve", "Fay")
    await join_next(world, eve, fay)
    await world.skip_to_result(people)
    winner, loser = sorted(people, key=lambda person: match_totals(world)[people.index(person)])

    await everyone_taps(world, "Play again", [winner])
    assert (seated(world), "You lost most" in loser.sees) == ([winner.name, "Eve"], True)
    await loser.tap("Join next")
    assert "number 2" in loser.sees


async def test_in_a_match_a_leaver_answers_for_one_deal_and_resumes_their_own_seat(world):
    ann, bob = await deal_with(world, 2, "3 seats", "Match of 5")
    await bob.leave()
    await world.skip_to_result([ann])
    await everyone_taps(world, "Next deal", [ann])
    assert seated(world) == ["Ann", None, None]

    eve, fay = newcomers(world, "Eve", "Fay")
    await join_next(world, eve, fay, bob)
    await world.simulator.restart()
    await ann.command("hand")
    await world.skip_to_result([ann])
    await everyone_taps(world, "Next deal", [ann])
    assert (seated(world), deals_of(world, bob)) == (["Ann", "Bob", "Eve"], [1])

    for person in (bob, eve):
        await person.command("hand")
    await world.skip_to_result([ann, bob, eve])
    assert re.search(rf"Eve \S+ · so far {match_totals(world)[2]}\b", text(world.table()))
    assert ("Bob" in text(world.public()[0]), "Eve" in text(world.public()[0])) == (
        world.sql("SELECT won FROM results WHERE number = 1 AND seat = 1") == [(1,)],
        False,
    ), "an earlier deal's line never takes a newcomer's name"


async def test_the_list_has_an_end_and_a_duel_has_none(world, monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_LIST", 1)
    [ann] = await world.deal(1)
    eve, fay = newcomers(world, "Eve", "Fay")
    await join_next(world, eve, fay)
    assert "The waiting list is full" in fay.told

    other = world.guild.create_text_channel("other")
    await ann.at(other).command("duel", opponent=eve.actor)
    await fay.at(other).tap("Accept", on=world.table(other))
    assert "That is for this table's players" in fay.at(other).told


async def test_forget_me_takes_someone_off_the_list_and_out_of_the_evening(world):
    ann, bob = await world.deal(2)
    await world.skip_to_result([ann, bob])
    await everyone_taps(world, "Play again", [ann])
    await everyone_taps(world, "Leave", [bob])
    eve = world.person("Eve")
    await join_next(world, eve)
    for person in (bob, eve):
        assert str(person.id) in str(world.sql("SELECT state FROM table_groups"))
        await person.command("forget-me")
        await person.tap("Forget me", on=person.private[-1])
        assert not re.search(f'{person.id}|"{person.name}"', str(world.sql("SELECT state FROM table_groups")))
    await ann.leave()
    await world.wait(2)
    assert re.search(r"Someone \*\*.\d+\*\* · won . of 1", world.notices()[-1])


async def test_one_tap_opens_a_second_table_in_a_thread_and_another_beside_that(world):
    await deal_with(world, 2, "2 seats", "Rules: Taiwan")
    eve, fay, gus = newcomers(world, "Eve", "Fay", "Gus")
    await join_next(world, eve)
    assert labels(eve.panel) == ["Leave"]
    await join_next(world, fay, gus)
    for fire in [person.aim("Open a second table") for person in (eve, fay)]:
        fire()
    await world.wait(2)

    [thread] = world.channel.threads
    assert (seated(world, thread), "Taiwan" in text(world.table(thread))) == (["Eve", "Fay"], True)
    assert ("Waiting: Fay +1" in text(world.table()), eve.panels) == (True, [])
    assert (f"<#{thread.id}>" in public_text(world), {eve.id, fay.id} <= set(world.pings_sent())) == (
        True,
        True,
    )
    await fay.at(thread).tap("Join", on=world.public(thread)[-1])
    await eve.at(thread).tap("Deal", on=world.table(thread), scrolling=True)
    await world.wait(2)
    assert (len(fay.at(thread).hand), "opened a table" in public_text(world)) == (13, False)

    later = [person.at(thread) for person in newcomers(world, "Hal", "Ivy")]
    await join_next(world, *later)
    await later[1].tap("Open a second table")
    assert seated(world, world.channel.threads[1]) == ["Ivy", "Hal"]


async def test_in_a_forum_the_second_table_is_another_post(world):
    forum = world.guild.create_forum_channel("games")
    await world.env.bot.get_channel(forum.id).create_thread(name="Friday", content="Tonight")
    [post] = forum.threads
    await world.deal(1, channel=post)
    eve, fay = (world.person(name, post) for name in ("Eve", "Fay"))
    await join_next(world, eve, fay)
    await eve.tap("Open a second table")
    assert seated(world, forum.threads[1]) == ["Eve", "Fay"]


@pytest.mark.parametrize("trouble", ["the bot's", "their own", "Discord's"])
async def test_a_second_table_that_cannot_be_had_says_why_and_keeps_the_list(world, trouble):
    shut = {world.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    shut[world.guild.me] = discord.PermissionOverwrite(create_public_threads=trouble != "the bot's")
    channel = world.guild.create_text_channel("c", overwrites={} if trouble == "Discord's" else shut)
    await world.deal(1, channel=channel)
    eve, fay = (world.person(name, channel) for name in ("Eve", "Fay"))
    await join_next(world, eve, fay)
    world.env.inject_error("POST", "/channels/*/threads", status=503, times=2)
    for person in (eve, fay):
        await person.tap("Open a second table")
        assert {
            "the bot's": "without **Create Public Threads**. Ask an admin",
            "their own": "without **Create Public Threads**. Someone who has that can",
            "Discord's": "Discord wouldn't make a thread",
        }[trouble] in person.sees
    assert (len(table_of(world, channel).group.waiting), channel.threads) == (2, [])


async def test_call_players_pings_the_admins_role_once_a_lobby_with_a_cool_down(world):
    def calls():
        return [
            call.body["allowed_mentions"]
            for call in world.calls
            if "roles" in call.body.get("allowed_mentions", {})
        ]

    admin, role = (
        world.person("Admin", manage_guild=True),
        world.guild.create_role("Players", mentionable=True),
    )
    [ann] = await world.lobby(1)
    assert "Call players" not in labels(ann.panel)
    await choose_role(admin, role)
    assert f"<@&{role.id}>" in admin.told
    await ann.command("hand")
    again = ann.aim("Call players")
    await ann.tap("Call players")
    assert (calls(), "Call players" in labels(ann.panel)) == ([{"parse": [], "roles": [str(role.id)]}], False)
    await world.person("Bob").tap("Join", on=world.public()[-1])
    await world.simulator.restart()
    again()
    await world.wait(1)
    assert ("has had its call" in ann.sees, seated(world)) == (True, ["Ann", "Bob"])

    await ann.command("end")
    await ann.command("start")
    await ann.tap("Call players")
    assert ("can call again" in ann.sees, len(calls()), world.notices()) == (True, 1, [])
    await world.wait(14 * 60)
    await ann.tap("Options", "Done")
    await world.wait(60)
    await ann.tap("Call players")
    assert len(calls()) == 2


async def test_a_role_that_cannot_be_pinged_is_explained(world):
    admin = world.person("Admin", manage_guild=True)
    world.set_bot_permissions(mention_everyone=False)
    await choose_role(admin, world.guild.create_role("Quiet"))
    [ann] = await world.lobby(1)
    late = ann.aim("Call players")
    await ann.tap("Call players")
    assert "An admin can turn on" in ann.sees
    await choose_role(admin, None)
    late()
    await world.wait(1)
    assert ("An admin can pick one" in ann.sees, world.notices()) == (True, [])


async def test_hand_shows_their_place_and_leave_spares_what_they_play_meanwhile(world):
    await world.deal(1)
    await join_next(world, eve := world.person("Eve"))
    await world.simulator.restart()
    await eve.command("hand")
    assert "number 1" in eve.told
    await eve.command("start")
    assert labels(eve.private[-1]) == [], "no Join next for someone who has tapped it"

    await eve.command("practice")
    await eve.command("hand", table="channel")
    await eve.leave()
    assert (table_of(world).group.waiting, world.endings()) == ((), [("playing", None)] * 2)


async def test_someone_who_times_out_and_then_leaves_keeps_no_seat_from_those_who_wait(world):
    ann, bob = await deal_with(world, 2, "2 seats")
    await join_next(world, world.person("Eve"))
    while table_of(world).people_to_act != (1,):
        await ann.take_turn()
    await world.wait(61)
    await bob.leave()
    await world.skip_to_result([ann])
    await everyone_taps(world, "Play again", [ann])
    assert seated(world) == ["Ann", "Eve"]


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_when_the_table_closes_those_who_waited_can_open_their_own(world, command):
    [ann] = await world.deal(1)
    eve, fay = newcomers(world, "Eve", "Fay")
    await join_next(world, eve, fay)
    await (ann.leave() if command == "leave" else world.person("Mod", manage_messages=True).command("end"))
    await world.wait(2)
    for fire in [person.aim("Open a table") for person in (eve, fay)]:
        fire()
    await world.wait(2)
    assert (sorted(seated(world)), len(eve.panels), len(fay.panels)) == (["Eve", "Fay"], 1, 1)
    assert [m for m in eve.private + fay.private if "Open a table" in labels(m)] == []
