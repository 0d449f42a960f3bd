"""No pass that leaves no choice costs a tap, and no pass gives away what is secret."""

from bot.demo.script import buttons_of, taps_for_turn
from engine import GameController
from engine.cards import ALL_CARDS
from tests.world import check_scores, labels, seed_where

TWO_OF_SPADES, TWO_OF_HEARTS = ALL_CARDS[-1], ALL_CARDS[-2]
GREEN = 3


def green(person):
    return [
        label for label, button in buttons_of(person.panel.components).items() if button["style"] == GREEN
    ]


async def after_the_second_highest_card(world, people=4):
    """Bob has played 2♥. Only Ann can beat it, and only she knows."""

    def suits(game):
        return game.turn == 0 and TWO_OF_HEARTS in game.dealt[1] and TWO_OF_SPADES in game.dealt[0]

    ann, bob, *_ = people = await world.deal(people, seed=seed_where(suits))
    await ann.tap("3♦", "Play")
    await bob.tap("2♥", "Play")
    return people


async def test_the_lead_comes_straight_back_after_the_highest_card(world):
    seed = seed_where(lambda game: game.turn == 0 and TWO_OF_SPADES in game.dealt[1])
    ann, bob = await world.deal(2, seed=seed)
    await ann.tap("3♦", "Play")
    await bob.tap("2♠", "Play")
    assert world.moves()[2:] == [(2, "pass", "computer"), (3, "pass", "computer"), (0, "pass", "ordered")]
    assert ("Your turn" in bob.sees, "Bob · 12 cards · 2♠" in ann.sees) == (True, True)


async def test_under_bombs_nobody_is_passed_for_while_one_could_be_held(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    world.seed = seed_where(lambda game: ALL_CARDS[1] in game.dealt[0] and TWO_OF_SPADES in game.dealt[1])
    await ann.command("start", rules="taiwan")
    await bob.tap("Join", on=world.table())
    await ann.tap("Deal", "3♣", "Play")
    await bob.tap("2♠", "Play")
    assert len(world.moves()) == 2


async def test_when_only_the_player_knows_pass_is_green_and_auto_pass_is_offered_once(world):
    ann, _, cat, dan = await after_the_second_highest_card(world)
    await world.wait(10)
    assert (len(world.moves()), green(cat), "Auto-pass" in labels(cat.panel)) == (2, ["Pass"], True)
    assert (green(dan), labels(dan.panel)[13:15]) == ([], ["Play", "Queue pass"])
    await cat.tap("Pass")
    await dan.tap("Auto-pass")
    assert (len(world.moves()), green(ann)) == (4, ["Play"])

    await world.simulator.restart()
    await world.person("Mod", manage_messages=True).command("end")
    await after_the_second_highest_card(world, [ann, _, cat, dan])
    assert (green(cat), "Auto-pass" in labels(cat.panel)) == (["Pass"], False)
    await cat.tap("Pass")
    await world.wait(1.4)
    assert ("Passing for you" in dan.sees, world.moves()[-1]) == (True, (2, "pass", "player"))
    await world.wait(2.7)
    assert world.moves()[-1] == (3, "pass", "ordered")


async def test_alone_with_computers_it_is_on_until_turned_off(world):
    async def forced_taps():
        taps = 0
        while ann.hand:
            taps += taps_for_turn(ann.panel.components) == ["Pass"]
            await ann.take_turn()
            await world.wait(1)
        return taps

    [ann] = await world.deal(1)
    assert await forced_taps() == 0
    await ann.choose("Off", on=(await ann.command("settings")).response)
    await ann.tap("My hand", on=ann.private[-1])
    await ann.tap("Play again")
    await world.wait(1)
    assert await forced_taps() > 0


async def test_in_ten_deals_of_four_who_accept_it_no_forced_pass_costs_a_tap(world):
    people, accepted, seeds = await world.deal(4), [], []
    for deal in range(10):
        seeds.append(world.sql("SELECT seed FROM deals ORDER BY table_id")[-1][0])
        while people[0].hand:
            for person in people:
                if "Auto-pass" in labels(person.panel):
                    accepted.append(person.name)
                    await person.tap("Auto-pass")
                elif "Your turn" in person.sees:
                    await person.command("play", cards=(await person.suggestions(""))[0]["value"])
            await world.wait(4)
        world.seed += 1
        for person in people if deal < 9 else ():
            await person.tap("Play again")

    assert (check_scores(world), sorted(accepted)) == (10, ["Ann", "Bob", "Cat", "Dan"])
    moves, by_hand, for_them = iter(world.moves()), 0, 0
    for seed in seeds:
        game = GameController.deal(seed=seed)
        while not game.finished:
            seat, move, cause = next(moves)
            legal = game.view(seat).legal_plays
            by_hand += not legal and cause == "player"
            for_them += not legal and cause == "ordered"
            assert cause == "player" or not legal, "nobody who could play is passed for"
            game.apply(seat, next((p for p in legal if " ".join(c.code for c in p.cards) == move), None))
    assert (by_hand, for_them > 100) == (len(accepted), True)
