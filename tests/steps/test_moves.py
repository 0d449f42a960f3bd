import pytest

from bot.storage.records import Cause, Ending, Phase
from bot.tables.steps import moves
from engine import Card, Refusal
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    EVE,
    NOW,
    at_turn_of,
    deal_of,
    fresh,
    lobby_of,
    moved,
    played_out,
    refused,
    result_of,
    timed_out,
)


def test_a_move_is_recorded_with_its_cause():
    table = moved(moved(deal_of(ANN)))
    assert table.deal.moves == ((0, "3d", Cause.PLAYER), (1, "pass", Cause.COMPUTER))


def test_a_move_is_refused_from_a_stranger_out_of_turn_or_a_second_time():
    table = deal_of(ANN, BOB)
    with refused("NOT_SEATED"):
        moves.person_moves(table, EVE.id, 0, "3d")
    with pytest.raises(Refusal):
        moves.person_moves(table, BOB.id, 0, "pass")
    with refused("EARLIER_TURN"):
        moves.person_moves(moved(table), BOB.id, 0, "pass")
    with refused("NO_DEAL"):
        moves.person_moves(lobby_of(ANN), ANN.id, 0, "3d")


def test_the_last_card_scores_the_deal():
    table = played_out(deal_of(ANN, BOB))
    assert table.phase is Phase.RESULT
    assert [(result.won, result.penalty) for result in table.deal.results] == [(True, 0), *[(False, 39)] * 3]


def test_passes_that_everyone_can_see_are_forced_come_with_the_move_before():
    table = moved(deal_of(ANN, BOB, CAT))
    holder = next(seat for seat in range(4) if Card.parse("2s") in table.position.hand(seat))
    while table.seats_to_act != (holder,):
        table = moved(table)
    table = moves.ordered_move(table, holder, "2s")
    causes = {seat: Cause.ORDERED if seat < 3 else Cause.COMPUTER for seat in range(4) if seat != holder}
    assert {move.seat: move.cause for move in table.deal.moves[-3:] if move.move == "pass"} == causes
    assert table.seats_to_act == (holder,)


def test_time_runs_out_at_the_deadline_and_not_before():
    table = deal_of(ANN, BOB)
    assert moves.time_passes(table, NOW + 59, fresh(table)) == table
    assert moves.time_passes(table, NOW + 60, fresh(table)).deal.moves == ((0, "3d", Cause.TIMEOUT),)


def test_a_computer_stands_in_after_two_time_outs_in_a_row():
    once = timed_out(deal_of(ANN, BOB), BOB)
    assert (once.away, timed_out(once, BOB).away) == ((), (1,))
    assert timed_out(moved(at_turn_of(once, BOB)), BOB).away == ()


def test_someone_alone_has_no_time_out_but_their_idle_deal_is_played_out():
    table = timed_out(deal_of(ANN), ANN)
    assert (table.deal.moves, table.ending, table.computers_to_act) == ((), Ending.ABANDONED, (0,))


def test_an_idle_lobby_result_or_match_closes():
    for table in (lobby_of(ANN), result_of(ANN), result_of(ANN, goal="deals 3")):
        assert moves.time_passes(table, table.deadline, fresh(table)).ending is Ending.EXPIRED
