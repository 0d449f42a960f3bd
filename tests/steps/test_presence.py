from bot.storage.records import Ending, Phase
from bot.tables.steps import presence, timing
from tests.steps.build import (
    ANN,
    BOB,
    EVE,
    NOW,
    deal_of,
    lobby_of,
    played_out,
    refused,
    result_of,
    seated,
    timed_out,
)


def test_a_computer_stands_in_for_a_leaver_until_they_come_back():
    table = presence.leave(deal_of(ANN, BOB), ANN.id)
    assert (seated(table)[0], table.computers_to_act, table.host_id) == (ANN, (0,), BOB.id)
    table = presence.come_back(table, ANN.id)
    assert (table.people_to_act, table.host) == ((0,), BOB)


def test_someone_who_leaves_after_a_time_out_has_no_seat_kept():
    table = presence.leave(timed_out(deal_of(ANN, BOB), BOB), BOB.id)
    assert not table.seats[1].may_play_again


def test_when_the_last_person_leaves_the_deal_is_played_out_and_scored():
    table = presence.leave(deal_of(ANN), ANN.id)
    assert (table.phase, table.ending) == (Phase.PLAYING, Ending.ABANDONED)
    assert presence.come_back(table, ANN.id) == table
    table = played_out(table)
    assert (table.phase, table.scored) == (Phase.CLOSED, True)


def test_a_result_closes_when_its_last_person_leaves():
    table = presence.leave(result_of(ANN, BOB), BOB.id)
    assert (table.phase, presence.come_back(table, BOB.id)) == (Phase.RESULT, table)
    assert presence.leave(table, ANN.id).phase is Phase.CLOSED


def test_a_stranger_has_nothing_to_leave():
    for table in (lobby_of(ANN), deal_of(ANN)):
        with refused("NOT_SEATED"):
            presence.leave(table, EVE.id)


def test_between_deals_the_host_or_a_moderator_ends_the_table():
    for table in (lobby_of(ANN, BOB), result_of(ANN, BOB)):
        with refused("HOST_ENDS"):
            presence.end(table, BOB, moderator=False)
        for person, moderator in ((ANN, False), (EVE, True)):
            ended = presence.end(table, person, moderator=moderator)
            assert (ended.phase, ended.ending, ended.ended_by) == (Phase.CLOSED, Ending.ENDED, person)


def test_only_a_moderator_with_no_penalty_at_stake_voids_a_deal():
    table = presence.leave(deal_of(ANN, BOB), BOB.id)
    with refused("DEAL_UNDER_WAY"):
        presence.end(table, ANN, moderator=False)
    assert presence.end(table, EVE, moderator=True).ending is Ending.VOIDED
    table = presence.end(table, BOB, moderator=True)
    assert (table.phase, table.ending, table.people_to_act) == (Phase.PLAYING, Ending.ENDED, ())
    with refused("PLAYING_OUT"):
        presence.end(table, EVE, moderator=True)


def test_coming_back_clears_their_time_outs():
    table = timed_out(timed_out(deal_of(ANN, BOB), BOB), BOB)
    assert presence.come_back(table, BOB.id).seats[1].timeouts == 0


def test_a_deal_that_is_abandoned_in_a_break_is_played_out_at_once():
    assert presence.leave(timing.pause(deal_of(ANN), ANN.id, NOW), ANN.id).computers_to_act == (0,)
