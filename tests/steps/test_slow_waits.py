"""At a slow table of two or more people, every wait lasts one turn."""

from dataclasses import replace

import pytest

from bot.runtime.clock import HOUR, MINUTE
from bot.storage.records import Ending, Phase, Presence
from bot.tables.options import TURN
from bot.tables.steps import choosing, giving_way, lobby, moves, presence, removing, timing
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    DAN,
    EVE,
    NOW,
    challenge_of,
    clocked,
    deal_of,
    fresh,
    joined,
    later,
    lobby_of,
    played_again,
    refused,
    result_of,
    seated,
)

DAY = 24 * HOUR


def stepped(table, after, now):
    """As the runner commits it."""
    return timing.keep_time(table, after, now) if after.id == table.id else timing.started_afresh(after, now)


def left_alone(table):
    """When the next thing happens by itself, and the table after it."""
    now = moves.next_due(table)
    table = timing.with_old_taps_dropped(table, now)
    return now - NOW, stepped(table, moves.time_passes(table, now, fresh(table)), now)


def rematch(*tapping, players=(ANN, BOB, CAT)):
    return played_again(result_of(*players, turn=DAY), *tapping)


@pytest.mark.parametrize(("turn", "patience"), [(15 * MINUTE, 2 * MINUTE), (HOUR, HOUR), (DAY, DAY)])
def test_a_host_has_one_turn_from_an_hour_up(turn, patience):
    waited, table = left_alone(lobby_of(ANN, BOB, turn=turn))
    assert (waited, table.host) == (patience, BOB)


def test_a_lobby_closes_once_each_has_had_a_turn_as_host():
    _, table = left_alone(lobby_of(ANN, BOB, turn=DAY))
    waited, table = left_alone(table)
    assert (waited, table.ending) == (2 * DAY, Ending.EXPIRED)


def test_the_host_s_time_follows_a_change_of_clock_either_way():
    quick = lobby_of(ANN, BOB)
    slow = stepped(quick, choosing.choose_option(quick, ANN.id, "turn", str(DAY)), NOW)
    assert left_alone(slow)[0] == DAY
    assert left_alone(stepped(slow, choosing.choose_option(slow, ANN.id, "turn", "60"), NOW))[0] == 2 * MINUTE


@pytest.mark.parametrize(
    ("table", "after"),
    [
        (lobby_of(ANN, turn=DAY), 2 * MINUTE),
        (deal_of(ANN, turn=DAY), 2 * MINUTE),
        (result_of(ANN, turn=DAY), None),
        (clocked(challenge_of(ANN, BOB).with_option(TURN, DAY)), 2 * MINUTE),
        (clocked(presence.leave(deal_of(ANN, BOB, turn=DAY), BOB.id)), 2 * MINUTE),
        (result_of(ANN, BOB, turn=DAY), DAY),
        (rematch(ANN), DAY),
    ],
)
def test_a_table_gives_way_to_an_outsider_after_a_turn_unless_it_has_one_person(table, after):
    assert giving_way.free_at(table, EVE.id) == (NOW + after if after else 0)


def test_no_deal_takes_a_reserved_seat_for_a_turn():
    with refused("SEATS_RESERVED"):
        lobby.deal(rematch(ANN, BOB), ANN.id)
    assert rematch(ANN, BOB, CAT).phase is Phase.PLAYING


def test_a_rematch_then_deals_itself_to_those_who_answered():
    waited, table = left_alone(rematch(BOB, CAT))
    assert (waited, seated(table), table.host, table.left_out) == (DAY, [BOB, CAT, None, None], BOB, [ANN.id])


def test_its_own_player_and_not_a_newcomer_takes_over_from_a_host_who_never_answered():
    table = played_again(replace(result_of(ANN, BOB, turn=DAY), host_id=BOB.id), ANN)
    assert left_alone(clocked(joined(table, EVE)))[1].host == ANN


def test_one_who_answered_alone_is_left_with_a_lobby_of_one():
    waited, table = left_alone(rematch(BOB))
    assert (waited, table.phase, seated(table), table.host) == (DAY, Phase.LOBBY, [BOB], BOB)
    assert giving_way.free_at(table, EVE.id) == NOW + DAY + 2 * MINUTE


def test_nobody_waits_for_someone_who_walked_out():
    finished = clocked(presence.leave(result_of(ANN, BOB, CAT, turn=DAY), CAT.id))
    assert played_again(finished, ANN, BOB).phase is Phase.PLAYING


@pytest.mark.parametrize(("since", "given"), [(DAY - 1, Presence.HERE), (DAY, Presence.RESERVED)])
def test_a_tap_on_the_waiting_list_counts_for_a_turn(since, given):
    table = later(lobby_of(ANN, BOB, CAT, DAN, EVE, turn=DAY), since)
    assert presence.leave(table, DAN.id).presence_of(EVE.id) is given


def test_a_result_that_nobody_answers_opens_a_lobby_for_whoever_waits():
    table = result_of(ANN, BOB, turn=DAY)
    waited, table = left_alone(stepped(table, joined(table, EVE), NOW + HOUR))
    assert (waited, table.phase, seated(table)) == (DAY, Phase.LOBBY, [ANN, BOB, EVE])
    with refused("HOST_ENDS"):  # Their seats are still theirs, for another turn.
        presence.end(table, EVE, moderator=False)
    assert moves.next_due(table) == NOW + 2 * DAY


def test_a_vote_has_a_whole_turn_even_if_the_others_were_ready():
    table = played_again(result_of(ANN, BOB, CAT, turn=DAY, goal="deals 3"), ANN, BOB)
    table = stepped(table, removing.remove(table, ANN.id, CAT, moderator=False), NOW + 23 * HOUR)
    assert table.deadline == NOW + 47 * HOUR
    assert removing.yet_to_vote(table) == [BOB.id]
    assert played_again(table, CAT).phase is Phase.RESULT


@pytest.mark.parametrize(
    ("after", "deadline"), [(HOUR, DAY), (23 * HOUR, 29 * HOUR), (3 * DAY, 3 * DAY + 6 * HOUR)]
)
def test_a_restart_leaves_a_quarter_of_a_turn_at_least_and_adds_no_more(after, deadline):
    assert timing.after_restart(deal_of(ANN, BOB, turn=DAY), NOW + after).deadline == NOW + deadline
    assert moves.next_due(timing.after_restart(rematch(ANN), NOW + after)) == NOW + deadline
