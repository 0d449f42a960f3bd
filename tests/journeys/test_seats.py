"""Nobody gains or loses a seat, a place or the host's role unawares."""

import re

import pytest

from bot.ui.transport import time_limit
from tests.journeys.test_bars import REFUSAL, bar
from tests.journeys.test_house_rules import set_for_server
from tests.night import deal_with, deals_of, everyone_taps, join_next, seated, table_of
from tests.world import labels, text

LONG_WAIT = 5 * 60


async def result_after_a_long_wait(world, *options):
    """Eve has waited since early in Ann's deal."""
    [ann] = await deal_with(world, 1, *options)
    await join_next(world, eve := world.person("Eve"))
    await world.wait(LONG_WAIT)
    await world.skip_to_result([ann])
    return ann, eve


async def test_after_a_long_wait_a_tap_confirms_the_seat(world):
    ann, eve = await result_after_a_long_wait(world)
    await everyone_taps(world, "Play again", [ann])
    assert (ann.hand, world.notices()) == ([], [f"<@{eve.id}>, you have a seat."])
    await everyone_taps(world, "Join", [eve])
    assert (len(ann.hand), len(eve.hand), world.notices()) == (13, 13, [])


async def test_someone_who_walked_away_is_never_dealt_in_and_loses_their_place_the_second_time(world):
    ann, eve = await result_after_a_long_wait(world)
    for says in ("number 1", "didn't answer in time"):
        await everyone_taps(world, "Play again", [ann])
        await everyone_taps(world, "Deal", [ann])
        assert says in eve.sees
        await world.skip_to_result([ann])
    assert (deals_of(world, eve), table_of(world).group.waiting) == ([], ())


@pytest.mark.parametrize("answers", [True, False])
async def test_a_match_asks_too_and_waits_as_for_a_player(world, answers):
    ann, eve = await result_after_a_long_wait(world, "Match of 3")
    await everyone_taps(world, "Next deal", [ann])
    assert ("Waiting for Eve" in ann.sees, eve.id in world.pings_sent()) == (True, True)
    await (everyone_taps(world, "Join", [eve]) if answers else world.wait(61))
    assert (len(ann.hand), "Eve" in seated(world)) == (13, answers)
    assert answers or "didn't answer in time" in eve.sees


async def test_whoever_is_dealt_out_with_no_panel_is_pinged(world):
    ann, bob = people = await world.deal(2)
    await world.skip_to_result(people)
    await world.simulator.restart()
    await everyone_taps(world, "Play again", [ann])
    await everyone_taps(world, "Deal", [ann])
    assert world.notices() == [f"<@{bob.id}> The cards were dealt without you. You didn't answer in time."]


async def second_table(world):
    await deal_with(world, 2, "2 seats")
    eve, fay = world.person("Eve"), world.person("Fay")
    await join_next(world, eve, fay)
    await everyone_taps(world, "Open a second table", [eve])
    [thread] = world.channel.threads
    return thread, eve, fay


async def test_a_second_tables_guest_keeps_their_place_if_it_deals_without_them(world):
    thread, eve, fay = await second_table(world)
    await eve.at(thread).tap("Deal", on=world.table(thread), scrolling=True)
    await world.wait(2)
    assert (seated(world, thread), "number 1" in fay.sees) == (["Eve", None], True)
    assert ("Waiting: Fay" in text(world.table()), table_of(world, thread).group.waiting) == (True, ())


async def test_a_second_table_is_a_lobby_until_deal(world):
    thread, eve, fay = await second_table(world)
    await fay.at(thread).tap("Join", on=world.public(thread)[-1])
    await world.wait(2)
    assert (table_of(world, thread).phase, table_of(world).group.waiting, fay.panels) == ("lobby", (), [])
    await eve.at(thread).tap("Deal", on=world.table(thread), scrolling=True)
    await world.wait(2)
    assert min(len(person.at(thread).hand) for person in (eve, fay)) == 13


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_when_one_who_waited_opens_a_table_the_other_is_offered_a_seat(world, command):
    [ann] = await world.deal(1)
    eve, fay = world.person("Eve"), world.person("Fay")
    await join_next(world, eve, fay)
    await (ann.leave() if command == "leave" else world.person("Mod", manage_messages=True).command("end"))
    await world.wait(2)
    await everyone_taps(world, "Open a table", [eve])
    assert "another has this channel" in fay.sees
    await fay.tap("Join")
    assert (seated(world), fay.sees) == (["Eve", "Fay"], "Your cards will appear here.")


