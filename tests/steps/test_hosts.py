from bot.storage.records import Ending, Phase
from bot.tables.steps import hosts, moves, presence, timing
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    EVE,
    NOW,
    challenge_of,
    clocked,
    deal_of,
    fresh,
    joined,
    later,
    lobby_of,
    result_of,
    seated,
)


def at(table, now):
    return timing.keep_time(table, moves.time_passes(table, now, fresh(table)), now)


def test_each_person_in_an_idle_lobby_is_host_for_two_minutes_and_it_still_closes():
    table, seen = lobby_of(ANN, BOB, CAT), []
    assert at(table, NOW + 119).host == ANN
    for _ in range(3):
        table = at(table, due := moves.next_due(table))
        seen.append((due - NOW, table.host, table.ending))
    assert seen == [(120, BOB, None), (240, CAT, None), (900, CAT, Ending.EXPIRED)]


def test_a_host_who_keeps_nobody_waiting_has_no_time_limit():
    for table in (
        lobby_of(ANN),
        deal_of(ANN, BOB),
        result_of(ANN, BOB),
        result_of(ANN, BOB, EVE, size=2),
        clocked(joined(result_of(ANN, goal="deals 3"), EVE)),
    ):
        assert hosts.handover_time(table) is None


def test_the_hosts_tap_restarts_their_time_and_nobody_elses_does():
    table = lobby_of(ANN, BOB)
    assert hosts.note_tap(table, ANN.id, NOW + 100).arrangements.host_due == NOW + 220
    assert hosts.note_tap(table, BOB.id, NOW + 100) == table
    assert timing.keep_time(table, joined(table, CAT), NOW + 100).arrangements.host_due == NOW + 120


def test_once_the_hosts_time_is_up_a_tap_from_anyone_seated_makes_them_host():
    table = lobby_of(ANN, BOB, CAT)
    assert hosts.note_tap(table, CAT.id, NOW + 120).host == CAT
    assert hosts.note_tap(table, EVE.id, NOW + 120) == table


def test_an_idle_result_with_a_seat_for_someone_waiting_opens_the_next_lobby():
    table = clocked(joined(result_of(ANN), EVE))
    assert at(table, NOW + 119).phase is Phase.RESULT
    table = at(later(table), NOW + 120)
    assert (table.phase, table.attending, seated(table)) == (Phase.LOBBY, 0, [ANN, EVE])
    assert at(timing.keep_time(table, joined(table, EVE), NOW + 130), NOW + 130).host == EVE


def test_only_the_hosts_own_tap_gives_back_the_time_that_others_waited():
    for table in (lobby_of(ANN, BOB), clocked(joined(result_of(ANN), BOB))):
        alone = timing.keep_time(table, presence.leave(table, BOB.id), NOW + 100)
        noted = hosts.note_tap(alone, ANN.id, NOW + 101)
        due = [hosts.handover_time(timing.keep_time(t, joined(t, BOB), NOW + 105)) for t in (alone, noted)]
        assert (hosts.handover_time(alone), due) == (None, [NOW + 125, NOW + 225])


def test_a_challengers_tap_changes_nothing_so_it_cannot_keep_the_channel():
    table = challenge_of(ANN, BOB)
    assert hosts.note_tap(table, ANN.id, NOW + 100) is table


def test_a_host_who_takes_over_from_a_leaver_has_two_whole_minutes():
    table = lobby_of(ANN, BOB, CAT)
    assert (
        timing.keep_time(table, presence.leave(table, ANN.id), NOW + 100).arrangements.host_due == NOW + 220
    )
