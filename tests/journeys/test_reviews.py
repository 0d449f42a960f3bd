"""A review's pages."""

import re

import pytest

from bot.demo.script import buttons_of, cards_in
from bot.features.review import screens as review_screens
from bot.render.figures import signed, signed_tenths
from engine import GameController
from tests.archive import record
from tests.journeys.test_history import alt_text
from tests.world import labels, text


@pytest.mark.slow
async def test_a_mistake_a_page_with_only_what_the_player_knew_and_a_way_back(world, monkeypatch):
    [ann] = await world.deal(1)
    await ann.take_turn()
    for _ in range(400):  # Passing on everything is a blunder sooner or later.
        if not ann.hand:
            break
        if "Your turn" in ann.sees:
            await (ann.tap("Pass") if "To beat" in ann.sees else ann.take_turn())
        await world.wait(1)
    await world.wait(2)
    [(table_id,)] = world.sql("SELECT table_id FROM deals")
    game = GameController.deal(seed=world.seed)
    world.replay(game)
    drawn, draw = [], review_screens.review_picture
    monkeypatch.setattr(review_screens, "review_picture", lambda *what: drawn.append(what[0]) or draw(*what))

    world.simulator.aim_click(ann.actor, world.table(), f"Review:{table_id}")()
    await world.wait(1)

    [review] = [message for message in ann.private if "Your review" in text(message)]
    [first] = [call for call in world.calls if "Judging your choices" in str(call.body)]
    [(net, par)] = world.sql("SELECT -penalty, par FROM results WHERE seat = 0")
    figures = f"You made **{signed(net)}**, with cards worth **{signed_tenths(par)}**"
    assert (figures in str(first.body), figures in text(review)) == (True, True)
    sound, choices = map(int, re.search(r"(\d+) of (\d+)\*\* choices were sound", text(review)).groups())
    assert world.sql("SELECT sound, choices FROM reviews") == [(sound, choices)]
    await ann.tap("Mistakes", on=review)
    pages, costs = int(re.search(r"1 of (\d)", text(review))[1]), []
    assert pages <= choices - sound
    for page in range(pages):
        if page:
            await ann.tap("›", on=review)
        number, cost = re.search(r"Move (\d+) · cost about (\d+) point", text(review)).groups()
        costs.append(int(cost))
        before = game.history[: int(number) - 1]
        shown = {card for move in before if move.play for card in move.play.cards}
        hand = set(game.dealt[0]) - shown
        assert hand <= set(cards_in(text(review) + alt_text(review))) <= hand | shown
        assert (drawn[-1].history, set(drawn[-1].hand)) == (before, hand)
        assert re.search(r"You \*\*passed\*\*\n-# (It|You) ", text(review)), "it has a reason"
        assert "The expert would play" in text(review)
        assert list(world.files(review)) == ["table.jpg"]
    assert costs == sorted(costs, reverse=True)
    assert buttons_of(review.components)["›"]["disabled"]
    assert buttons_of(review.components)["Back to the table"]["custom_id"] == f"ShowHand:{table_id}"


async def test_a_page_shows_nobody_elses_move_and_has_no_way_back_without_a_seat(world):
    ann = world.person("Ann")
    await record(world, [ann], None)
    world.sql("UPDATE moves SET cause = 'player' WHERE seat = 0")
    [(table_id, own, other)] = world.sql(
        "SELECT table_id, max(number * (seat = 0)), max(number * (seat = 1)) FROM moves"
    )

    async def page(code):
        message = (await ann.command("history")).response
        world.simulator.aim_click(ann.actor, message, f"ReviewPage:{table_id}:1:5.4.,{code}")()
        await world.env.settle()
        return message

    review = await page(f"{own}..2")
    assert (f"Move {own + 1} · cost about 2 points" in text(review), labels(review)) == (
        True,
        ["‹", "›", "Try from here"],
    )
    for code in (f"{other}..2", "999..2", f"{own}.?.2", ""):
        await page(code)
        assert "no record of that deal" in ann.told
