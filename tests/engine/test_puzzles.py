"""Puzzles, and the search that proves them."""

from collections import Counter
from itertools import count, islice, permutations
from random import Random

import pytest

from engine import GameController, Play, Rules
from engine.bigtwo.rules import CLASSIC, PRESETS
from engine.bigtwo.sure_wins import SureWins
from engine.bigtwo.view import Move
from engine.cards import ALL_CARDS, card_codes, parse_cards
from engine.puzzles import obvious_moves, prove, puzzle_from_a_deal
from tests.engine.brute_force import is_sure

RULE_SETS = [*PRESETS.values(), Rules(lock_out=True, four_cards="two-pair")]


def puzzles(rules, seed):
    chance = Random(seed)
    return filter(None, (puzzle_from_a_deal(rules, chance) for _ in count()))


def moves_of(view):
    return [*view.legal_plays, *([None] if view.may_pass else [])]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS, ids=range(len(RULE_SETS)))
def test_a_thousand_puzzles_against_brute_force(rules):
    lengths = Counter()
    for game, plays in islice(puzzles(rules, seed=1), 1000 // len(RULE_SETS)):
        view = game.view(game.turn)
        sure = {move for move in moves_of(view) if is_sure(view, move)}
        assert sure == set(filter(SureWins(view).wins, moves_of(view)))
        assert (bool(sure), sure & obvious_moves(view)) == (True, set())
        lengths[min(plays, 5)] += 1
    assert set(lengths) == {2, 3, 4, 5}


def view_with(hand, others, rules=CLASSIC):
    """The first seat leads, and every card but these has been played."""
    hands = [parse_cards(hand), *map(parse_cards, others)]
    view = GameController(rules, hands, opener=0).view(0)
    gone = [card for card in ALL_CARDS if not any(card in each for each in hands)]
    return view._replace(history=tuple(Move(1, Play([card], rules)) for card in gone))


def test_a_low_lead_is_sure_if_a_high_card_wins_the_lead_back_in_time():
    sure = prove(view_with("3d 5c 2s", ["9d kh", "7s ac", "4h jd"])).sure_moves
    assert sure == {Play.parse("3d"), Play.parse("5c")}
    assert prove(view_with("3d 5c 2s", ["9d", "7s ac", "4h jd"])) is None


def test_a_refutation_ends_on_the_play_that_stops_them():
    view = view_with("3d ks 2s", ["9d", "7s 8c", "4h jd"])
    assert SureWins(view).refutation(Play.parse("3d")) == [(0, Play.parse("3d")), (1, Play.parse("jd"))]
    assert SureWins(view).shortest_way()[-1] == Play.parse("3d")


def wins_in_every_deal(games):
    """By the real controller, in all these deals at once. The first seat can't tell them apart."""
    if games[0].finished:
        return games[0].winner == 0
    outcomes = {}
    for game in games:
        for move in moves_of(game.view(game.turn)):
            (after := game.copy()).apply(game.turn, move)
            outcomes.setdefault(move, []).append(after)
    return (any if games[0].turn == 0 else all)(map(wins_in_every_deal, outcomes.values()))


@pytest.mark.parametrize("lock_out", [False, True])
def test_one_adversary_stands_for_every_deal_of_the_unseen_cards(lock_out):
    rules, chance, verdicts = Rules(lock_out=lock_out), Random(2), Counter()
    for _ in range(40):
        cards = chance.sample(ALL_CARDS[-16:], 7)
        hand, unseen = cards[:3], cards[3:]
        deals = {(frozenset(order[:2]), frozenset(order[2:])) for order in permutations(unseen)}
        games = [GameController(rules, [hand, *deal], opener=0) for deal in deals]
        view = view_with(card_codes(hand), [card_codes(each) for each in min(deals, key=str)], rules)
        verdicts[sure := bool(SureWins(view).shortest_way())] += 1
        assert sure == wins_in_every_deal(games)
    assert min(verdicts[True], verdicts[False]) >= 5
