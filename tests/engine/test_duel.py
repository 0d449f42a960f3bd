import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Reason, Refusal
from engine.cards import ALL_CARDS, parse_cards
from engine.duel import Duel, choose_card


def stacked(top):
    return Duel([*parse_cards(top), *(card for card in ALL_CARDS if card not in parse_cards(top))])


@pytest.mark.parametrize(
    ("cards", "scores"),
    [("ad 2s", (17, 0)), ("2s 3d", (0, 5)), ("kd qs", (20, 0)), ("9d 9s", (9, 9)), ("10s jd", (0, 20))],
)
def test_a_trick(cards, scores):
    duel = stacked(cards)
    for seat, card in enumerate(parse_cards(cards)):
        duel.choose(seat, card)
    assert duel.scores == scores
    assert (duel.view().counts, duel.view().pile) == ((3, 3), 44)


@given(st.integers(0, 2**64))
def test_a_whole_duel_and_its_record(seed):
    duel = Duel.deal(seed)
    hands = duel.hands
    while not duel.finished:
        seat = duel.waiting_for[(seed + len(duel.tricks)) % len(duel.waiting_for)]
        duel.choose(seat, choose_card(duel.view(seat), seed))
    assert (len(duel.tricks), sum(duel.scores), duel.hands) == (26, 396, ((), ()))
    assert sorted(card for trick in duel.tricks for card in trick.cards) == list(ALL_CARDS)
    assert duel.winner == (None if duel.scores[0] == 198 else duel.scores.index(max(duel.scores)))
    assert [trick.hands_before for trick in duel.tricks] == [
        hands,
        *(t.hands_after for t in duel.tricks[:-1]),
    ]


def test_equal_scores_are_a_draw():
    duel = Duel(ALL_CARDS)  # Unshuffled, so that both hold the same ranks.
    while not duel.finished:
        for seat in (0, 1):
            duel.choose(seat, duel.hands[seat][0])
    assert (duel.scores, duel.winner) == ((198, 198), None)


def test_nobody_sees_the_other_choice():
    views = set()
    for card in Duel.deal(1).hands[0]:
        duel = Duel.deal(1)
        duel.choose(0, card)
        views.add((duel.view(1), duel.view()))
        assert duel.view(0).choice == card
    assert len(views) == 1


def test_a_refusal_changes_nothing():
    duel = Duel.deal(1)
    duel.choose(0, duel.hands[0][0])
    before = duel.view(0), duel.view(1)
    for seat, reason in ((0, Reason.ALREADY_CHOSEN), (1, Reason.NOT_IN_HAND)):
        with pytest.raises(Refusal) as refused:
            duel.choose(seat, duel.hands[0][1])
        assert refused.value.reason is reason
    duel.copy().choose(1, duel.hands[1][0])
    assert (duel.view(0), duel.view(1)) == before
