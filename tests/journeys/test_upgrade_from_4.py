"""The present bot takes over from the release that had database format 4, with its tables still open.

tests/fixtures/upgrade-from-4 was written by that release, commit bf7e859, as `make.py` there played through
it on simcord. It holds the database, each channel's public messages, and Bob's panel.

| Channel | As the release left it |
|---|---|
| past | Zed and Yan played two deals. The first is struck, and Zed is barred |
| deal | the second deal, in mid-trick; Cat has queued a pass; Wes, Xia and Val wait; Rex was removed |
| match | two deals of three are over; Hal has left; Gus has timed out, and is ready; Fay chose Random next |
| rotation | a lobby after two deals, where the biggest loser has just given way to Lou |
| solo | Sam's deal has gone private; Tom's lobby, practice and last choices are at the level Random |
| alone | Lea is in the lesson's fifth part, a practice after two wins, and the daily deal; Max gave his up |
"""

import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from engine.cards import parse_cards
from tests.journeys.test_upgrade import Server, call_up_hands, new_posts, numbers_in
from tests.standings import board_for, view
from tests.world import labels, text

FIXTURE = Path(__file__).parents[1] / "fixtures" / "upgrade-from-4"
RECORDING = json.loads((FIXTURE / "recording.json").read_text("utf-8"))
RETIRED_LEVEL = "Beginner"  # Beginner is the one that takes its place.
HISTORY = {
    "deals": "table_id, game, rules, seed, hands, opener, finished_at, number, season, struck",
    "moves": "table_id, number, seat, move, cause",
    "results": "table_id, seat, user_id, penalty, won, number, total",
    "standings": "game, season, user_id, penalty, deals, wins, net",
}


@pytest.fixture
async def server(world):
    return await Server.upgraded(world, FIXTURE, RECORDING)


def history(path):
    with closing(sqlite3.connect(path)) as connection:
        if path.name == "released.sqlite3":  # It kept a row for each choice of deals, too.
            connection.execute("DELETE FROM standings WHERE scope != 0")
        return {name: set(connection.execute(f"SELECT {HISTORY[name]} FROM {name}")) for name in HISTORY}


def deals_of(person):
    """The ids of their finished deals, oldest first."""
    return [
        n for (n,) in person.world.sql("SELECT table_id FROM results WHERE user_id = ? ORDER BY 1", person.id)
    ]


def penalties(world, deal):
    return dict(world.sql("SELECT seat, penalty FROM results WHERE table_id = ?", deal))


def players(world, deal):
    return [n for (n,) in world.sql("SELECT user_id FROM results WHERE table_id = ? ORDER BY seat", deal)]


def signed(net):
    return f"{net:+}".replace("-", "−") if net else "0"


def evening_line(person):
    """From the results: the winner collects what the others lose."""
    rows = person.world.sql(
        "SELECT won, iif(won, (SELECT sum(penalty) FROM results WHERE table_id = own.table_id), -penalty) "
        "FROM results AS own WHERE user_id = ?",
        person.id,
    )
    wins, net = map(sum, zip(*rows, strict=True))
    return f"{person.name} **{signed(net)}** · won {wins} of {len(rows)}"


async def evening_at_the_end(world, server, channel):
    moderator = server.admin.at(server.channels[channel])
    await moderator.command("end")
    await world.wait(2)
    [evening] = [
        text(message) for message in world.public(moderator.channel) if "The evening" in text(message)
    ]
    return evening


async def is_at_the_retired_level(host):
    await host.tap("Options")
    chosen = {option["label"] for option in host.world.options(host.panel) if option["default"]}
    await host.tap("Done")
    return any(re.fullmatch(f"Computers: {RETIRED_LEVEL}", label) for label in chosen)


async def follow_hints(world, person):
    for _ in range(100):
        if not person.hand:
            return
        await person.tap("Hint")
        await person.tap("Play" if person.selected else "Pass")
        await world.wait(10)
    raise AssertionError("the deal did not end")


async def test_every_deal_move_result_and_standing_is_kept(world, server, tmp_path):
    released = history(shutil.copyfile(FIXTURE / "bigtwo.sqlite3", tmp_path / "released.sqlite3"))
    assert all(released.values())
    assert history(world.path) == released
    assert (world.sql("PRAGMA integrity_check"), world.sql("PRAGMA foreign_key_check")) == ([("ok",)], [])

    [eve] = server.at("past", "Eve")
    await view(eve, "By penalty", board := await board_for(eve))
    assert "Leaderboard · 1/3" in text(board)
    assert "**Yan** · 0.0 a deal\n-# total 0 · 1 deal · 1 win" in text(board)
    assert "being worked out" not in text(await board_for(eve))