async def test_a_visitor_who_comes_and_goes_does_not_keep_an_absent_host(world):
    ann, bob = await world.lobby(2)
    await world.wait(105)
    await bob.tap("Leave")
    await bob.tap("Join", on=world.table(), scrolling=True)
    await world.wait(20)
    assert ("you are host now" in bob.sees, "Bob is host now" in ann.sees) == (True, True)


async def test_a_guest_who_plays_again_first_is_not_called_host(world):
    ann, bob = people = await world.deal(2)
    await world.skip_to_result(people)
    await everyone_taps(world, "Play again", [bob])
    assert (re.findall(r"(\w+)\W+host", text(world.table())), labels(bob.panel)) == (["Ann"], ["Leave"])
    await bob.tap("Deal", on=world.table(), scrolling=True)
    assert "Only the host, Ann" in bob.told
    await world.wait(121)
    await bob.command("hand")
    assert ("Deal" in labels(bob.panel), "Bob is host now" in ann.sees) == (True, True)


@pytest.mark.parametrize("first", [0, 1])
async def test_after_one_of_two_left_the_deal_play_again_opens_a_lobby_for_both(world, first):
    ann, bob = people = await world.deal(2)
    await bob.tap("More", "Leave the deal")
    await world.skip_to_result([ann])
    await everyone_taps(world, "Play again", [people[first]])
    assert (table_of(world).phase, seated(world)) == ("lobby", ["Ann", "Bob"])
    await everyone_taps(world, "Play again", [people[1 - first]])
    assert (len(ann.hand), len(bob.hand)) == (13, 13)


@pytest.mark.parametrize("replaced", [True, False])
async def test_in_a_match_a_newcomer_takes_the_vacated_seat_and_names_keep_their_scores(world, replaced):
    def computers():
        return dict(re.findall(r"(\S) \**(Computer \w)", text(world.table())))

    ann, bob = people = await deal_with(world, 2, "Match of 3")
    await world.skip_to_result(people)
    before = computers()
    await world.person("Mod", manage_messages=True).command("remove", player=bob.name)
    newcomers = [world.person("Eve")] * replaced
    await join_next(world, *newcomers)
    await ann.command("hand")
    await everyone_taps(world, "Next deal", [ann])
    assert seated(world) == ["Ann", "Eve" if replaced else None, None, None]
    await world.skip_to_result([ann, *newcomers])
    assert (len(before), before.items() <= computers().items()) == (2, True)


@pytest.mark.parametrize("had_left", [False, True])
async def test_someone_barred_in_a_deal_reads_that_they_are_barred(world, had_left):
    _, bob = await world.deal(2)
    admin = world.person("Admin", world.guild.create_text_channel("staff"), manage_guild=True)
    if had_left:
        await bob.tap("More", "Leave the deal")
    await bar(admin, bob)
    await world.wait(2)
    assert (bob.told, labels(bob.private[-1])) == (REFUSAL, [])
    await bar(admin, bob, "Lift the bar")
    await world.wait(2)
    assert "Tap any button to come back" in bob.told


async def test_a_new_turn_time_is_offered_as_new_rules_are(world):
    admin = world.person("Admin", world.guild.create_text_channel("staff"), manage_guild=True)
    [ann] = await world.deal(1)
    await world.skip_to_result([ann])
    await set_for_server(admin, "Turn time", "30 seconds")
    await everyone_taps(world, "Play again", [ann])
    assert "turn time has changed" in text(world.table())
    await everyone_taps(world, "Take the new time", [ann])
    assert "30 s a turn" in text(world.table())


