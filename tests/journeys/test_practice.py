"""`/bigtwo practice`."""

from bot.demo.script import cards_in
from bot.tables.games.bigtwo import decode_rules, encode_move
from engine import GameController, strategy
from tests.journeys.test_advice import follow_hints
from tests.reviews import page_id
from tests.world import labels, seed_where


def open_table(world):
    [table] = [table for table in world.simulator.bot.tables if table.mode.is_personal]
    return table


async def test_it_deals_at_the_last_choices_and_its_own_leave_hosted_tables_alone(world):
    [ann] = await world.lobby(1)
    await ann.set_options("Easy", "3 seats", "Taiwan")
    await ann.leave()
    await ann.command("practice")
    assert ("Practice · Easy · Taiwan" in ann.sees, open_table(world).size) == (True, 3)

    await ann.tap("More", "Options")
    for choice in ("2 seats", "Expert", "this server's"):
        await ann.choose(choice)
    await ann.tap("Back")
    assert "Practice · Easy · Taiwan" in ann.sees
    await ann.tap("More", "New deal")
    assert ("Practice · Expert · Classic" in ann.sees, open_table(world).size) == (True, 2)

    await ann.command("start")
    hosted = world.simulator.bot.tables.in_channel(world.channel.id)
    assert (hosted.size, decode_rules(hosted.rules).name) == (3, "taiwan")
    await ann.set_options("Beginner")
    for _ in range(2):
        await ann.leave()
        await world.wait(11)
    await ann.command("practice")
    assert ("Practice · Beginner · Classic" in ann.sees, open_table(world).size) == (True, 2)


async def test_undo_goes_back_to_each_real_choice_and_try_again_to_the_start(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await ann.tap("Undo")
    assert "no choice to undo" in ann.sees
    choices, forced = [], 0
    while ann.hand:
        table = open_table(world)
        if table.people_to_act and table.position.can_only_pass(0):
            forced += 1
            await ann.tap("Pass")
        elif table.people_to_act:
            view = table.position.view(0)
            choices += [table.deal.moves] if len(view.legal_plays) + view.may_pass > 1 else []
            await ann.take_turn()
        await world.wait(1)
    assert (forced > 0, len(choices) > 2, "🏆 Computer" in ann.sees) == (True, True, True)
    left = {card for seat in range(4) for card in open_table(world).position.hand(seat)}
    assert set(cards_in(ann.sees)) == left

    for moves in choices[:0:-1]:
        await ann.tap("Undo")
        await world.wait(5)
        assert (open_table(world).deal.moves, "Your turn" in ann.sees) == (moves, True)
    await world.simulator.restart()
    world.seed += 1
    await ann.tap("More", "Try again")
    assert ann.hand == list(GameController.deal(seed=world.seed - 1).dealt[0])
    assert len(ann.private) == 1


async def test_a_second_tap_on_new_deal_keeps_the_deal_that_the_first_made(world):
    ann = world.person("Ann")
    await ann.command("practice")
    await ann.tap("More")
    for tap in [ann.aim("New deal"), ann.aim("New deal")]:
        tap()
    await world.wait(1)
    assert world.endings() == [("closed", "replaced"), ("playing", None)]


async def review_page(world, person, seat):
    """Of the newest finished deal, about their third move. Returns it, and that move's number."""
    [(table_id, number)] = world.sql(
        "SELECT table_id, number FROM moves WHERE seat = ? AND cause = 'player' AND table_id = "
        "(SELECT max(table_id) FROM results) ORDER BY number LIMIT 1 OFFSET 2",
        seat,
    )
    message = (await person.command("history")).response
    world.simulator.aim_click(person.actor, message, page_id(table_id, number))()
    await world.env.settle()
    return message, number


async def test_a_reviewed_mistake_is_played_again_from_any_seat(world):
    ann, bob = await world.deal(2)
    await ann.leave()
    await world.finish([bob])
    game = GameController.deal(seed=world.seed)
    world.replay(game)
    review, number = await review_page(world, bob, seat=1)

    await bob.tap("Try from here", on=review)

    made = game.history[:number]
    hand = set(game.dealt[1]) - {card for move in made if move.play for card in move.play.cards}
    assert (set(bob.hand), "Your turn" in bob.sees) == (hand, True)
    assert [move.move for move in open_table(world).deal.moves] == [encode_move(move.play) for move in made]
    await world.finish([bob])
    review, _ = await review_page(world, bob, seat=0)
    await bob.tap("Try from here", on=review)
    assert (set(bob.hand), "Practice" in bob.sees) == (hand, True)
    assert world.sql("SELECT max(deals) FROM standings") == [(1,)]


async def test_three_wins_with_different_cards_suggest_the_next_level(world):
    def won(full):
        game = GameController.deal(players=2, seed=full.seed)
        game.play([strategy("expert"), strategy("normal")])
        return game.winner == 0 and len(game.history) < 13

    world.seed = seed_where(won)
    ann = world.person("Ann")
    await ann.command("practice")
    await ann.tap("More", "Options")
    await ann.choose("2 seats")
    for label in ("New deal", "Try again", "New deal"):
        await ann.tap(label)
        await follow_hints(world, ann)
        assert ("Ann wins" in ann.sees, "in a row" in ann.sees) == (True, False)
    await ann.command("practice")
    await follow_hints(world, ann)
    assert ("3 wins in a row" in ann.sees, labels(ann.panel)[0]) == (True, "Play Expert")

    await ann.tap("Review")
    assert "No clear mistake" in ann.told
    await ann.tap("Back to the table", on=ann.private[-1])
    await ann.tap("Play Expert")
    assert "Practice · Expert" in ann.sees