async def test_no_table_is_posted_again_and_every_hand_is_as_it_was(world, server):
    assert [call for call in new_posts(world) if not call.body["allowed_mentions"].get("users")] == []
    for person in (*server.at("deal", "Ann", "Bob", "Cat", "Dan"), *server.at("solo", "Sam")):
        await person.command("hand")
        assert " ".join(map(str, person.hand)) == RECORDING["hands"][person.name]  # Cat sorts by suit.


async def test_the_servers_settings_are_kept(server):
    await server.admin.command("settings", "bigtwo-admin")
    assert "Longest turn time: **8 hours**" in server.admin.told
    await server.admin.command("daily", "bigtwo-admin")
    assert "Taipei" in server.admin.told


async def test_the_struck_deal_stays_out_until_it_is_restored(world, server):
    [yan] = server.at("past", "Yan")

    def counted():
        return world.sql("SELECT max(deals) FROM standings WHERE user_id = ?", yan.id)

    assert (len(deals_of(yan)), counted()) == (2, [(1,)])
    question = (await server.admin.command("strike", "bigtwo-admin", deal=1)).response
    await server.admin.tap("Restore it", on=question)
    assert counted() == [(2,)]


async def test_the_bar_holds_until_it_is_lifted(world, server):
    zed = server.people["Zed"]
    await zed.command("start")
    assert ("You are barred" in zed.told, zed.panels) == (True, [])

    question = (await server.admin.command("bar", "bigtwo-admin", member=zed.actor)).response
    await server.admin.tap("Lift the bar", on=question)
    await zed.command("start")
    assert "Deal" in labels(zed.panel)


async def test_the_list_keeps_its_order_and_someone_removed_stays_out(server):
    *waiting, rex = server.at("deal", "Wes", "Xia", "Val", "Rex")
    await call_up_hands(*waiting)
    for place, person in enumerate(waiting, 1):
        assert f"number {place} on the waiting list" in person.sees
    await server.tap_table(rex, "Join next")
    assert ("removed" in rex.told, rex.panels) == (True, [])


async def test_the_deal_goes_on_from_the_middle_of_its_trick_and_so_does_the_evening(world, server):
    ann, bob, cat, dan = people = server.at("deal", "Ann", "Bob", "Cat", "Dan")
    [wes] = server.at("deal", "Wes")
    await call_up_hands(*people, wes)
    assert "You'll pass" in cat.sees
    await world.wait(100)  # Within this table's turn clock, and past the usual one.
    await bob.command("hand")
    await world.finish(people)
    _, deal = deals_of(ann)
    causes = world.sql("SELECT DISTINCT cause FROM moves WHERE table_id = ? ORDER BY 1", deal)
    assert causes == [("ordered",), ("player",)]

    await dan.leave()
    await ann.tap("Play again")
    await world.wait(2)
    lobby = text(world.table(ann.channel))
    assert ("⏳ Wes" in lobby, "Waiting: Xia +1" in lobby) == (True, True)
    evening = await evening_at_the_end(world, server, "deal")
    assert [person.name for person in people if evening_line(person) not in evening] == []


async def test_the_match_is_finished_with_the_leaver_back_in_his_own_seat(world, server):
    fay, hal, gus = people = server.at("match", "Fay", "Hal", "Gus")
    await server.tap_table(hal, "Join next")
    await server.tap_table(fay, "Next deal")
    assert len(fay.hand) == 13, "Gus was ready already"
    await call_up_hands(*people)
    await world.finish(people)

    deals = deals_of(fay)
    assert [players(world, deal)[1] for deal in deals] == [hal.id, None, hal.id]
    totals = [sum(penalties(world, deal)[seat] for deal in deals) for seat in range(4)]
    assert Counter(map(str, totals)) <= numbers_in(text(world.table(fay.channel)))
    assert "Play again" in labels(gus.panel)
    assert await is_at_the_retired_level(fay)


async def test_someone_who_timed_out_in_the_match_is_removed_without_a_vote(world, server):
    [fay] = server.at("match", "Fay")
    await fay.command("remove", player="Gus")
    assert re.search("Fay.* removed .*Gus", text(world.public(fay.channel)[-1]))


