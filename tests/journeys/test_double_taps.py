"""No double tap does a second thing or leaves an error. Cards and page buttons count every tap."""

import pytest

from tests.journeys.test_bars import bar
from tests.night import table_of
from tests.world import labels, text

GAP = 0.3


async def twice(world, person, label, on=None):
    """The same button again, as if the first answer had yet to arrive."""
    tap = person.aim(label, on=on)
    for _ in range(2):
        tap()
        await world.wait(GAP)


async def test_a_second_tap_on_pass_queues_no_pass_but_a_later_one_does(world):
    ann, bob, *_ = await world.deal(4)
    await ann.tap("3♦", "Play")
    await bob.tap("Pass")
    await world.wait(GAP)
    await bob.tap("Queue pass")
    assert (table_of(world).queued_move(1), "❗" in bob.sees) == (None, False)
    await world.wait(1)
    await bob.tap("Queue pass")
    await world.wait(GAP)
    await bob.tap("Undo pass")
    assert table_of(world).queued_move(1)


async def test_play_twice_leaves_no_error_on_the_old_button_or_the_new(world):
    ann, _bob = await world.deal(2)
    await ann.tap("3♦")
    await twice(world, ann, "Play")
    assert (len(world.moves()), "❗" in ann.sees) == (1, False)
    await ann.tap("Play")
    assert "❗" not in ann.sees


@pytest.mark.parametrize("label", ["Deal", "Leave", "How to play", "Options"])
async def test_a_public_button_answers_once(world, label):
    ann, _bob = await world.lobby(2)
    before = len(world.calls)
    await twice(world, ann, label, on=world.table())
    answers = [call.body["type"] for call in world.calls[before:] if call.path.endswith("/callback")]
    assert answers == [4, 6], "a message, and then no change"


async def test_a_second_tap_does_not_undo_a_bar(world):
    admin, bob = world.person("Admin", manage_guild=True), world.person("Bob")
    await bar(admin, bob)
    await world.wait(GAP)
    await admin.tap("Undo this", on=admin.private[-1])
    assert len(world.sql("SELECT * FROM bars")) == 1


async def test_cards_and_pages_count_every_tap(world):
    [ann] = await world.deal(1)
    await twice(world, ann, "3♦")
    assert ann.selected == []
    page = (await ann.command("rules")).response
    await ann.tap("Next", "Next", on=page)
    assert " · 3/" in text(page)


async def test_a_tap_that_was_refused_can_be_tried_again_at_once(world):
    ann, bob = await world.lobby(2)
    await bob.tap("Deal", on=world.table(), scrolling=True)
    await ann.command("leave")
    await bob.tap("Deal", on=world.table(), scrolling=True)
    assert "Play" in labels(bob.panel)


async def test_a_second_tap_is_dropped_while_discord_has_yet_to_confirm_the_first_answer(world):
    ann, bob, *_ = await world.deal(4)
    await ann.tap("3♦", "Play")
    await world.wait(3)

    async def slow_once(call):
        if call.path.endswith("/callback"):
            world.after_call = None
            await world.sleep(0.5)

    world.after_call = slow_once
    bob.aim("Pass")()
    await world.wait(GAP)
    bob.aim("Queue pass")()
    await world.wait(2)
    assert not table_of(world).queued_move(1)


async def test_a_second_tap_is_dropped_on_a_neighbour_that_has_slid_under_the_finger(world):
    ann, *_ = await world.deal(4)
    await ann.tap("3♦", "Play")
    await world.wait(GAP)
    await ann.tap("Queue pass")
    assert not table_of(world).queued_move(0)


async def test_a_second_tap_on_a_public_button_does_nothing_on_the_panel_that_it_brings(world):
    await world.lobby(1)
    bob = world.person("Bob")
    await bob.tap("Join", on=world.table())
    await world.wait(GAP)
    await bob.tap("Leave")
    assert table_of(world).seat_of(bob.id) is not None
