import pytest

from engine import Rank
from tests.world import labels, seed_where, text


def of_rank(hand, rank):
    return [card for card in hand if card.rank == rank]


async def test_refusals_say_why_and_keep_the_selection(world):
    def suits_the_test(game):
        pairs = zip(game.dealt, (Rank.THREE, Rank.NINE, Rank.SEVEN), strict=False)
        return game.turn == 0 and all(len(of_rank(hand, rank)) == 2 for hand, rank in pairs)

    ann, bob, cat, _ = await world.deal(4, seed=seed_where(suits_the_test))
    await ann.tap("Play")
    assert "Pick some cards first" in ann.sees
    await ann.tap("Pass")
    assert "You start this round, so you can't pass" in ann.sees
    highest = ann.hand[-1]
    await ann.tap(highest, "Play")
    assert "Your first play must include 3♦" in ann.sees
    await ann.tap("3♦", "Play")
    assert "A pair is two cards of one rank" in ann.sees
    assert ann.selected == ["3♦", str(highest)]
    await ann.tap("Clear", *of_rank(ann.hand, Rank.THREE), "Play 3♦")

    await bob.tap(*of_rank(bob.hand, Rank.NINE), "Play 9")
    assert "Your turn" in cat.sees
    low, high = of_rank(cat.hand, Rank.SEVEN)
    await cat.tap(low, "Play")
    assert "It takes 2 cards to beat it" in cat.sees
    await cat.tap(high, "Play")
    assert "A pair of 7s doesn't beat a pair of 9s" in cat.sees
    assert cat.selected == [str(low), str(high)]
    assert len(world.moves()) == 2


async def test_cards_are_picked_while_waiting_but_not_played(world):
    ann, bob, cat, _ = await world.deal(4)
    card = cat.hand[-1]
    await cat.tap("Play")
    assert "❗" in cat.sees
    await cat.tap(card)
    assert f"Queue {card}" in labels(cat.panel)
    await cat.command("play", cards=card.code)
    assert "It isn't your turn yet" in cat.told
    assert world.moves() == []

    await ann.tap("3♦", "Play")
    await bob.tap("Pass")
    assert "## To beat: 3♦" in cat.sees
    assert "Bob · 13 cards · passed" in cat.sees
    assert cat.selected == [str(card)]
    assert "❗" not in cat.sees


async def test_the_table_shows_the_state_of_play(world):
    ann, bob, *_ = await world.deal(4)
    await ann.tap("3♦", "Play")
    await bob.tap("Pass")
    await world.wait(1)
    shown = text(world.table())
    assert "To beat: **3♦**" in shown
    assert "Ann · 12 · played\n🔵 Bob · 13 · passed\n⚪ **Cat** · 13 👈\n🔴 Dan" in shown


async def test_a_spectator_gets_private_answers(world):
    eve = world.person("Eve")
    for command in ("hand", "leave", "end"):
        await eve.command(command)
        assert "There's no table here" in eve.told
    people = await world.lobby(1)
    late_join = eve.aim("Join", on=world.table())
    await people[0].tap("Deal")
    await world.wait(1)

    await eve.tap("My hand", on=world.table())
    assert "You aren't seated" in eve.told
    late_join()
    await world.env.settle()
    assert "number 1 on the waiting list" in eve.told
    assert eve.hand == []


async def test_two_quick_taps_select_both_cards(world):
    ann, *_ = await world.deal(4)
    cards = ann.hand[:2]
    for fire in [ann.aim(card) for card in cards]:
        fire()
    await world.env.settle()
    assert ann.selected == [str(card) for card in cards]


async def test_answers_that_land_out_of_order_are_put_right(world):
    ann, *_ = await world.deal(4)
    first, second = (ann.aim(card) for card in ann.hand[:2])

    async def delay_once(_call):
        world.before_call = None
        await world.sleep(0.5)

    world.before_call = delay_once
    first()
    await world.env.settle()
    second()
    await world.wait(1)
    assert len(ann.selected) == 2


