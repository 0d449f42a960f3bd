"""A club's whole evening, and the message that sums it up."""

import re

from tests.night import (
    deals_of,
    everyone_taps,
    join_next,
    lobby_with,
    seated,
    table_of,
)
from tests.world import check_scores, labels, text


def summaries(world):
    return [notice for notice in world.notices() if "The evening" in notice]


def net_from_results(world):
    """By name, worked out from the stored penalties alone."""
    return dict(
        world.sql(
            """
            SELECT coalesce(name, 'Computers'),
                sum(iif(won, (SELECT sum(penalty) FROM results WHERE table_id = own.table_id), -penalty))
            FROM results AS own LEFT JOIN people USING (user_id) GROUP BY 1
            """
        )
    )


def net_shown(summary):
    return {
        name: int(net.replace("−", "-")) for name, net in re.findall(r"(\w+) \*\*([+−]?\d+)\*\*", summary)
    }


async def test_a_club_night(world):
    # Ann sets up a match and wanders off, so Bob becomes host and deals.
    ann, bob, cat, dan = await lobby_with(world, 4, "Match of 3")
    await world.wait(121)
    await everyone_taps(world, "Deal", [bob])

    # Five friends come late. Dan runs out of time once, and Cat has to go.
    eve, fay, gus, hal, ivy = (world.person(name) for name in ("Eve", "Fay", "Gus", "Hal", "Ivy"))
    await join_next(world, eve, fay, gus, hal, ivy)
    while table_of(world).people_to_act != (3,):
        for person in (ann, bob, cat):
            await person.take_turn()
    await world.wait(61)
    await cat.leave()
    await bob.command("remove", player="Dan")
    assert "The host, Bob, can after it" in bob.told
    await world.skip_to_result([ann, bob, dan])

    # The staller goes, and the first two who waited take over the empty seats.
    await bob.command("remove", player="Dan")
    await bob.command("hand")
    await everyone_taps(world, "Next deal", [ann, bob])
    assert seated(world) == ["Ann", "Bob", "Fay", "Eve"]

    # The bot restarts. The rest still wait, and Dan is still out. They take a table of their own.
    await world.simulator.restart()
    await join_next(world, dan, gus)
    assert ("You were removed" in dan.told, "Waiting: Gus +2" in text(world.table())) == (True, True)
    await gus.tap("Open a second table")
    [thread] = world.channel.threads
    assert seated(world, thread) == ["Gus", "Hal", "Ivy"]
    for person in (hal, ivy):
        await person.at(thread).tap("Join", on=world.table(thread), scrolling=True)
    for person in (ann, bob, eve, fay):
        await person.command("hand")

    # Cat is back, and gets a seat when Ann goes home.
    await join_next(world, cat)
    await world.skip_to_result([ann, bob, eve, fay])
    await ann.leave()
    await everyone_taps(world, "Next deal", [bob, eve, fay])
    await world.skip_to_result([bob, cat, eve, fay])
    assert "the match" in text(world.table()).splitlines()[0]
    assert [deals_of(world, person) for person in (ann, bob, cat, dan, eve)] == [
        [1, 2],
        [1, 2, 3],
        [1, 3],
        [1],
        [2, 3],
    ]

    assert summaries(world) == []
    await bob.command("end")
    await world.wait(2)
    await world.simulator.restart()
    await world.wait(20 * 60)
    [summary] = summaries(world)
    assert (check_scores(world), "3 deals" in summary, net_shown(summary)) == (
        3,
        True,
        net_from_results(world),
    )
    assert [labels(message) for message in world.public() if labels(message)] == []
    assert world.sql("SELECT * FROM table_groups") == []


async def test_the_evening_runs_on_through_a_players_start_and_ends_with_a_strangers(world):
    ann, bob = people = await world.deal(2)
    await world.skip_to_result(people)
    await world.deal([bob, ann])
    await world.skip_to_result(people)
    assert summaries(world) == []

    await world.person("Eve").command("start")
    await world.wait(2)
    [summary] = summaries(world)
    assert (net_shown(summary), sum(net_shown(summary).values())) == (net_from_results(world), 0)
    assert len(net_shown(summary)) == 3
