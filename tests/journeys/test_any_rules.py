"""Seeded walks through a match under random switches, with timeouts, leaving and restarts on the way."""

from random import Random

import pytest

from engine.bigtwo.rules import SWITCHES
from tests.journeys.test_guides import pick
from tests.journeys.test_strikes import rebuilt, totals
from tests.journeys.test_switches import check_any_scores, set_switches
from tests.stored import unfinished
from tests.world import labels


async def go_on(person):
    await person.command("hand")
    offered = labels(person.private[-1])
    if "Next deal" in offered:
        await person.tap("Next deal")
    elif "Pass" in offered:
        await person.choose(person.options()[-1])
        await person.tap("Play" if person.selected else "Pass")


@pytest.mark.parametrize(("seed", "seats"), list(enumerate([4, 4, 3, 3, 2])))
@pytest.mark.slow
async def test_two_deals_are_scored_by_their_rules(world, seed, seats):
    chance, admin = Random(seed), world.person("Eve", manage_guild=True)
    world.seed, world.seed_step = seed, 1
    switches = {switch: chance.choice(positions) for switch, positions in SWITCHES.items()}
    if seed % 2 == 0:
        switches["scoring"] = "places"
    ann, bob = people = await world.lobby(2)
    await ann.set_options("Match of 3", f"{seats} seats")
    await set_switches(ann, **switches)
    await ann.tap("Deal")

    for _ in range(300):
        [table] = world.simulator.bot.tables
        assert (await unfinished(world.simulator.database))[-1] == table
        if table.scored and table.earlier:
            break
        match chance.randrange(16):
            case 0:
                await world.simulator.restart()
            case 1 if table.people_to_act and table.timed and not table.seats[0].timeouts:
                await world.wait(61)
            case 2 if table.seats_to_act:
                await bob.leave()
            case 3:
                await admin.command("settings", "bigtwo-admin")
                await pick(admin, "rule_scoring", chance.choice([switches["scoring"], "flat"]))
            case 4 | 5:
                await go_on(chance.choice(people))
            case _:
                for person in people:
                    if table.scored or table.seat_of(person.id) in table.people_to_act:
                        await go_on(person)
        await world.wait(2)

    assert world.sql("SELECT count(*) FROM deals WHERE number") == [(2,)]
    check_any_scores(world)
    assert totals(world) == rebuilt(world)
