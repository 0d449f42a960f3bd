"""A player's cards are on their screen when their turn starts. The world checks that in every journey too."""

from random import Random

import pytest

from bot.demo.script import taps_for_turn
from tests import phone
from tests.world import check_scores, labels, text


def in_sight(person):
    return phone.is_in_sight(person.world.simulator.messages(person.channel.id, person.id), person.panel)


async def chat(person, messages=1):
    for _ in range(messages):
        await person.actor.send(person.channel, "chat")


async def play_amid_chat(world, people, chance):
    """Everyone takes a few seconds over a turn, and can tap only what their phone shows."""
    while people[0].hand:
        await chat(chance.choice(people), chance.choice([0, 0, 1, 2, 5]))
        for person in people:
            if person.hand and taps_for_turn(person.panel.components):
                await world.wait(9)
                await person.take_turn()
                break
        await world.wait(1)
    await world.wait(2)


@pytest.mark.parametrize("people", [1, 4])
@pytest.mark.slow
async def test_a_deal_and_then_a_match_in_a_busy_chat(world, people):
    people, chance = await world.deal(people), Random(1)
    await play_amid_chat(world, people, chance)
    await people[0].set_options("Match of 3")
    for label in ("Play again", "Next deal", "Next deal"):
        world.seed += 1
        for person in people:
            await chat(person, 2)
            await world.wait(9)
            await person.tap(label)
        assert all(len(person.hand) == 13 and in_sight(person) for person in people)
        await play_amid_chat(world, people, chance)

    assert check_scores(world) == 4
    assert "timeout" not in {cause for _, _, cause in world.moves()}
    assert [len(person.private) for person in people] == [1] * len(people)
    assert world.pings_sent() == []


@pytest.mark.parametrize("command", ["rules", "settings", "help", "history", "stats", "leaderboard"])
async def test_a_page_opened_while_waiting_gives_way_to_the_cards(world, command):
    ann, bob = await world.deal(2)
    await bob.command(command)
    assert not in_sight(bob)
    await ann.tap("3♦", "Play")
    assert (in_sight(bob), len(bob.panels), "Your turn" in bob.sees) == (True, 1, True)


async def test_a_page_opened_on_ones_turn_stays_and_has_a_way_back(world):
    [ann] = await world.deal(1)
    await ann.tap("More", "Rules")
    await world.wait(30)
    rules = ann.private[-1]
    assert "The aim" in text(rules)
    await ann.tap("My hand", on=rules)
    assert ([message.id for message in ann.private], len(ann.hand)) == ([rules.id], 13)


async def test_typed_moves_leave_one_answer_above_the_cards(world):
    [ann] = await world.deal(1)
    for _ in range(3):
        await ann.command("play", cards=(await ann.suggestions(""))[0]["value"])
        while not await ann.suggestions("") or "Your turn" not in ann.sees:
            await world.wait(1)
        assert (in_sight(ann), len(ann.private) <= 2) == (True, True)


async def test_a_panel_is_never_moved_while_its_owner_is_tapping_it(world):
    ann, bob = await world.deal(2)
    await chat(ann)
    panel_id = bob.panel.id
    await bob.tap(bob.hand[0])
    await ann.tap("3♦", "Play")
    await world.wait(3)
    assert (bob.panel.id, "Your turn" in bob.sees) == (panel_id, True)
    await world.wait(1.5)
    assert (in_sight(bob), bob.selected) == (True, [str(bob.hand[0])])


async def test_a_tap_that_crosses_with_the_move_counts_and_leaves_one_panel(world):
    ann, bob = await world.deal(2)
    await chat(ann)
    late = bob.aim(bob.hand[0])
    await ann.tap("3♦", "Play")
    late()
    await world.wait(1)
    assert (len(bob.panels), in_sight(bob), bob.selected) == (1, True, [str(bob.hand[0])])


async def test_a_panel_follows_a_long_chat_down_a_few_times_and_no_more(world):
    [ann] = await world.deal(1)
    ids = set()
    for _ in range(20):
        await chat(ann, 3)
        await world.wait(10)
        ids.add(ann.panel.id)
    assert (len(ids), len(ann.panels)) == (3, 1)


async def test_with_no_live_token_one_ping_has_my_hand(world):
    ann, bob = await world.deal(2)
    await chat(ann, 3)
    await world.simulator.restart()
    await ann.command("play", cards="3d")
    await world.wait(1)
    [ping] = [message for message in world.public() if phone.is_notice(message)]
    assert (ping.content, labels(ping)) == (f"<@{bob.id}>, it's your turn.", ["My hand"])
    await bob.tap("My hand", on=ping)
    assert in_sight(bob)


async def test_a_buried_table_moves_down_as_a_turn_starts_with_the_panels_below_it(world):
    ann, bob = await world.deal(2)
    old = world.table().id
    await chat(bob, 8)
    await world.wait(10)
    assert world.table().id == old, "it would push the hand away"

    await ann.tap("3♦", "Play")
    await world.wait(1)

    assert world.public()[-1].id == world.table().id
    assert old not in [message.id for message in world.public()]
    assert (in_sight(ann), in_sight(bob)) == (True, True)


async def test_the_standing_check_can_fail(world):
    ann, bob = await world.deal(2)
    await bob.choose("Never", on=(await bob.command("settings")).response)
    await world.simulator.restart()  # So he has no token, and wants no ping.
    await ann.command("play", cards="3d")
    await world.wait(6)
    assert [name for name, _ in world.out_of_sight] == ["Bob"]
    world.out_of_sight.clear()


async def test_a_hand_comes_down_past_a_second_announcement(world):
    people = await world.deal(4, seed=7)
    while len(world.notices()) < 2:
        for person in people:
            await world.wait(4.5)
            await person.take_turn()
    await world.wait(5)
    [to_move] = [person for person in people if taps_for_turn(person.panel.components)]
    assert in_sight(to_move)
