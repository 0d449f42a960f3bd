"""The expert at the table: as an opponent, with hints, and in reviews."""

import re

import pytest

from bot.demo.script import cards_in
from bot.features.review.feature import Reviews
from engine import GameController, strategy
from engine.bigtwo.listing import plays_in
from engine.cards import mask_of
from engine.computers.planning import Planner
from tests.world import check_scores, labels, text


async def follow_hints(world, person):
    while person.hand:
        if "Your turn" in person.sees:
            await person.tap("Hint")
            await person.tap("Play" if person.selected else "Pass")
        await world.wait(1)
    await world.wait(2)


async def test_a_hint_selects_the_experts_move_and_splits_the_hand_around_it(world):
    [ann] = await world.deal(1)
    view = GameController.deal(seed=world.seed).view(0)
    await ann.tap(ann.hand[-1])

    await ann.tap("Hint")

    move = strategy("expert").choose(view)
    assert ann.selected == list(map(str, move.cards))
    fewest, split = re.search(r"Your hand in (\d+) plays:(.*)\n-# 💡", ann.sees, re.DOTALL).groups()
    assert int(fewest) >= Planner(plays_in(view.hand, view.rules)).plan(mask_of(view.hand)).cost
    assert len(re.split("\n|·", split.strip())) == int(fewest)
    assert sorted(cards_in(split)) == list(view.hand)

    await ann.tap("Play")
    assert "Your hand in" not in ann.sees
    await ann.tap("Hint")  # Out of turn there is no move to suggest.
    assert ("Your hand in" in ann.sees, "The expert would" in ann.sees, ann.selected) == (True, False, [])


async def test_following_hints_at_a_table_of_experts_is_recorded_and_reviewed_as_faultless(world):
    [ann] = await world.lobby(1)
    await ann.set_options("Expert")
    await ann.tap("Deal")
    await follow_hints(world, ann)

    experts = GameController.deal(seed=world.seed)
    experts.play([strategy("expert")] * 4)
    world.replay(played := GameController.deal(seed=world.seed))
    assert played.history == experts.history
    assert (check_scores(world), (0, "pass", "player") in world.moves()) == (1, True)
    assert world.sql("SELECT hinted FROM seats") == [(1,), (0,), (0,), (0,)]
    assert (text(world.table()).count("💡"), (await ann.details()).count("used a hint")) == (1, 1)
    await ann.command("hand")
    await ann.tap("Review")
    assert "No clear mistake" in ann.told

    await ann.command("hand")
    await ann.tap("Play again")
    assert world.sql("SELECT sum(hinted) FROM seats") == [(1,)]


@pytest.mark.parametrize("allowed", [False, True])
async def test_with_other_people_the_host_decides(world, allowed):
    ann, bob = await world.lobby(2)
    if allowed:
        await ann.set_options("Hints: allowed")
    await world.wait(2)
    await bob.tap("Options", on=world.table())
    assert ("Hints: allowed" in bob.told) == allowed
    await ann.tap("Deal")
    await ann.leave()  # That doesn't make Bob alone.
    await world.simulator.restart()
    await bob.command("hand")
    assert ("Hint" in labels(bob.panel)) == allowed

    world.simulator.aim_click(bob.actor, bob.panel, f"AskHint:{bob.table_id}")()
    await world.wait(0)
    assert ("Hints are off" in bob.sees) != allowed
    assert world.sql("SELECT sum(hinted) FROM seats") == [(allowed,)]


async def test_a_review_is_for_the_deals_players(world):
    [ann] = await world.deal(1)
    await ann.leave()
    await world.wait(2)
    watcher = world.person("Eve")
    await watcher.tap("Review", on=world.table())
    assert "for this deal's players" in watcher.told


async def test_a_stand_ins_moves_are_not_reviewed(world):
    [ann] = await world.deal(1)
    await ann.leave()
    await world.wait(2)
    await ann.tap("Review", on=world.table())
    assert "nothing to review" in ann.told


async def test_a_second_request_while_one_waits_is_turned_away(world):
    [ann] = await world.deal(1)
    await ann.tap("Hint", "Play")
    await ann.leave()
    await world.wait(2)
    [reviews] = [service for service in world.simulator.bot._services if isinstance(service, Reviews)]
    with reviews.jobs.take_place(ann.id):  # As their first request does, for as long as it takes.
        await ann.tap("Review", on=world.table())
    await world.wait(2)
    await ann.tap("Review", on=world.table(), scrolling=True)
    await world.wait(1)
    told = "\n".join(map(text, ann.private))
    assert (told.count("Your review"), told.count("still working")) == (1, 1)
