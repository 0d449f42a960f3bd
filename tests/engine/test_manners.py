from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from engine import GameController, Play, Rules, strategy
from engine.cards import parse_cards
from engine.computers.expert.review import review
from engine.computers.manners import Polite, with_guard
from tests.engine.test_house_rules import any_rules


@given(any_rules, st.integers(2, 4), st.integers(0, 2**32), st.sampled_from(["easy", "normal", "expert"]))
def test_manners_allow_exactly_what_the_guard_does(rules, seats, seed, level):
    free, bound = (
        GameController.deal(replace(rules, last_card_guard=on), seats, seed) for on in (False, True)
    )
    while not free.finished:
        view, ruled = with_guard(free.view(free.turn)), bound.view(bound.turn)
        assert [play.cards for play in view.legal_plays] == [play.cards for play in ruled.legal_plays]
        assert view.may_pass == ruled.may_pass
        player = strategy(level if 1 in view.counts else "lowest", seed)
        move = Polite(player).choose(free.view(free.turn))
        free.apply(free.turn, move)
        bound.apply(bound.turn, move and Play(move.cards, bound.rules))


def test_a_review_does_not_count_a_block_as_a_mistake():
    # The 2 takes the trick, and then the 3 and the 5 can't both get past the next player.
    game = GameController(Rules(), map(parse_cards, ["3d 5c 2s", "4d", "6d 7d", "8d 9d"]), opener=0)
    assert with_guard(game.view(0)).legal_plays == (Play.parse("2s"),)
    assert review([(game.view(0), Play.parse("2s"))]).mistakes == []
