"""Seeded walks through every feature, checking after each step what always holds."""

import pytest

from bot.tables.steps import timing
from tests import daily
from tests.collisions import CHANNELS
from tests.night import choose_role
from tests.tournament_walk import TournamentWalk
from tests.walk import Walk

MOST_STEPS = 400


async def go_on(walk, to_reach, fewest_steps):
    """Until it has taken the steps that it is there for, and then until every table has closed."""
    for steps in range(MOST_STEPS):
        await walk.step()
        await walk.check()
        if steps >= fewest_steps and to_reach <= walk.reached:
            break
    assert to_reach - walk.reached == set()
    await walk.check_that_all_ends()


@pytest.mark.parametrize(
    ("seed", "seated", "late", "options", "to_reach"),
    [
        (1, 1, 0, (), {"gone private", "players called"}),
        (2, 2, 0, (), {"idle host", "seated from the list", "clock capped"}),
        (3, 4, 3, (), {"second table"}),
        (4, 4, 2, ("biggest loser",), {"loser gave way", "removal"}),
        (5, 4, 2, ("Match of 5",), {"seat taken over", "barred while waiting"}),
        (6, 3, 0, ("Match of 3", "biggest loser"), {"vote"}),
        (16, 3, 0, ("1 hour",), {"seats held", "play queued", "idle host"}),
        (17, 4, 2, ("1 hour", "Match of 3"), {"play queued", "seated from the list"}),
    ],
)
async def test_a_walk(world, seed, seated, late, options, to_reach):
    world.seed, world.seed_step = seed, 1
    walk = Walk(world, seed, seated, late, options)
    await choose_role(walk.admin, world.guild.create_role("Players", mentionable=True))
    await walk.open_a_table()
    # By chance alone, these take hundreds of steps.
    if "idle host" in to_reach:
        await walk.time_passes(timing.patience(walk.table) + 1)
    if to_reach & {"players called", "second table"}:
        await walk.all_who_are_offered_it_tap()
        await walk.check()
    if "barred while waiting" in to_reach:
        await walk.bar_or_lift(odds_of_someone_waiting=1)
        await walk.check()
    if "gone private" in to_reach:
        await walk.move_on()
        await walk.time_passes(121)
        await walk.stranger_starts()
        await walk.check()
    if "vote" in to_reach:
        for _ in range(2):
            await walk.move_on()
        await walk.send(walk.people[0], "remove", player=walk.people[2].name)
        await walk.check()
    for _ in range(3 if "loser gave way" in to_reach else 0):
        await walk.move_on()
        await walk.check()
    await go_on(walk, to_reach | {"double tap"}, fewest_steps=30)


@pytest.mark.parametrize("seed", [7, 8, 9])
async def test_a_walk_of_three_people_with_every_table_open(world, seed):
    world.seed, world.seed_step = seed, 1
    walk = Walk(world, seed, 2, 0, (), people=3, away_from_the_table=0.7)
    await walk.open_a_table()
    for person in walk.people:
        await person.command("learn")
        await person.command("practice")
        await person.command("puzzle")
        await daily.begin(person)
    to_reach = {"Lesson", "Puzzle", "Practice", "Daily deal", CHANNELS, "twice", "asked first", "double tap"}
    await go_on(walk, to_reach, fewest_steps=80)


@pytest.mark.parametrize(
    ("seed", "deals", "to_reach"),
    [
        (11, "2 deals a round", {"came back", "paused", "entrant removed"}),
        (15, "1 deal a round", {"thread deleted", "entrant barred", "called off"}),
    ],
)
async def test_a_walk_through_tournaments(world, seed, deals, to_reach):
    world.seed, world.seed_step = seed, 1
    walk = TournamentWalk(world, seed, ("2 rounds", deals))
    await walk.open_a_table()
    for person in walk.people[:3]:
        await person.command("practice")
        await daily.begin(person)
    await walk.hold_one()
    await walk.sign_up_and_start()
    every_walk = {
        "two tables",
        "ping followed",
        "message read",
        "second round",
        "podium",
        "double tap at a tournament",
    }
    await go_on(walk, to_reach | every_walk, fewest_steps=30)
