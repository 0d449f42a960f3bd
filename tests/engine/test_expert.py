"""The expert, and its array form of the game, held to the real engine."""

from importlib import resources
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.arena.contest import Contest, estimates
from engine import GameController, Play, Rules, strategy
from engine.bigtwo.listing import plays_in
from engine.bigtwo.rules import CLASSIC, PRESETS
from engine.cards import ALL_CARDS, mask_of, parse_cards
from engine.computers.expert.catalogue import STRAIGHT, catalogue_for
from engine.computers.expert.deals import Deals
from engine.computers.expert.endgame import sure_run
from engine.computers.expert.features import features
from engine.computers.expert.plans import best_after, ways_to_split
from engine.computers.expert.review import review
from engine.computers.expert.threats import threats
from engine.computers.planning import Planner
from tests.engine.test_house_rules import any_rules

seeds, seat_counts = st.integers(0, 2**32), st.integers(2, 4)


def in_arrays(games):
    catalogue = catalogue_for(games[0].rules)
    return Deals(games[0].rules, np.array([list(map(catalogue.mask_of, game.dealt)) for game in games]))


def position(hands, *moves, rules=CLASSIC):
    game = GameController(rules, map(parse_cards, hands))
    for move in moves:
        game.apply(game.turn, None if move == "pass" else Play.parse(move, rules))
    return game


@settings(max_examples=12)
@given(any_rules, seat_counts, seeds)
@pytest.mark.slow
def test_deals_in_step_have_the_real_moves_and_penalties_and_features_need_only_a_view(rules, seats, seed):
    games, chance = [GameController.deal(rules, seats, seed + n) for n in range(3)], Random(seed)
    deals = in_arrays(games)
    while going := [n for n, game in enumerate(games) if not game.finished]:
        legal, made = deals.legal_moves(), []
        seen = features(deals, legal)
        for row, n in enumerate(going):
            view, places = games[n].view(games[n].turn), np.flatnonzero(legal.deal == n)
            moves = {deals.catalogue.mask_of(p.cards): p for p in view.legal_plays} | {0: None}
            assert legal.mask[places].tolist() == sorted(moves)[not view.may_pass :]
            if n == 0:
                alone = Deals.seen_from(view)
                from_view = features(alone, alone.legal_moves())
                np.testing.assert_allclose(from_view.state[0], seen.state[row], atol=1e-5)
                np.testing.assert_allclose(from_view.moves, seen.moves[places], atol=1e-5)
            made.append(chance.choice(places))
            games[n].apply(view.seat, moves[legal.mask[made[-1]]])
        deals.apply(legal.only(made))
    assert deals.finished
    assert np.maximum(-deals.points(), 0).tolist() == [list(game.penalties) for game in games]
    assert not deals.points().sum(axis=1).any()


@given(any_rules, seeds)
def test_threats_are_zero_exactly_when_nothing_unseen_wins(rules, seed):
    cards, catalogue = Random(seed).sample(ALL_CARDS, 30), catalogue_for(rules)
    mine, theirs = plays_in(cards[:18], rules), plays_in(cards[18:], rules)
    [found] = threats(catalogue, np.array([catalogue.mask_of(cards[18:])]), np.array([[12]]))
    for play in mine:
        [level] = catalogue.levels_of(np.array([catalogue.mask_of(play.cards)]))
        better = [other for other in theirs if other.beats(play)]
        if play.kind == "flush" and rules.flushes == "poker":  # Any with the same top rank counts.
            assert found[level] >= len(better)
            continue
        assert (found[level] > 0) == bool(better)
        assert found[level] == len(better) or any(other.kind == "straight_flush" for other in theirs)


@given(any_rules, seeds)
def test_plans_have_the_fewest_plays(rules, seed):
    game = GameController.deal(rules, seed=seed)
    deals = in_arrays([game])
    fives = deals.held.only(deals.held.level >= STRAIGHT)
    plans = ways_to_split(deals.hands[0], fives.seat, fives.mask, fives.level, rules)
    fewest = best_after(plans, np.arange(4), np.zeros(4, np.int64), rules).plays(rules)
    assert fewest.tolist() == [Planner(plays_in(hand, rules)).plan(mask_of(hand)).cost for hand in game.dealt]


@given(any_rules, seat_counts, seeds)
def test_a_sure_run_lets_nobody_else_play(rules, seats, seed):
    game, eager = GameController.deal(rules, seats, seed), strategy("lowest")
    while not sure_run(game.view(game.turn)):
        game.apply(game.turn, eager.choose(game.view(game.turn)))
    runner, began = game.turn, len(game.history)
    game.play([strategy("expert") if seat == runner else eager for seat in range(seats)])
    ended = max(number for number, move in enumerate(game.history) if move.seat == runner)
    assert {seat for seat, play in game.history[began : ended + 1] if play} == {runner}
    assert not game.players[runner].hand


def test_a_sure_run_counts_the_opponents_cards():
    hands = ["3d 4d 4c 5s 5h 9d", "2s", "2h", "2c"]
    game = GameController(CLASSIC, map(parse_cards, hands), opener=0)
    assert sure_run(game.view(0)) is None  # Two lone cards, and either can be beaten.
    game = GameController(CLASSIC, map(parse_cards, ["4d 4c 5s 5h 9d", *hands[1:]]), opener=0)
    assert sure_run(game.view(0)).kind == "pair"


def test_a_run_that_the_guard_would_block_is_not_sure():
    hands = [parse_cards("3s 5s 7s 9s 2s 2h ad ac ah"), parse_cards("4d"), parse_cards("4c 4h 5d 5c 6d")]
    for guard in (False, True):
        game = GameController(Rules.preset("classic", last_card_guard=guard), hands, opener=0)
        assert (sure_run(game.view(0)) is None) == guard


@pytest.mark.slow
def test_the_expert_clearly_beats_normal_across_presets_and_table_sizes():
    tables = product(PRESETS.values(), [("expert", *["normal"] * others) for others in (1, 2, 3)])
    contests = [Contest(names, rules, seed) for seed, (rules, names) in enumerate(tables)]
    points, _, _ = estimates(
        [deal["expert"] for contest in contests for deal in contest.play_deals(range(10))]
    )
    assert points.mean > 3 * points.error


def test_the_weights_are_small_and_hold_no_pickle():
    weights = resources.files("engine.computers.expert") / "weights.npz"
    assert len(weights.read_bytes()) < 3_000_000
    with weights.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        assert {arrays[name].dtype.name for name in arrays} == {"float32"}


BLUNDER = [
    "3d 4c 2s",
    "5d 6d 7c 8h 9h 9s jd qd kc ac",
    "3c 3h 4d 4h 5c 5h 6c 6h 7d 7h",
    "3s 4s 5s 6s 8c 8d 10c",
]


def test_a_review_flags_a_thrown_win_and_passes_the_right_move():
    view = position(BLUNDER, "3d", "5d", "pass", "pass").view(0)
    assert review([(view, Play.parse("2s"))]).mistakes == []
    [cost] = review([(view, None)]).mistakes
    assert (cost.doubt.preferred, cost.doubt.played) == (Play.parse("2s"), None)
    assert cost.points > 10
    assert review([(view, None)]).mistakes == [cost]


def test_a_review_passes_a_move_that_is_as_good_as_the_experts():
    view = position(["3d 4c 2h 2s", *BLUNDER[1:]], "3d", "5d", "pass", "pass").view(0)
    assert review([(view, Play.parse("2h")), (view, Play.parse("2s"))]).mistakes == []
