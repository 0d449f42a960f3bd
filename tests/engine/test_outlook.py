from itertools import combinations
from random import Random

import pytest

from engine import GameController, Play, Rules
from engine.bigtwo.listing import plays_in
from engine.bigtwo.outlook import visibly_cannot_answer
from engine.bigtwo.rules import SWITCHES
from engine.bigtwo.view import Move, View
from engine.cards import ALL_CARDS, parse_cards


def any_rules(random):
    return Rules.preset("classic", **{name: random.choice(choices) for name, choices in SWITCHES.items()})


def facing(to_beat, unplayed, held):
    """A spectator's view, with every other card already played."""
    rules = to_beat.rules
    gone = tuple(Move(0, Play([card], rules)) for card in ALL_CARDS if card not in unplayed)
    return View(rules, None, (), (1, held), 1, to_beat, 0, frozenset(), gone, (), False, None)


@pytest.mark.parametrize(
    ("to_beat", "unplayed", "held", "switches", "stuck"),
    [
        ("2s", "3d 3c 3h 3s 4d 5d", 5, {}, True),
        ("2s", "3d 3c 3h 3s 4d 5d", 5, {"bombs": True}, False),
        ("2s", "3d 3c 3h 3s 4d 5d", 4, {"bombs": True}, True),
        ("3d 3c", "2d 2c", 1, {}, True),
        ("3d 3c 9d 9c", "4d 4c 9h 9s", 4, {"four_cards": "two-pair"}, False),
        ("3d 3c 9d 9c", "4d 4c 8h 8s 2d 9s", 4, {"four_cards": "two-pair"}, True),
        ("3d 3c 9d 9c", "4d 4c 4h 4s", 4, {"four_cards": "two-pair"}, False),
        ("3c 4c 5c 6c 7h", "8s 9s 10s js qs 3d", 5, {}, False),
        ("3c 4c 5c 6c 7h", "8s 9s 10s js qs 3d", 5, {"match_kind": True}, True),
        ("3c 4c 5c 6c 9c", "8s 9s 10s js qs 3d", 5, {"match_kind": True}, True),
        ("3c 4c 5c 6c 9c", "8s 9s 10s js qs 3s", 5, {"match_kind": True}, False),
    ],
)
def test_worked_cases(to_beat, unplayed, held, switches, stuck):
    play = Play.parse(to_beat, Rules.preset("classic", **switches))
    assert visibly_cannot_answer(facing(play, parse_cards(unplayed), held)) is stuck


@pytest.mark.slow
def test_it_agrees_with_trying_every_group_of_unplayed_cards():
    random, outcomes = Random(1), []
    pools = [ALL_CARDS, ALL_CARDS[:28], ALL_CARDS[::2], ALL_CARDS[:16] + ALL_CARDS[-8:], ALL_CARDS[:32:2]]
    for _ in range(1500):
        rules, pool = any_rules(random), random.choice(pools)
        plays = plays_in(random.sample(pool, 12), rules)
        kind = random.choice(sorted({play.kind for play in plays}))
        to_beat = random.choice([play for play in plays if play.kind is kind])
        unplayed = random.sample([card for card in pool if card not in to_beat.cards], random.randint(7, 9))
        held = random.choice([1, 2, 3, 4, 5, 5, 5, 6])
        groups = (group for size in range(1, held + 1) for group in combinations(unplayed, size))
        stuck = not any(Play.is_valid(group, rules) and Play(group, rules).beats(to_beat) for group in groups)
        assert visibly_cannot_answer(facing(to_beat, unplayed, held)) is stuck, (rules, to_beat, unplayed)
        outcomes.append(stuck)
    assert 300 < sum(outcomes) < 1200


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.slow
def test_in_whole_deals_it_never_takes_a_play_away_or_misses_a_sure_pass(seats):
    random, sure_passes = Random(seats), 0
    for seed in range(25):
        game = GameController.deal(any_rules(random), seats, seed)
        while not game.finished:
            public, own = game.view(), game.view(game.turn)
            if visibly_cannot_answer(public):
                assert (own.legal_plays, own.may_pass) == ((), True)
                sure_passes += 1
            elif not own.legal_plays and len(public.unseen) <= 32:
                answers = public.to_beat.beaten_by(plays_in(public.unseen, game.rules))
                assert any(len(play) <= len(own.hand) for play in answers)
            game.apply(game.turn, random.choice(own.legal_plays or [None]))
        assert not visibly_cannot_answer(game.view())
    assert sure_passes > 5


def test_a_view_with_a_hand_in_it_is_refused():
    with pytest.raises(ValueError, match="spectator"):
        visibly_cannot_answer(GameController.deal(seed=1).view(0))
