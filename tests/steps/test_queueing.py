import pytest

from bot.storage.records import PASS, Cause
from bot.tables.steps import moves, queueing
from engine import Play, Reason, Refusal, Rules
from engine.bigtwo.listing import plays_in
from engine.cards import card_codes
from tests.steps.build import ANN, BOB, CAT, DAN, at_turn_of, deal_of, moved, refused, timed_out


def led():
    """Ann has led, and it is Bob's turn."""
    return moved(deal_of(ANN, BOB, CAT, DAN))


def test_a_queued_pass_lasts_until_it_is_taken_back_or_the_trick_ends():
    table = queueing.queue(led(), DAN.id, 1, PASS)
    assert [table.queued_move(seat) for seat in range(4)] == [None, None, None, PASS]
    assert not queueing.take_back(table, DAN.id).queued_move(3)
    assert at_turn_of(table, DAN).queued_move(3)
    assert not at_turn_of(table, ANN).queued_move(3)


def test_a_late_tap_counts_in_the_same_trick_unless_the_turn_is_now_theirs():
    table = at_turn_of(led(), CAT)
    assert queueing.queue(table, DAN.id, 0, PASS).queued_move(3)
    with refused("EARLIER_TURN"):
        queueing.queue(table, CAT.id, 1, PASS)
    with refused("EARLIER_TURN"):
        queueing.queue(moved(at_turn_of(table, ANN)), DAN.id, 1, PASS)


def test_no_pass_is_queued_before_the_lead():
    with refused("NOT_LED"):
        queueing.queue(deal_of(ANN, BOB), BOB.id, 0, PASS)


def test_queueing_shows_that_they_are_there_but_the_pass_itself_does_not():
    table = timed_out(led(), BOB)
    assert queueing.queue(table, BOB.id, table.turn_token, PASS).seats[1].timeouts == 0
    table = moves.ordered_move(at_turn_of(table, BOB), 1, "pass")
    assert (table.seats[1].timeouts, table.deal.moves[-1].cause) == (1, Cause.ORDERED)


def lowest_that_beats(table, seat):
    view = table.position.view(seat)
    return next(card for card in view.hand if Play([card]).beats(view.to_beat)).code


def test_a_queued_play_has_one_chance():
    table = led()
    table = queueing.queue(table, DAN.id, 1, card := lowest_that_beats(table, 3))
    table = at_turn_of(table, DAN)
    assert table.queued_move(3) == card
    assert moved(table).seats[3].queued_move is None


def test_a_play_may_be_queued_before_the_lead_and_as_the_turn_comes():
    table = deal_of(ANN, BOB)
    assert queueing.queue(table, BOB.id, 0, table.position.hand(1)[-1].code).queued_move(1)
    assert queueing.queue(led(), BOB.id, 0, lowest_that_beats(led(), 1)).queued_move(1)


def test_a_play_that_could_never_be_made_is_refused_at_once():
    table = at_turn_of(led(), CAT)
    own, others = table.position.hand(3), table.position.hand(2)
    pair = next(play for play in plays_in(own, Rules()) if len(play) == 2)
    for cards, reason in [
        (others[-1:], Reason.NOT_IN_HAND),
        ((own[0], own[-1]), Reason.NOT_A_PLAY),
        (pair.cards, Reason.TOO_WEAK),
    ]:
        with pytest.raises(Refusal) as refusal:
            queueing.queue(table, DAN.id, table.turn_token, card_codes(cards))
        assert refusal.value.reason is reason