async def test_the_lobby_deals_without_the_biggest_loser_who_gave_way(world, server):
    *earlier, lou = server.at("rotation", "Ivy", "Jon", "Kit", "Lou")
    lost = penalties(world, deals_of(earlier[0])[-1])
    loser = earlier[max(lost, key=lost.get)]
    people = [person for person in (*earlier, lou) if person is not loser]
    removable = await lou.actor.autocomplete(lou.channel, "bigtwo remove", "player", "")
    assert loser.name in [choice["name"] for choice in removable], "the table still knows who gave way"

    for person in people[:2]:
        await server.tap_table(person, "Join")
    await call_up_hands(*people)
    await world.finish(people)

    assert players(world, deals_of(lou)[0]) == [person.id for person in people]
    evening = await evening_at_the_end(world, server, "rotation")
    assert [person.name for person in (*people, loser) if evening_line(person) not in evening] == []


async def test_the_deal_that_went_private_is_finished_there_and_counts(world, server):
    [sam] = server.at("solo", "Sam")
    await sam.command("hand")
    await world.finish([sam])
    assert world.sql("SELECT max(deals) FROM standings WHERE user_id = ?", sam.id) == [(1,)]
    assert [m.id for m in world.public(sam.channel)] == [old["id"] for old in RECORDING["messages"]["solo"]]


async def test_a_lobby_at_the_retired_level_is_dealt_and_played(world, server):
    [tom] = server.at("solo", "Tom")
    await server.tap_table(tom, "Deal")
    await world.finish([tom])
    assert (len(deals_of(tom)), await is_at_the_retired_level(tom)) == (1, True)


async def test_a_practice_and_last_choices_at_the_retired_level_still_deal(world, server):
    tom = server.people["Tom"]
    await tom.command("practice")
    assert re.search(f"Practice · {RETIRED_LEVEL}", tom.sees)
    await world.wait(10)
    await follow_hints(world, tom)
    await tom.tap("New deal")
    assert re.search(f"Practice · {RETIRED_LEVEL}", tom.sees)

    await tom.command("start")
    assert await is_at_the_retired_level(tom)


async def test_the_lesson_goes_on_from_the_middle_of_its_part(world, server):
    [lea] = server.at("alone", "Lea")
    await lea.command("learn")
    assert (lea.hand, "**Pick a play**" in lea.sees) == (list(parse_cards("jc js kd kc ks")), True)
    for part in (5, 6, 7):
        assert f"{part}/7" in lea.sees
        await follow_hints(world, lea)
        await lea.tap("Next")
    assert "this server plays by them" in lea.told


async def test_the_practice_makes_a_third_win_in_a_row(world, server):
    [lea] = server.at("alone", "Lea")
    await lea.command("practice")
    await lea.tap(*lea.hand, "Play")
    assert "3 wins in a row" in lea.sees
    await lea.tap("Play Expert")
    assert "Practice · Expert" in lea.sees


async def test_the_daily_deal_has_the_stored_replies_along_the_experts_line(world, server):
    """They are not the ones that this expert would make."""
    lea, max_ = server.at("alone", "Lea", "Max")
    deal, line = RECORDING["daily"]["table"], [tuple(move) for move in RECORDING["daily"]["line"]]
    await lea.command("daily")
    for _ in line:
        made = world.sql("SELECT seat, move FROM moves WHERE table_id = ? ORDER BY number", deal)
        assert made == line[: len(made)]
        if made == line:
            break
        if "Your turn" in lea.sees:
            _, move = line[len(made)]
            await lea.tap(*(["Pass"] if move == "pass" else [*parse_cards(move), "Play"]))
        await world.wait(4)
    assert ("You matched the expert" in lea.told, "Place **1** of 2" in lea.told) == (True, True)

    await max_.command("daily")
    assert f"You **{signed(RECORDING['daily']['net_of_max'])}**" in max_.told
    assert "Play today's deal" not in labels(max_.private[-1])


async def test_a_tap_on_one_of_the_releases_panels_only_leads_to_the_present_one(world, server):
    [old] = [message for message in RECORDING["messages"]["deal"] if message["flags"] & 64]
    bob, moves = server.people["Bob"].at(server.channels["deal"]), world.moves()
    [panel] = [message for message in bob.private if message.id == old["id"]]
    await bob.tap("Play", on=panel, scrolling=True)
    assert (" ".join(map(str, bob.hand)), world.moves()) == (RECORDING["hands"]["Bob"], moves)
    assert "ShowHand:" in str(world.table(bob.channel).components)
