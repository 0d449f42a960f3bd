from statistics import mean, stdev

import pytest

from engine import GameController, Play, Rules, strategy
from engine.bigtwo.listing import plays_in
from engine.cards import mask_of, parse_cards
from engine.computers.planning import Planner

CLASSIC = Rules.preset("classic")


def normal_answers(hands, *moves):
    game = GameController(CLASSIC, map(parse_cards, hands))
    for move in moves:
        game.apply(game.turn, None if move == "pass" else Play.parse(move))
    return strategy("normal").choose(game.view(game.turn))


@pytest.mark.parametrize(
    ("better", "worse"), [("beginner", "random"), ("easy", "beginner"), ("normal", "easy")]
)
def test_each_level_clearly_beats_the_one_below(better, worse):
    def points(seed, seat):
        game = GameController.deal(seed=seed)
        game.play([strategy(better if other == seat else worse, seed + other) for other in range(4)])
        return sum(game.penalties) if game.winner == seat else -game.penalties[seat]

    deals = [mean(points(seed, seat) for seat in range(4)) for seed in range(1000, 1060)]
    assert mean(deals) > 3 * stdev(deals) / len(deals) ** 0.5


@pytest.mark.parametrize("name", ["random", "beginner", "easy", "normal", "expert"])
def test_a_seed_repeats(name):
    games = [GameController.deal(seed=5), GameController.deal(seed=5)]
    for game in games:
        game.play([strategy(name, seed=3)] * 4)
    assert games[0].history == games[1].history


def test_the_simplest_play_wins_often_against_beginners():
    def wins(seed, seat):
        game = GameController.deal(seed=seed)
        game.play([strategy("lowest" if other == seat else "beginner", seed + other) for other in range(4)])
        return game.winner == seat

    assert mean(wins(seed, seat) for seed in range(150) for seat in range(4)) >= 0.3


def test_the_planner_finds_the_fewest_plays():
    # Taking the straight 34567 first would leave five plays in all.
    hand = parse_cards("3d 3c 3h 4d 4c 5s 6h 7d 8c 9s kd kc")
    plan = Planner(plays_in(hand, CLASSIC)).plan(mask_of(hand))
    assert sorted(play.kind for play in plan.plays) == ["full_house", "pair", "straight"]


def test_normal_keeps_its_straight_and_its_two_when_a_spare_card_will_do():
    hands = ["3d 3c 4c 4h 5h", "4d 5c 6h 7s 8d 10c jh 2s", "9d 9c 9h 9s", "qd qc qh qs"]
    assert normal_answers(hands, "3d") == Play.parse("10c")


def test_normal_passes_rather_than_wreck_its_hand():
    hands = ["3d 3c 4c 4h 5h 6s", "4d 5c 6h 7s 8d", "9d 9c 9h 9s 10d", "qd qc qh qs kd"]
    assert normal_answers(hands, "3d") is None


def test_normal_blocks_with_its_highest_single():
    hands = ["3d 3c 4c 4h 5h", "4d 6h 9s kd", "10d", "qd qc qh qs"]
    assert normal_answers(hands, "3d") == Play.parse("kd")


def test_normal_leads_what_one_card_cannot_follow():
    hands = ["3d 4d 6h kd kc", "10d", "5d 5c 5h", "qd qc qh"]
    assert normal_answers(hands, "3d", "pass", "pass", "pass") == Play.parse("kd kc")


def test_normal_takes_the_lead_with_its_two_to_go_out():
    hands = ["3d 3c 4c 4h 5h", "4d 2s", "9d 9c 9h 9s", "qd qc qh qs"]
    assert normal_answers(hands, "3d") == Play.parse("2s")
