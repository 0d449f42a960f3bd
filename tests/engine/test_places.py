import pytest

from engine import Dealer, GameController, Hand, Play, Reason, Refusal, Rules
from engine.bigtwo.outlook import visibly_cannot_answer
from engine.cards import parse_cards


def position(hands, *moves, **switches):
    game = GameController(Rules.preset("classic", scoring="places", **switches), map(parse_cards, hands))
    for move in moves:
        game.apply(game.turn, None if move == "pass" else Play.parse(move, game.rules))
    return game


HANDS = ["3d 4d 5d", "kd", "6d 7d", "8d 2s"]


def test_the_deal_goes_on_and_the_last_play_stands():
    game = position(HANDS, "3d", "kd")
    view = game.view()
    assert (game.finished, game.winner, game.penalties) == (False, None, (0, 0, 0, 0))
    assert (view.out, view.turn, view.played_by, str(view.to_beat)) == ((1,), 2, 1, "K♦")


def test_if_nobody_beats_it_the_next_player_with_cards_leads():
    game = position(HANDS, "3d", "kd", "pass", "pass")
    assert (game.turn, game.view().played_by) == (0, 1)
    game.apply(0, None)
    assert (game.turn, game.view().to_beat, game.view().passed, game.trick_began) == (2, None, set(), 5)


def test_an_empty_seat_is_skipped_and_may_not_move():
    game = position(HANDS, "3d", "kd", "pass", "2s", "pass")
    assert game.turn == 2
    with pytest.raises(Refusal, match=Reason.NOT_YOUR_TURN):
        game.apply(1, None)
    game.apply(2, None)
    assert (game.turn, game.view().to_beat) == (3, None)


def test_penalties_go_by_the_order_of_going_out():
    game = position(HANDS, "3d", "kd", "pass", "2s", "pass", "pass", "8d", "pass", "pass")
    assert (game.turn, game.view().out) == (0, (1, 3))
    for move in ("4d", "6d", None, "7d"):
        game.apply(game.turn, move and Play.parse(move, game.rules))
    assert (game.winner, game.penalties, game.view().out) == (1, (3, 0, 2, 1), (1, 3, 2))
    assert game.copy().penalties == game.penalties


def test_for_two_it_ends_with_the_first_empty_hand():
    assert position(["3d 4d 5d", "kd"], "3d", "kd").penalties == (1, 0)


def test_someone_locked_out_leads_after_the_player_who_went_out():
    game = position(["3d 9d", "4d 5d", "6d 7d"], "3d", "pass", "6d", "9d", "pass", lock_out=True)
    assert (game.turn, game.view().to_beat) == (1, None)


def test_the_guard_looks_past_an_empty_seat():
    game = position(["3d 9d qd", "4d", "5d 6d", "7d 7c"], last_card_guard=True)
    for move in ("3d", "4d", "5d", None):
        game.apply(game.turn, move and Play.parse(move, game.rules))
    view = game.view(0)
    assert (view.next_seat, view.may_pass, [str(play) for play in view.legal_plays]) == (2, False, ["Q♦"])


def test_a_sure_pass_is_still_seen_after_somebody_is_out():
    assert visibly_cannot_answer(position(["3d 3c", "4d", "5d 5c"], "3d 3c").view())


def test_the_dealer_needs_the_order_of_going_out():
    dealer = Dealer(Rules.preset("classic", scoring="places"))
    hands = [Hand(), Hand(parse_cards("2s")), Hand()]
    assert dealer.score(hands, out=[2, 0]) == (1, 2, 0)
    with pytest.raises(ValueError, match="order that they went out"):
        dealer.score(hands)
