"""A challenge can't be used to pester someone, or to litter a channel."""

import pytest

from tests.journeys.test_duel import challenge, finish
from tests.world import labels

TOO_SOON, REFUSED = "one challenge a minute", "turned challenges off"


@pytest.fixture
def pair(world):
    return world.person("Ann"), world.person("Bob")


async def test_challenging_and_leaving_again_and_again_pings_once_a_minute(world, pair):
    ann, bob = pair
    for _ in range(10):
        await ann.command("duel", opponent=bob.actor)
        await ann.leave()
        await world.wait(5)
    await ann.command("duel", opponent=world.person("Cat").actor)
    assert TOO_SOON in ann.told
    assert (world.pings_sent(), world.public()) == ([bob.id], [])
    await world.wait(11)
    await ann.command("duel", opponent=bob.actor)
    assert world.pings_sent() == [bob.id, bob.id]


async def test_the_cool_down_covers_every_channel_but_not_the_computer_or_other_people(world, pair):
    ann, bob = pair
    await ann.command("duel", opponent=bob.actor)
    ann = ann.at(world.guild.create_text_channel("second"))
    await ann.command("duel", opponent=bob.actor)
    assert TOO_SOON in ann.told
    await ann.command("duel")
    assert len(ann.hand) == 3
    await bob.at(world.guild.create_text_channel("third")).command("duel", opponent=ann.actor)
    assert world.pings_sent() == [bob.id, ann.id]


async def test_a_challenge_that_was_not_sent_does_not_count(world, pair):
    ann, bob = pair
    world.sql("CREATE TRIGGER refuse BEFORE INSERT ON tables BEGIN SELECT RAISE(ABORT, 'no'); END")
    await ann.command("duel", opponent=bob.actor)
    assert "couldn't be saved" in ann.told
    world.sql("DROP TRIGGER refuse")
    await bob.command("start")
    await ann.command("duel", opponent=bob.actor)
    assert "already has a table" in ann.told
    await bob.leave()
    await ann.command("duel", opponent=bob.actor)
    assert world.pings_sent() == [bob.id]


async def test_play_again_is_a_challenge_too(world):
    ann, bob = await challenge(world)
    await finish(world, ann, bob)
    await ann.tap("Play again")
    assert TOO_SOON in ann.sees
    await world.wait(60)
    await bob.choose("Refuse all", on=(await bob.command("settings")).response)
    await ann.tap("Play again")
    assert REFUSED in ann.sees
    assert world.pings_sent() == [bob.id]

    await bob.command("hand")
    await bob.tap("Play again")
    elsewhere = bob.at(world.guild.create_text_channel("elsewhere"))
    await elsewhere.command("duel", opponent=ann.actor)
    assert TOO_SOON in elsewhere.told
    await ann.tap("Accept")
    assert len(ann.hand) == 3


async def test_all_challenges_can_be_refused_from_one_and_allowed_again(world, pair):
    ann, bob = pair
    await ann.command("duel", opponent=bob.actor)
    await bob.tap("Refuse all challenges", on=world.table())
    assert "Nobody can challenge you" in bob.told
    await world.simulator.restart()
    await world.wait(61)
    await ann.command("duel", opponent=bob.actor)
    assert REFUSED in ann.told
    assert (world.endings(), world.public()) == ([("closed", "declined")], [])

    await bob.choose("Allow", on=(await bob.command("settings")).response)
    await ann.command("duel", opponent=bob.actor)
    assert world.pings_sent() == [bob.id, bob.id]


async def test_refusing_all_touches_only_ones_own_challenges(world, pair):
    ann, bob = pair
    await ann.command("duel", opponent=bob.actor)
    for person in (world.person("Eve"), ann):
        await person.tap("Refuse all challenges", on=world.table())
    assert "Accept" in labels(world.table())

    late = bob.aim("Refuse all challenges", on=world.table())
    await ann.leave()
    late()
    await world.wait(61)
    await ann.command("duel", opponent=bob.actor)
    assert REFUSED in ann.told


@pytest.mark.parametrize("how", ["leave", "end", "decline", "expire", "restart"])
async def test_a_challenge_that_comes_to_nothing_leaves_nothing(world, pair, how):
    ann, bob = pair
    await ann.command("duel", opponent=bob.actor)
    assert len(world.public()) == 2
    if how == "decline":
        await bob.tap("Decline", on=world.table())
    elif how == "expire":
        await world.wait(15 * 60)
    elif how == "restart":
        world.env.inject_error("DELETE", "/channels/*", status=503, times=2)
        await ann.leave()
        assert len(world.public()) == 2
        await world.simulator.restart()
    else:
        await ann.command(how)
    await world.wait(2)
    assert (world.public(), world.sql("SELECT * FROM postings")) == ([], [])
