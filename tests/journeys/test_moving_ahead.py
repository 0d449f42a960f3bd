"""Queueing a play, and catching up on what has been played."""

import pytest

from bot.demo.script import cards_in
from engine import Refusal
from tests.journeys.test_switches import set_switches
from tests.night import table_of
from tests.slow import HOUR, makes_move, pinged, slow_deal
from tests.world import labels, seed_where, text


def hand_of(world, seat):
    return table_of(world).position.hand(seat)


async def queue(world, person, card):
    await person.tap(card)
    await person.tap(f"Queue {card}")
    await world.wait(2)


async def test_a_queued_play_is_secret_survives_a_restart_and_is_made_with_no_ping(world):
    ann, bob, cat, _ = await slow_deal(world)
    await makes_move(world, ann)
    calls, card, seen = len(world.calls), hand_of(world, 2)[-1], bob.sees
    await queue(world, cat, card)
    assert f"Queued: {card}" in cat.sees
    assert (bob.sees, [c for c in world.calls[calls:] if c.path.startswith("/channels/")]) == (seen, [])
    await world.simulator.restart()
    await world.wait(HOUR)
    await makes_move(world, bob)
    assert world.moves()[2] == (2, card.code, "ordered")
    assert cat.id not in world.pings_sent()


async def test_it_works_at_a_quick_table_in_the_same_rows_and_can_be_taken_back(world):
    ann, bob, cat, _ = await world.deal()
    await makes_move(world, ann)
    rows = len(cat.panel.components)
    await queue(world, cat, hand_of(world, 2)[-1])
    assert len(cat.panel.components) == rows
    await cat.tap("Take back")
    await makes_move(world, bob)
    assert ("Your turn" in cat.sees, len(world.moves())) == (True, 2)


async def test_one_that_has_been_beaten_is_dropped_and_they_are_called_as_usual(world):
    world.seed = seed_where(lambda game: game.turn == 0 and game.dealt[2][0] < game.dealt[1][3])
    ann, bob, cat, _ = await slow_deal(world)
    await makes_move(world, ann)
    await queue(world, cat, hand_of(world, 2)[0])
    await world.wait(HOUR)
    await makes_move(world, bob, hand_of(world, 1)[3].code)
    assert (len(world.moves()), len(pinged(world, cat))) == (2, 1)
    await cat.command("hand")
    assert "Your queued play no longer fits" in cat.sees
    await cat.tap("Clear", cat.hand[-1])
    assert "no longer fits" not in cat.sees


async def test_one_that_was_for_the_last_round_never_leads_the_next(world):
    ann, *others = await world.deal()
    await makes_move(world, ann)
    await queue(world, ann, hand_of(world, 0)[-1])
    for person in others:
        await makes_move(world, person)
    assert (len(world.moves()), "Your turn" in ann.sees, "no longer fits" in ann.sees) == (4, True, True)


async def test_a_tap_that_crosses_with_the_turn_plays_at_once(world):
    ann, bob, cat, _ = await world.deal()
    await makes_move(world, ann)
    await cat.tap(card := hand_of(world, 2)[-1])
    late_tap = cat.aim("Queue")
    await makes_move(world, bob)
    late_tap()
    await world.wait(1)
    assert world.moves()[2][:2] == (2, card.code)


async def test_what_cannot_beat_the_play_is_refused_with_the_reason(world):
    ann, _, cat, _ = await world.deal()
    await makes_move(world, ann)
    await cat.tap(cat.hand[0], cat.hand[-1], "Queue")
    assert ("A pair is two cards of one rank" in cat.sees, "Take back" in labels(cat.panel)) == (True, False)


async def test_someone_who_is_locked_out_can_queue_nothing(world):
    ann, bob, _, _ = await world.lobby()
    await set_switches(ann, lock_out=True)
    await ann.tap("Deal")
    await makes_move(world, ann)
    await bob.tap("Pass")
    await bob.tap(card := hand_of(world, 1)[-1])
    assert not any("Queue" in label for label in labels(bob.panel))
    with pytest.raises(Refusal):
        table_of(world).position.check_ahead(1, card.code)


def caught_up(person):
    """The cards in the lines between the title and the opponents."""
    lines = text(person.panel).partition("Since your last turn")[2].splitlines()[1:]
    return cards_in(" ".join(line for line in lines if line.startswith("-#") and "\u00a0" in line[:6]))


async def test_a_slow_table_s_hand_shows_what_has_been_played_since_their_last_turn(world):
    ann, *others = await slow_deal(world)
    await makes_move(world, ann)
    assert "Since your last turn" not in ann.sees
    played = []
    for seat, person in enumerate(others, 1):
        played.append(table_of(world).position.view(seat).legal_plays[0].cards[0])
        await makes_move(world, person, played[-1].code)
    await ann.command("hand")
    assert caught_up(ann) == played
    await others[1].command("hand")
    assert caught_up(others[1]) == played[2:]


async def test_a_quick_table_s_hand_does_not(world):
    ann, bob = await world.deal(2)
    await makes_move(world, ann)
    assert "Since your last turn" not in bob.sees
