"""How a review deals out the cards that a player hadn't seen."""

from dataclasses import replace

import numpy as np
import pytest

from engine import GameController, Rules, strategy
from engine.bigtwo.rules import PRESETS, SEAT_COUNTS
from engine.computers.expert.arrays import count_cards, highest_card
from engine.computers.expert.unseen import Unseen, possible_hands, trained_weights

RULES = [*PRESETS.values(), replace(Rules(), scoring="places", lock_out=True, four_cards="two-pair")]


def turns(rules, seats, seed):
    game, player = GameController.deal(rules, seats, seed), strategy("easy", seed)
    while not game.finished:
        view = game.view(game.turn)
        yield view, np.array([mask(rules, seat.hand) for seat in game.players])
        game.apply(game.turn, player.choose(view))


def mask(rules, cards):
    return sum(1 << rules.strength(card) for card in cards)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
@pytest.mark.parametrize("rules", RULES)
def test_samples_are_deals_that_fit_the_view(rules, seats):
    chance = np.random.default_rng(0)
    for view, real in turns(rules, seats, seed=1):
        hands = possible_hands(view, 20, chance)
        dealt = np.bitwise_or.reduce(hands, axis=1)
        assert (count_cards(hands) == view.counts).all()
        assert (count_cards(dealt) == sum(view.counts)).all()
        assert (hands[:, view.turn] == real[view.turn]).all()
        assert not (dealt & ~mask(rules, [*view.unseen, *view.hand])).any()
        if view.must_include:
            assert (dealt & -dealt == mask(rules, [view.must_include])).all()


def test_a_seat_that_passed_on_a_single_is_dealt_a_higher_card_less_often():
    chance, could_beat = np.random.default_rng(0), []
    for seed in range(10):
        for view, _ in turns(Rules(), 4, seed):
            if view.passed and view.to_beat and len(view.to_beat) == 1:
                ways = Unseen(view, 0 * trained_weights()).deal(50, chance), possible_hands(view, 50, chance)
                top = view.rules.strength(view.to_beat.top)
                could_beat.append([np.mean(highest_card(hands[:, min(view.passed)]) > top) for hands in ways])
    uniform, fitted = np.mean(could_beat, axis=0)
    assert fitted < 0.85 * uniform


def test_deals_are_drawn_as_often_as_their_chances_say():
    views = (view for view, _ in turns(replace(Rules(), scoring="places"), 4, seed=2))
    view = next(view for view in views if len(view.unseen) <= 8)
    unseen = Unseen(view, trained_weights())
    deals, times = np.unique(unseen.deal(20_000, np.random.default_rng(0)), axis=0, return_counts=True)
    assert len(deals) > 1
    assert times / 20_000 == pytest.approx(np.exp([unseen.log_chance(deal) for deal in deals]), abs=0.015)
