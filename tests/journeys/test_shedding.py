"""What people see while the machine can't keep up, and afterwards."""

import logging

from bot.runtime.load import Shed
from tests.night import table_of
from tests.shedding import fall_behind, recover
from tests.world import text


async def load_of(world, change, *more):
    async def run():
        change(world.simulator.bot.core.load, *more)

    await world.simulator.bot_runs(run)


async def a_move(world, people):
    await people[table_of(world).seats_to_act[0]].take_turn()
    await world.wait(2)


async def test_what_matters_least_goes_first_and_all_of_it_comes_back(world, caplog):
    caplog.set_level(logging.INFO)
    ann, bob, cat, dan = people = await world.deal()
    admin = world.person("Admin", world.guild.create_text_channel("staff"), manage_guild=True)
    assert world.files(world.table())

    await load_of(world, fall_behind, Shed.PICTURES)
    await a_move(world, people)
    assert (world.files(world.table()), "**Bob** · 13 👈" in text(world.table())) == ({}, True)

    await load_of(world, fall_behind, Shed.TABLE_EDITS)
    table, waiting = text(world.table()), dan.sees
    await a_move(world, people)
    assert (text(world.table()), dan.sees != waiting) == (table, True)

    await load_of(world, fall_behind, Shed.OTHER_PANELS)
    waiting = ann.sees, bob.sees
    await a_move(world, people)
    assert ((ann.sees, bob.sees), "Your turn" in dan.sees, "Your turn" in cat.sees) == (waiting, True, False)
    await bob.tap(bob.hand[0])
    assert bob.sees != waiting[1], "a tap is always answered with the present"
    await admin.command("check", "bigtwo-admin")
    assert "aren't to move" in admin.told

    await load_of(world, recover)
    await world.wait(3)
    assert (
        "Dan to play" in ann.sees,
        "**Dan**" in text(world.table()),
        bool(world.files(world.table())),
    ) == (True,) * 3
    await admin.command("check", "bigtwo-admin")
    assert "can't keep up" not in admin.told
    said = [record.getMessage() for record in caplog.records if "The machine" in record.getMessage()]
    assert ("leaving out pictures" in said[0], "keeping up again" in said[-1]) == (True, True)


async def test_new_groups_are_asked_to_wait_while_every_game_under_way_goes_on(world):
    ann, bob = await world.lobby(2)
    eve = world.person("Eve", world.guild.create_text_channel("other"))
    await eve.command("practice")
    await load_of(world, fall_behind, Shed.NEW_GROUPS)

    for name, options in (("start", {}), ("start", {"thread": True}), ("duel", {}), ("learn", {})):
        await eve.command(name, **options)
        assert "too busy for a new game" in eve.told
    await eve.command("practice")
    assert eve.hand

    await ann.tap("Deal")
    await world.wait(2)
    assert ("👈" in text(world.table()), len(bob.hand)) == (True, 13)
    await world.skip_to_result([ann, bob])
    assert all("🏆" in shown for shown in (text(world.table()), ann.sees, bob.sees))
    for person in (ann, bob):
        await person.tap("Play again")
    await world.wait(2)
    assert len(ann.hand) == 13

    await load_of(world, recover)
    await eve.command("start")
    assert table_of(world, eve.channel)


async def test_a_hand_stops_claiming_a_turn_that_has_timed_out(world):
    ann, *_ = await world.deal()
    await load_of(world, fall_behind, Shed.OTHER_PANELS)
    await world.wait(70)
    assert (world.moves()[0][2], "Hurry" in ann.sees or "Your turn" in ann.sees) == ("timeout", False)


async def test_no_turn_is_charged_for_the_time_that_the_bot_was_behind(world):
    await world.deal()
    await world.wait(30)
    await load_of(world, lambda load: load.note_spell(20, lateness=20, cpu=1))
    await world.wait(45)
    assert world.moves() == []
    await world.wait(6)
    assert world.moves()[0][2] == "timeout"


async def stay_behind(world, seconds):
    for _ in range(seconds):
        await load_of(world, lambda load: load.note_spell(2, lateness=0.2, cpu=1))
        await world.wait(1)


async def test_a_match_deals_on_and_a_break_ends_while_the_bot_stays_behind(world):
    ann, bob = people = await world.lobby(2)
    await ann.set_options("Match to 100 points")
    await ann.tap("Deal")
    await world.skip_to_result(people)
    await ann.tap("Next deal")
    await world.wait(55)
    await stay_behind(world, 8)
    assert (len(ann.hand), len(bob.hand)) == (13, 13)

    await ann.tap("More", "Break")
    await world.wait(595)
    await stay_behind(world, 8)
    assert not table_of(world).paused


async def test_the_result_of_a_table_that_has_closed_gets_its_picture_back(world):
    people = await world.deal(2)
    await load_of(world, fall_behind, Shed.PICTURES)
    await world.skip_to_result(people)
    for person in people:
        await person.leave()
    await world.wait(2)
    assert (world.endings()[0][0], world.files(world.table())) == ("closed", {})
    await load_of(world, recover)
    await world.wait(3)
    assert world.files(world.table())
