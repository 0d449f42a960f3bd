"""The table names a five-card play, and a result shows the play that won."""

import pytest

from bot.demo.script import cards_in
from bot.render.bigtwo.table import winning_text
from bot.render.words import cards_text
from engine import GameController, Kind, Rules
from engine.cards import card_codes, parse_cards
from tests.browser import needs_chromium
from tests.journeys.test_heights import NAMES, RESULT, TABLE, press, seat
from tests.world import seed_where, text

PLACES = Rules(scoring="places")
LINE = 20  # Pixels, of small text.


def opening(game, kind):
    return next((play for play in game.view(0).legal_plays if play.kind is kind), None)


def saving(kept, view):
    """It gets rid of the other cards first, and then waits to go out with those."""
    wanted = (play for play in view.legal_plays if len(play) == len(view.hand) or kept.isdisjoint(play.cards))
    return next(wanted, None if view.may_pass else view.legal_plays[0])


def line_with(message, words):
    [line] = [line for line in text(message).splitlines() if words in line]
    return line


async def test_the_table_names_five_cards_and_the_result_shows_the_winning_play(world):
    seed = seed_where(lambda game: game.turn == 0 and opening(game, Kind.FULL_HOUSE))
    play = opening(GameController.deal(seed=seed), Kind.FULL_HOUSE)
    people = await world.deal(seed=seed)
    await people[0].command("play", cards=card_codes(play.cards))
    await world.wait(1)
    assert line_with(world.table(), "full house").endswith("Ann · 8 · full house")
    await world.skip_to_result(people)
    assert cards_in(line_with(world.table(), "Winning play")) == list(parse_cards(world.moves()[-1][1]))


def test_the_winning_play_is_the_first_to_empty_a_hand_and_five_cards_are_named():
    sizes = set()
    for seed in range(60):
        game, winning = GameController.deal(PLACES, seed=seed), None
        kept = None
        while not game.finished:
            view = game.view(game.turn)
            kept = kept or next(
                (set(p.cards) for p in view.legal_plays if len(p) == 5 and game.history), None
            )
            play = saving(kept or set(), view)
            winning = winning or (play if play and len(play) == len(view.hand) else None)
            game.apply(game.turn, play)
        [pictured], in_words = (winning_text(game.view(0), pictured=each) for each in (True, False))
        assert cards_text(winning.cards) in in_words[-1]
        assert (winning.kind.name.lower().replace("_", " ") in pictured) == (len(winning) == 5)
        sizes.add(len(winning))
    assert {1, 5} <= sizes


@needs_chromium
@pytest.mark.parametrize("locale", NAMES)
async def test_the_longest_name_takes_no_second_line(world, browser, locale):
    world.seed = seed_where(lambda game: game.turn == 0 and opening(game, Kind.STRAIGHT_FLUSH))
    play = opening(GameController.deal(seed=world.seed), Kind.STRAIGHT_FLUSH)
    ann, *others = people = seat(world, locale)
    await ann.command("start")
    for person in others:
        await press(person, "Join", on=world.table())
    await press(ann, "StartDeal:")
    await world.wait(1)
    before = (await browser.heights(ann))[world.table().id]
    await ann.command("play", cards=card_codes(play.cards))
    await world.wait(1)
    after = (await browser.heights(ann, f"five-cards-{locale}"))[world.table().id]
    assert after <= min(TABLE, before + LINE / 2)
    await world.skip_to_result(people)
    assert (await browser.heights(ann))[world.table().id] <= RESULT
