from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import GameController, Play, Reason, Refusal, Rules, strategy
from engine.bigtwo.listing import plays_in
from engine.cards import ALL_CARDS, parse_cards

CLASSIC = Rules.preset("classic")
seeds = st.integers(0, 2**64)


def position(hands, *moves):
    game = GameController(CLASSIC, map(parse_cards, hands))
    for move in moves:
        game.apply(game.turn, None if move == "pass" else Play.parse(move))
    return game


def turns(seed):
    """A randomly played deal, before each of its moves."""
    game, computer = GameController.deal(CLASSIC, seed=seed), strategy("random", seed)
    while not game.finished:
        yield game
        game.apply(game.turn, computer.choose(game.view(game.turn)))


def brute_force(hand):
    groups = (cards for size in range(1, 6) for cards in combinations(hand, size))
    return [Play(cards) for cards in groups if Play.is_valid(cards)]


def everything_visible(game):
    return [game.view(seat) for seat in (None, 0, 1, 2, 3)], game.penalties, game.winner


HANDS = ["3d 3s 9d 2s", "4d 7d 7s", "5d 9c 9h", "6d 10d jd"]


@pytest.mark.parametrize(
    ("before", "seat", "cards", "reason"),
    [
        ([], 1, "4d", Reason.NOT_YOUR_TURN),
        ([], 0, "3s", Reason.MUST_INCLUDE),
        ([], 0, None, Reason.MUST_LEAD),
        ([], 0, "3d 3c", Reason.NOT_IN_HAND),
        (["3d"], 1, "7d 7s", Reason.WRONG_SIZE),
        (["3d", "7s"], 2, "5d", Reason.TOO_WEAK),
        (["3d", "pass", "pass", "pass"], 0, None, Reason.MUST_LEAD),
        (["3d 3s", "pass", "pass", "pass", "2s", "pass", "pass", "pass", "9d"], 1, None, Reason.DEAL_OVER),
    ],
)
def test_refusals(before, seat, cards, reason):
    with pytest.raises(Refusal) as refused:
        position(HANDS, *before).apply(seat, cards and Play.parse(cards))
    assert refused.value.reason is reason


def test_someone_who_passed_may_play_again_in_the_same_trick():
    game = position(HANDS, "3d", "pass", "5d", "pass", "pass")
    assert game.view().passed == {3, 0}
    game.apply(1, Play.parse("7d"))
    assert (game.view().played_by, game.view().passed) == (1, set())


def test_the_deal_ends_the_moment_a_hand_is_empty():
    game = position(HANDS, "3d 3s", "7d 7s", "pass", "pass", "pass")
    assert (game.turn, game.view().to_beat, game.penalties) == (1, None, (0, 0, 0, 0))
    game.apply(1, Play.parse("4d"))
    assert (game.winner, game.penalties) == (1, (4, 0, 9, 9))


def test_a_copy_is_played_on_alone():
    game = GameController.deal(seed=1)
    before = everything_visible(game)
    twin = game.copy()
    twin.play([strategy("easy", 1)] * 4)
    assert twin.copy().penalties == twin.penalties != game.penalties
    assert everything_visible(game) == before


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Rules.preset("texas"),
        lambda: strategy("psychic"),
        lambda: GameController.deal(players=5),
        lambda: GameController.deal().view(-1),
        lambda: GameController.deal().play([strategy("easy")]),
        lambda: position(["3d", "3d", "4d", "5d"]),
    ],
)
def test_misuse_is_explained(attempt):
    with pytest.raises(ValueError, match=r"choose from|played by 2 to 4|no seat|4 strategies|two hands"):
        attempt()


@pytest.mark.parametrize(
    "hand",
    [
        "3d 4d 5d 6d 7d 8d 9d 10d jd qd kd ad 2d",
        "3d 3c 3h 3s 4d 4c 4h 4s 5d 5c 5h 5s 6d",
        "ad ac 2d 2c 3d 3c 4d 4c 5d 5c 6d kd qd",
    ],
)
def test_dense_hands_list_each_play_once(hand):
    listed, expected = plays_in(parse_cards(hand), CLASSIC), brute_force(parse_cards(hand))
    assert set(listed) == set(expected)
    assert len(listed) == len(expected)


@given(seeds)
@pytest.mark.slow
def test_legal_plays_match_brute_force(seed):
    known = {}
    for game in turns(seed):
        view = game.view(game.turn)
        if view.hand not in known:
            known[view.hand] = brute_force(view.hand)
        expected = [
            play
            for play in known[view.hand]
            if (view.to_beat is None or play.beats(view.to_beat))
            and (view.history or ALL_CARDS[0] in play.cards)
        ]
        assert set(view.legal_plays) == set(expected)
        assert len(view.legal_plays) == len(expected)
        assert view.may_pass == (view.to_beat is not None)
        assert not any(first.beats(second) for first, second in combinations(view.legal_plays, 2))


@given(seeds)
def test_cards_are_conserved_and_every_deal_ends(seed):
    for game in turns(seed):
        played = [card for move in game.history if move.play for card in move.play.cards]
        held = [card for player in game.players for card in player.hand]
        assert sorted(played + held) == list(ALL_CARDS)
        assert len(game.history) < 49 * 4  # At most 49 plays, each with three passes.
    assert [penalty == 0 for penalty in game.penalties] == [seat == game.winner for seat in range(4)]


@given(seeds)
def test_a_refusal_changes_nothing(seed):
    chance = Random(seed)
    for game in turns(seed):
        before, view = everything_visible(game), game.view(game.turn)
        seat = chance.choice([game.turn, game.turn, chance.randrange(4)])
        play = chance.choice([None, *plays_in(game.dealt[chance.choice([seat, 0])], CLASSIC)])
        if seat == game.turn and (play in view.legal_plays or (play is None and view.may_pass)):
            game.check(seat, play)
        else:
            with pytest.raises(Refusal):
                game.apply(seat, play)
        assert everything_visible(game) == before


@given(seeds, st.sampled_from([None, 0, 1, 2, 3]))
def test_reshuffling_the_hidden_cards_changes_no_view_and_no_choice(seed, seat):
    chance = Random(seed)
    for game in turns(seed):
        if chance.random() > 0.2:
            continue
        # Whose turn it is tells everyone who holds 3♦, so that card stays put.
        movable = [
            card
            for other, player in enumerate(game.players)
            for card in player.hand
            if other != seat and card != ALL_CARDS[0]
        ]
        swap = dict(zip(movable, chance.sample(movable, len(movable)), strict=True))
        twin = GameController(CLASSIC, [[swap.get(card, card) for card in hand] for hand in game.dealt])
        for move in game.history:
            twin.apply(*move)
        assert twin.view(seat) == game.view(seat)
        if seat == game.turn:
            for name in ("random", "easy", "normal", "expert"):
                assert strategy(name, 1).choose(twin.view(seat)) == strategy(name, 1).choose(game.view(seat))
