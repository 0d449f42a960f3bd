import pytest

from bot.tables.steps import (
    moves,
    timing,
)
from tests.steps.build import (
    ANN,
    BOB,
    EVE,
    NOW,
    deal_of,
    fresh,
    joined,
    lobby_of,
    moved,
    played_again,
    refused,
    result_of,
)


def test_how_long_each_table_may_sit():
    def allowed(**options):
        ready = played_again(result_of(ANN, BOB, goal="deals 3", **options), ANN)
        tables = (deal_of(ANN, BOB, **options), ready, lobby_of(ANN, **options), deal_of(ANN, **options))
        return [table.deadline - NOW for table in tables]

    assert allowed(turn=15) == [15, 60, 15 * 60, 30 * 60]
    assert allowed(turn=3600) == [3600] * 4


@pytest.mark.parametrize(("turn", "ping", "warning"), [(15, 7.5, 10), (60, 30, 45), (3600, 120, 3300)])
def test_when_a_slow_player_is_pinged_and_warned(turn, ping, warning):
    table = deal_of(ANN, BOB, turn=turn)
    assert (timing.ping_time(table, table.deadline) - NOW, timing.warning_time(table) - NOW) == (
        ping,
        warning,
    )


def test_a_move_restarts_the_turn_clock_and_joining_the_list_does_not():
    table = deal_of(ANN, BOB)
    assert timing.keep_time(table, moved(table), NOW + 20).deadline == NOW + 80
    assert timing.keep_time(table, joined(table, EVE), NOW + 20).deadline == NOW + 60


def test_any_sign_of_life_restarts_a_lobbys_clock():
    table = lobby_of(ANN)
    assert timing.keep_time(table, joined(table, BOB), NOW + 20).deadline == NOW + 920


def test_a_stoppage_is_given_back_with_at_least_ten_seconds_left():
    table = deal_of(ANN, BOB)
    assert timing.after_stoppage(table, NOW + 20, NOW + 500).deadline == NOW + 540
    assert timing.after_stoppage(table, NOW + 59, NOW + 500).deadline == NOW + 510
    assert timing.after_stoppage(lobby_of(ANN, BOB), NOW, NOW + 500).arrangements.host_due == NOW + 620
    assert timing.after_stoppage(timing.pause(table, ANN.id, NOW), NOW, NOW + 500).paused_until == NOW + 1100


def test_a_break_stops_play_for_ten_minutes_and_a_whole_turn_follows():
    before = deal_of(ANN, BOB)
    table = timing.keep_time(before, timing.pause(before, ANN.id, NOW), NOW)
    with refused("PAUSED"):
        moves.person_moves(table, ANN.id, 0, table.position.move_on_timeout(0))
    assert (moves.next_due(table), table.deadline) == (NOW + 600, NOW + 660)
    assert moves.time_passes(table, NOW + 599, fresh(table)).paused
    assert moves.time_passes(table, NOW + 600, fresh(table)).people_to_act == (0,)


def test_the_host_has_three_breaks_a_deal_and_a_second_tap_costs_none():
    table = deal_of(ANN, BOB)
    with refused("HOST_ONLY"):
        timing.pause(table, BOB.id, NOW)
    with refused("HOST_ONLY"):
        timing.resume(timing.pause(table, ANN.id, NOW), BOB.id)
    for _ in range(3):
        table = timing.resume(timing.pause(timing.pause(table, ANN.id, NOW), ANN.id, NOW), ANN.id)
    with refused("NO_PAUSES_LEFT"):
        timing.pause(table, ANN.id, NOW)
