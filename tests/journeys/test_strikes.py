"""Striking a deal from the standings, and restoring it."""

import asyncio
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.features.standings import recount
from bot.features.standings.board_store import present_season
from bot.features.standings.recount import Superseded, next_recount
from bot.features.standings.season_store import end_season
from bot.features.standings.store import set_struck
from bot.features.standings.totals import TOTALS, rebuild
from bot.runtime.clock import MINUTE
from bot.storage.erasing import forget_person
from bot.storage.rulings import Decided
from tests.archive import record
from tests.standings import board_for, names
from tests.stored import STORES
from tests.world import labels, text

# Even while a recount is due, which the bot itself would wait for.
NEW_SEASON = "INSERT INTO seasons (guild_id, number, ended_at) VALUES (?, 2, 0)"


def totals_in(connection):
    return {table: set(connection.execute(f"SELECT * FROM {table}")) for table in TOTALS} | {
        "results": connection.execute(
            "SELECT table_id, seat, total, rating, rating_change, par FROM results"
        ).fetchall()
    }


def totals(world):
    with closing(sqlite3.connect(world.path)) as connection:
        return totals_in(connection)


def rebuilt(world):
    """Of a copy."""
    with closing(sqlite3.connect(world.path)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        rebuild(copy)
        return totals_in(copy)


async def recount_due(database):
    return await database.snapshot(lambda connection: next_recount(connection, set()))


async def strike(admin, number, label="Strike it"):
    question = (await admin.command("strike", "bigtwo-admin", deal=number)).response
    await admin.tap(label, on=question)
    return question


async def play_at_random(world, people, chance, deals):
    for _ in range(deals):
        seated = chance.sample(people, chance.randint(1, 4))
        penalties = chance.sample([0, *chance.choices([1, 2, 39], k=3)], 4)[: len(seated)]
        await record(world, seated, penalties, level=chance.choice(["easy", "normal"]))


async def new_season(world):
    database = world.simulator.database
    await end_season(database, world.guild.id, await present_season(database, world.guild.id), 0)


@pytest.fixture
def admin(world):
    return world.person("Eve", manage_guild=True)


@pytest.fixture
async def club(world):
    """Two seasons, with too many deals to go through in one transaction."""
    people, chance = [world.person(f"P{n}") for n in range(6)], Random(1)
    await record(world, [world.person("Once"), people[0]], [0, 39])
    await play_at_random(world, people, chance, 15)
    await new_season(world)
    await play_at_random(world, people, chance, 15)
    return people


async def test_a_strike_asks_first_shows_in_history_and_can_be_undone(world, admin):
    ann, bob = world.person("Ann"), world.person("Bob")
    await record(world, [ann, bob], [39, 0], [0, 2])
    before = totals(world)

    question = (await admin.command("strike", "bigtwo-admin", deal=1)).response
    assert ("**Deal 1** · Bob wins" in text(question), "Ann, Bob" in text(question)) == (True, True)
    await admin.tap("Cancel", on=question)
    assert (totals(world), "Strikes and bars" in labels((await bob.command("history")).response)) == (
        before,
        False,
    )
    answer = await strike(admin, 1)

    assert before != totals(world) == rebuilt(world)
    assert "total 0 · 1 deal" in text(await board_for(ann))
    world.set_bot_permissions(attach_files=False)
    stats = (await ann.command("stats")).response
    assert "Latest 1 deal: 0.0" in text(stats)
    await ann.tap("More", on=stats)
    assert "Caught with a full hand 0 times" in text(stats)
    history = (await bob.command("history")).response
    assert [line.endswith("struck") for line in text(history).splitlines()[2::2]] == [False, True]
    await bob.choose("Deal 1", on=history)
    assert "struck" in text(history)
    exported = json.loads(world.files((await admin.command("export", "bigtwo-admin")).response)["deals.json"])
    assert [deal["struck"] for deal in exported] == [True, False]

    await admin.tap("Undo this", on=answer, scrolling=True)

    assert totals(world) == before
    history = (await bob.command("history")).response
    await bob.tap("Strikes and bars", on=history)
    assert text(history).splitlines()[1::2] == ["**Deal 1** was restored", "**Deal 1** was struck"]
    assert text(history).count(f"by <@{admin.id}>") == 2
    assert world.pings_sent() == []


async def test_an_early_deal_among_many_and_the_command_again_restores_it(world, admin, club):
    before = totals(world)

    await strike(admin, 1)
    assert before != totals(world) == rebuilt(world)
    assert len(totals(world)["careers"]) == len(before["careers"]) - 1

    await strike(admin, 1, "Restore it")
    assert (totals(world), world.sql("SELECT * FROM recounts")) == (before, [])


async def test_a_second_tap_strikes_nothing_twice(world, admin):
    await record(world, [admin], [5], [7])
    question = (await admin.command("strike", "bigtwo-admin", deal=2)).response
    for tap in [admin.aim("Strike it", on=question) for _ in range(2)]:
        tap()
    await world.wait(1)
    assert (totals(world), world.sql("SELECT count(*) FROM rulings")) == (rebuilt(world), [(1,)])


async def test_a_duel_can_be_struck(world, admin):
    await admin.command("duel")
    await admin.leave()
    await world.wait(2)
    await strike(admin, 1)
    board = await board_for(admin)
    await admin.tap("Duel", on=board)
    assert (names(board), totals(world)) == ([], rebuilt(world))


async def test_a_result_that_is_still_showing_loses_its_rating(world, admin):
    people = await world.deal(2)
    await world.skip_to_result(people)
    assert "Rating" in await people[0].details()
    await strike(admin, 1)
    assert "Rating" not in await people[0].details()


async def test_only_an_admin_strikes_and_only_this_servers_finished_deals(world, admin):
    [ann] = await world.deal(1)
    elsewhere = world.person("Bob", world.env.create_guild().create_text_channel("cards"))
    await record(world, [elsewhere], [3])
    await admin.command("strike", "bigtwo-admin", deal=1)
    assert "No finished deal here has the number 1" in admin.told

    for (table_id,) in world.sql("SELECT table_id FROM deals"):
        for person, refusal in ((admin, "no record of that deal"), (ann, "Manage Server")):
            world.simulator.aim_click(person.actor, world.table(), f"Rule:strike:{table_id}")()
            await world.wait(0)
            assert refusal in person.told
    assert world.sql("SELECT sum(struck) FROM deals") == [(0,)]


async def test_a_recount_that_was_cut_short_is_done_at_the_next_start(world, admin, club):
    database = world.simulator.database
    await set_struck(database, Decided(world.guild.id, admin.id, 0), 1, struck=True)
    half_done = (await recount_due(database)).further(world.path)
    del half_done.writes[::2]
    await half_done.write(database)
    assert totals(world) != rebuilt(world)

    await world.simulator.restart()
    await world.wait(1)

    assert (totals(world), world.sql("SELECT * FROM recounts")) == (rebuilt(world), [])


async def test_a_recount_that_cannot_be_saved_is_tried_again(world, admin, club):
    world.sql("CREATE TRIGGER full BEFORE INSERT ON careers BEGIN SELECT raise(ABORT, 'disk full'); END")
    await strike(admin, 1)
    world.sql("DROP TRIGGER full")
    assert totals(world) != rebuilt(world)
    await world.wait(5 * MINUTE)
    assert totals(world) == rebuilt(world)


@pytest.mark.parametrize("seed", range(6))
async def test_anything_may_happen_between_the_steps_of_a_recount(world, admin, club, monkeypatch, seed):
    monkeypatch.setattr(recount, "_DEALS_A_JOB", 12)
    monkeypatch.setattr(recount, "_WRITES_AT_A_TIME", 10)
    database, chance, decided = world.simulator.database, Random(seed), Decided(world.guild.id, admin.id, 0)
    await set_struck(database, decided, 1, struck=True)

    async def forget():
        await forget_person(database, club.pop().id, -len(club), STORES)

    events = [
        *[lambda: play_at_random(world, club, chance, chance.randint(1, 8))] * 8,
        lambda: set_struck(database, decided, chance.randint(2, 30), struck=True),
        lambda: set_struck(database, decided, 1, struck=False),
        lambda: database.write(NEW_SEASON, [world.guild.id]),
        forget,
    ]
    chance.shuffle(events)

    async def alongside(step):
        """The event's transactions take turns with the step's."""
        return (await asyncio.gather(step, *[events.pop()()] if events else [], return_exceptions=True))[0]

    while under_way := await recount_due(database):
        while await alongside(under_way.finish(database)) is False:
            if isinstance(await alongside(under_way.further(world.path).write(database)), Superseded):
                break

    assert totals(world) == rebuilt(world)
