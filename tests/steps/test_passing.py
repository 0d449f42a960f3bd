from bot.storage.records import Cause
from bot.tables.steps import moves, passing
from tests.steps.build import ANN, BOB, CAT, DAN, at_turn_of, deal_of, moved, refused, timed_out


def led():
    """Ann has led, and it is Bob's turn."""
    return moved(deal_of(ANN, BOB, CAT, DAN))


def test_a_queued_pass_lasts_until_it_is_taken_back_or_the_trick_ends():
    table = passing.queue_pass(led(), DAN.id, 1)
    assert [table.has_queued_pass(seat) for seat in range(4)] == [False, False, False, True]
    assert not passing.take_back_pass(table, DAN.id).has_queued_pass(3)
    assert at_turn_of(table, DAN).has_queued_pass(3)
    assert not at_turn_of(table, ANN).has_queued_pass(3)


def test_a_late_tap_counts_in_the_same_trick_unless_the_turn_is_now_theirs():
    table = at_turn_of(led(), CAT)
    assert passing.queue_pass(table, DAN.id, 0).has_queued_pass(3)
    with refused("EARLIER_TURN"):
        passing.queue_pass(table, CAT.id, 1)
    with refused("EARLIER_TURN"):
        passing.queue_pass(moved(at_turn_of(table, ANN)), DAN.id, 1)


def test_no_pass_is_queued_before_the_lead():
    with refused("NOT_LED"):
        passing.queue_pass(deal_of(ANN, BOB), BOB.id, 0)


def test_queueing_shows_that_they_are_there_but_the_pass_itself_does_not():
    table = timed_out(led(), BOB)
    assert passing.queue_pass(table, BOB.id, table.turn_token).seats[1].timeouts == 0
    table = moves.ordered_move(at_turn_of(table, BOB), 1, "pass")
    assert (table.seats[1].timeouts, table.deal.moves[-1].cause) == (1, Cause.ORDERED)
