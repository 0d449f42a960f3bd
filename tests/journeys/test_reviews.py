"""A review's pages."""

import re
from random import Random

import pytest

from bot.demo.script import buttons_of, cards_in
from bot.features.review import screens as review_screens
from bot.features.review.findings import Findings, findings
from bot.render.figures import signed, signed_tenths
from bot.storage.records import Cause, DealRecord, MoveRecord
from bot.tables.games.bigtwo import BIG_TWO, encode_move
from engine import GameController
from engine.bigtwo.sure_wins import SureWins
from engine.cards import card_codes
from engine.computers.simple import Easy
from engine.puzzles import prove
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
    [first] = [call for call in world.calls if "Working on it" in str(call.body)]
    [(net, par)] = world.sql("SELECT -penalty, par FROM results WHERE seat = 0")
    figures = f"You made **{signed(net)}**. Par was **{signed_tenths(par)}**"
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


def deal_where(wanted):
    """A deal of Easy computers, stopped after a move that is wanted."""
    for seed in range(100):
        game, easy = GameController.deal(seed=seed), Easy(Random(seed))
        while not game.finished:
            view = game.view(game.turn)
            game.apply(game.turn, move := easy.choose(view))
            if wanted(view, move):
                return game, view, move
    raise AssertionError("no such deal")


def test_a_sure_win_that_was_given_away_shows_the_highest_unseen_cards():
    def gives_one_away(view, move):
        proof = prove(view)
        return proof and proof.plays > 1 and move not in proof.sure_moves

    _game, view, move = deal_where(gives_one_away)
    _own, reason, highest, _better = review_screens._verdict(view, move, SureWins(view).shortest_way()[0])
    assert ("sure win" in reason, cards_in(highest)) == (True, sorted(view.unseen, reverse=True)[:4])


def test_going_out_is_not_judged_as_a_choice():
    game, view, _move = deal_where(lambda view, move: view.may_pass and move and len(move) == len(view.hand))
    moves = [MoveRecord(seat, encode_move(play), Cause.COMPUTER) for seat, play in game.history]
    moves[-1] = moves[-1]._replace(cause=Cause.PLAYER)
    hands, rules = tuple(map(card_codes, game.dealt)), BIG_TWO.presets["classic"]
    deal = DealRecord(BIG_TWO.name, rules, game.seed, hands, opener=game.opener, moves=tuple(moves))
    assert findings(deal, view.seat) == Findings(0, 0, None, ())
