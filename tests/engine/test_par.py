import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.storage.records import net_points
from engine import GameController, Rules, par, strategy
from engine.bigtwo.rules import CLASSIC, PRESETS, SEAT_COUNTS, SWITCHES
from engine.cards import ALL_CARDS, parse_cards
from engine.luck import spread, strength
from engine.luck.network import expected_points
from engine.luck.splitting import split

MONSTER = parse_cards("2s 2h 2c 2d As Ah Ac Ks Kh Qs Js 10s 9s")


def odd_deals(count):
    """Any mix of switches, with hands as dealt or of any sizes."""
    chance = Random(1)
    for number in range(count):
        rules = Rules(**{name: chance.choice(choices) for name, choices in SWITCHES.items()})
        seats = chance.choice(SEAT_COUNTS)
        hands = GameController.deal(rules, seats, number).dealt
        if number % 2:
            hands = [chance.sample(hand, chance.randint(1, len(hand))) for hand in hands]
        yield rules, [list(hand) for hand in hands], chance.choice([None, chance.randrange(seats)])


def test_the_figures_add_up_to_zero_and_none_is_worse_than_never_playing():
    for rules, hands, opener in odd_deals(200):
        figures = par(rules, hands, opener)
        assert sum(figures) == pytest.approx(0, abs=1e-9)
        for hand, figure in zip(hands, figures, strict=True):
            worst = len(hands) - 1 if rules.for_places else len(hand) * rules.penalty_factor(hand, len(hand))
            assert figure >= -worst


def test_the_order_of_the_cards_makes_no_difference():
    for rules, hands, opener in odd_deals(40):
        assert par(rules, (reversed(hand) for hand in hands), opener) == par(rules, hands, opener)


def test_the_figures_move_round_with_the_seats():
    for rules, hands, opener in odd_deals(40):
        first, *rest = par(rules, hands, opener)
        moved = None if opener is None else (opener - 1) % len(hands)
        assert par(rules, hands[1:] + hands[:1], moved) == (*rest, first)


@pytest.mark.parametrize(
    ("hands", "opener", "message"),
    [
        (["3d"], None, "2 to 4 hands"),
        (["3d", ""], None, "2 to 4 hands"),
        (["3d 4d", "4d"], None, "in two hands"),
        (["3d", "4d"], 2, "no seat 2"),
    ],
)
def test_what_is_no_deal_is_refused(hands, opener, message):
    with pytest.raises(ValueError, match=message):
        par(CLASSIC, map(parse_cards, hands), opener)


@pytest.mark.parametrize("scoring", SWITCHES["scoring"])
def test_a_monster_hand_is_expected_to_win_well(scoring):
    rules = replace(CLASSIC, scoring=scoring)
    rest = Random(1).sample([card for card in ALL_CARDS if card not in MONSTER], 39)
    monster, *others = par(rules, [MONSTER, rest[:13], rest[13:26], rest[26:]])
    assert monster > 1.5 * spread(rules, 4)
    assert max(others) < 0


def test_a_free_lead_is_worth_having():
    deals = [GameController.deal(seed=seed).dealt for seed in range(30)]
    assert sum(par(CLASSIC, hands, 0)[0] - par(CLASSIC, hands, 2)[0] for hands in deals) > 0.5 * len(deals)


@pytest.mark.parametrize(("preset", "seats"), [("classic", 4), ("taiwan", 4), ("hong-kong", 2)])
def test_it_accounts_for_much_of_the_result(preset, seats):
    before = after = 0
    for seed in range(150):
        game = GameController.deal(PRESETS[preset], seats, seed)
        game.play([strategy("normal")] * seats)
        for net, expected in zip(net_points(game.penalties), par(game.rules, game.dealt), strict=True):
            before, after = before + net**2, after + (net - expected) ** 2
    assert after < 0.8 * before


def test_a_split_uses_each_card_once():
    for rules, hands, _ in odd_deals(100):
        for hand in hands:
            assert sorted(card for play in split(hand, rules) for card in play.cards) == sorted(hand)


def test_a_split_finds_two_five_card_plays_that_compete_for_a_rank():
    plays = split(parse_cards("3d 4c 5h 6s 7d 7c 9c Jc Qc Kc 2s"), CLASSIC)
    assert [play.kind for play in plays] == ["single", "straight", "flush"]


@pytest.mark.parametrize(("scoring", "seats"), list(product(SWITCHES["scoring"], SEAT_COUNTS)))
def test_the_levels_are_in_order_on_every_scale(scoring, seats):
    rules = replace(CLASSIC, scoring=scoring)
    random, beginner, easy, normal, expert = (
        strength(level, rules, seats) for level in ("random", "beginner", "easy", "normal", "expert")
    )
    assert max(random, beginner) < easy < normal == 0 < expert


def test_it_needs_no_numpy():
    code = "import sys, engine as e; e.par(e.Rules(), e.GameController.deal().dealt); print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


@pytest.mark.slow
def test_the_engine_works_out_what_the_trainer_fitted():
    pytest.importorskip("torch")
    from tools.luck.fitting import SCORINGS, examples_of, fit
    from tools.luck.playing import real_play, self_play

    chance = Random(1)
    deals = [
        *real_play(PRESETS["taiwan"], [("expert", "normal", "easy")] * 10, chance),
        *self_play(CLASSIC, 2, 30, chance),
        *self_play(PRESETS["hong-kong"], 4, 60, chance),
    ]
    examples = examples_of(deals)
    model = fit(examples, examples, seed=1)
    layers = model.layers()
    for deal, fitted in zip(deals, model(examples)[0], strict=True):
        game = GameController(deal.rules, deal.hands, opener=deal.opener)
        figures = fitted[: len(deal.masks), SCORINGS.index(deal.rules.scoring)].tolist()
        assert expected_points(game, layers) == pytest.approx(figures, abs=0.05)