async def test_play_clicked_twice_at_once_makes_one_move(world):
    [ann] = await world.deal(1)
    await ann.tap("3♦")
    for fire in [ann.aim("Play"), ann.aim("Play")]:
        fire()
    await world.env.settle()
    assert world.moves() == [(0, "3d", "player")]
    assert len(ann.hand) == 12


async def test_a_click_from_an_earlier_turn_makes_no_move(world):
    ann, bob, cat, dan = await world.deal(4)
    stale_pass, played_card = ann.aim("Pass"), ann.aim("3♦")
    await ann.tap("3♦", "Play")
    await bob.tap(bob.hand[0], "Play")
    await cat.tap("Pass")
    await dan.tap("Pass")

    stale_pass()
    await world.env.settle()
    assert "earlier turn" in ann.sees
    assert "Your turn" in ann.sees
    played_card()
    await world.env.settle()
    assert "You don't hold 3♦" in ann.sees
    assert len(world.moves()) == 4


async def test_play_plays_the_cards_that_it_showed(world):
    ann, *_ = await world.deal(4)
    await ann.tap("3♦")
    play = ann.aim("Play 3♦")
    await ann.tap(ann.hand[-1])
    play()
    await world.env.settle()
    assert world.moves() == [(0, "3d", "player")]


async def test_buttons_from_an_earlier_deal_show_the_present_one(world):
    [ann] = await world.deal(1)
    old_card, old_pass = ann.aim(ann.hand[0]), ann.aim("Pass")
    await world.finish([ann])
    old_pass()
    await world.env.settle()
    assert "No deal is under way" in ann.sees
    await ann.tap("Play again")
    old_card()
    await world.env.settle()
    assert "earlier table" in ann.sees
    assert (len(ann.hand), ann.selected) == (13, [])


async def test_a_dismissed_hand_comes_back_with_its_selection(world):
    ann, bob, *_ = await world.deal(4)
    await bob.tap(bob.hand[0])
    selected = bob.selected
    world.env.backend.delete_message(world.channel.id, bob.panel.id)
    await ann.tap("3♦", "Play")

    await bob.tap("My hand", on=world.table())
    assert bob.selected == selected
    await bob.command("hand")
    assert len(bob.panels) == 1
    assert "Your turn" in bob.sees


async def test_more_holds_the_rarer_things(world):
    ann, *_ = await world.deal(4)
    await ann.tap("More")
    assert ann.hand == []
    await ann.tap("Rules")
    assert "The aim" in ann.told
    await ann.command("hand")
    assert len(ann.hand) == 13


@pytest.mark.parametrize(
    ("command", "phrase"), [("rules", "Be the first to play all"), ("help", "/bigtwo start")]
)
async def test_guides_are_private(world, command, phrase):
    ann = world.person("Ann")
    await ann.command(command)
    assert phrase in ann.told
    assert world.public() == []


@pytest.mark.parametrize(
    "custom_id", ["", "shuffle:1:0:", "ToggleCard:one:3d", "ToggleCard:1", "TableButton:1"]
)
async def test_an_unknown_button_leads_to_the_present_panel_if_there_is_one(world, custom_id):
    [ann], bob = await world.lobby(1), world.person("Bob")
    answers = [world.simulator.aim_click(person.actor, world.table(), custom_id)() for person in (ann, bob)]
    await world.env.settle()
    assert ("Deal" in labels(answers[0].response), len(ann.panels)) == (True, 1)
    assert "another version" in text(answers[1].response)
    assert labels(world.table()) == ["Join", "Deal", "Leave", "Options", "How to play"]


async def test_my_hand_tapped_twice_leaves_one_panel(world):
    _, bob, *_ = await world.deal(4)
    for fire in [bob.aim("My hand", on=world.table()) for _ in range(2)]:
        fire()
    await world.env.settle()
    assert len(bob.panels) == 1


async def test_a_tap_on_a_panel_whose_posting_is_not_yet_confirmed_keeps_it(world):
    async def confirm_slowly(call):
        if call.method == "PATCH" and call.path.startswith("/webhooks/"):
            await world.sleep(1)

    world.after_call = confirm_slowly
    [ann] = await world.lobby(1)
    await ann.tap("Deal")
    await world.wait(2)
    assert len(ann.hand) == 13