async def test_a_hosts_own_turn_time_stays_until_they_go_back_to_the_servers(world):
    admin = world.person("Admin", world.guild.create_text_channel("staff"), manage_guild=True)
    [ann] = await deal_with(world, 1, "5 minutes")
    await world.skip_to_result([ann])
    await set_for_server(admin, "Turn time", "30 seconds")
    await everyone_taps(world, "Play again", [ann])
    assert (len(ann.hand), table_of(world).turn_seconds) == (13, 300)

    await world.skip_to_result([ann])
    await ann.set_options("Turn: this server's")
    await ann.command("end")
    await set_for_server(admin, "Turn time", "15 seconds")
    await ann.command("start")
    assert table_of(world).turn_seconds == 15


async def test_whoever_leaves_at_a_result_is_not_waited_for(world):
    ann, bob, cat = people = await world.deal(3)
    await world.skip_to_result(people)
    await cat.leave()
    await everyone_taps(world, "Play again", [ann, bob])
    assert (seated(world), len(ann.hand)) == (["Ann", "Bob", None, None], 13)
    assert ("seat is kept" in cat.told, cat.id in world.pings_sent()) == (False, False)


async def test_whoever_left_the_deal_is_not_pinged_about_the_next(world):
    ann, bob = await world.deal(2)
    await bob.tap("More", "Leave the deal")
    await world.skip_to_result([ann])
    await world.simulator.restart()
    await everyone_taps(world, "Play again", [ann])
    await everyone_taps(world, "Deal", [ann])
    assert (len(ann.hand), world.notices()) == (13, [])


@pytest.mark.parametrize("answers", [True, False])
async def test_a_seat_that_deal_frees_is_offered_to_the_first_on_the_list(world, answers):
    ann, bob = people = await deal_with(world, 2, "2 seats", "5 minutes")
    await join_next(world, eve := world.person("Eve"))
    await world.wait(121)
    await world.skip_to_result(people)
    await everyone_taps(world, "Play again", [ann])
    await world.person("Fay").tap("Join", on=world.table(), scrolling=True)
    await everyone_taps(world, "Deal", [ann])
    assert world.notices() == [f"<@{eve.id}>, you have a seat."]
    assert "offered to the waiting list" in ann.sees
    assert "You have no seat at this table. You didn't answer in time." in bob.sees
    await (everyone_taps(world, "Join", [eve]) if answers else everyone_taps(world, "Deal", [ann]))
    assert (seated(world), len(ann.hand)) == (["Ann", "Eve" if answers else "Fay"], 13)
    assert answers or "number 1" in eve.sees


async def test_joining_a_second_table_gives_up_a_seat_in_the_first_ones_next_lobby(world):
    people = await deal_with(world, 2, "3 seats")
    eve, fay = world.person("Eve"), world.person("Fay")
    await join_next(world, eve, fay)
    await everyone_taps(world, "Open a second table", [eve])
    [thread] = world.channel.threads
    await world.skip_to_result(people)
    await everyone_taps(world, "Play again", people[:1])
    assert seated(world) == ["Ann", "Bob", "Fay"]
    await fay.at(thread).tap("Join", on=world.public(thread)[-1])
    await world.wait(2)
    assert (seated(world), seated(world, thread)) == (["Ann", "Bob"], ["Eve", "Fay"])


async def test_time_in_which_nobody_waited_does_not_count_against_the_host(world):
    _, bob = await world.lobby(2)
    await world.wait(5)
    await bob.tap("Leave")
    await world.wait(600)
    await world.person("Cat").tap("Join", on=world.table(), scrolling=True)
    await world.wait(100)
    assert table_of(world).host.name == "Ann"
    await world.wait(20)
    assert table_of(world).host.name == "Cat"


async def test_a_thread_that_waits_on_a_rate_limit_is_made_once(world):
    async def held(call):
        if call.path.endswith("/threads"):
            time_limit.awaiting_permission()
            await world.sleep(90)
            time_limit.request_sent()

    await deal_with(world, 2, "2 seats", "5 minutes")
    eve, fay = world.person("Eve"), world.person("Fay")
    await join_next(world, eve, fay)
    world.before_call = held
    eve.aim("Open a second table")()
    await world.wait(65)
    fay.aim("Open a second table")()
    await world.wait(5)
    assert "opening one just now" in fay.told
    await world.wait(100)
    assert [seated(world, thread) for thread in world.channel.threads] == [["Eve", "Fay"]]
