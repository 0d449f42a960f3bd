from bot.storage.records import Phase, Presence
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.steps import again, choosing, presence, timing
from bot.tables.steps.dealing import IdAndSeeds
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    CLASSIC,
    DAN,
    EVE,
    FAY,
    NOW,
    WINNER_OPENS,
    clocked,
    deal_of,
    fresh,
    joined,
    lobby_of,
    played_again,
    result_of,
    scored,
    seated,
    timed_out,
)


def next_lobby(table):
    return again.next_lobby(table, fresh(table))


def test_players_keep_their_seats_and_the_list_gets_the_computers():
    table = next_lobby(joined(result_of(ANN, BOB, size=3), FAY, EVE))
    assert (seated(table), table.group.waiting) == ([ANN, BOB, FAY], (EVE,))
    assert [seat.presence for seat in table.seats] == [Presence.RESERVED, Presence.RESERVED, Presence.HERE]


def test_the_next_table_has_the_seed_that_was_promised_and_none_of_the_last_deal():
    finished = scored(timing.resume(timing.pause(deal_of(ANN), ANN.id, NOW), ANN.id))
    table = again.next_lobby(finished, IdAndSeeds(50, b"unused", b"next"))
    assert (table.id, table.match_id, table.seed, table.next_seed) == (50, 50, finished.next_seed, b"next")
    assert (table.phase, table.deal, table.position, table.pauses) == (Phase.LOBBY, None, None, 0)


def test_a_leavers_seat_is_kept_unless_someone_waits_for_it():
    table = timed_out(timed_out(deal_of(ANN, BOB, CAT), BOB), BOB)
    table = presence.leave(table, CAT.id)
    assert (table.away, seated(next_lobby(scored(joined(table, EVE))))) == ((1, 2), [ANN, BOB, CAT, EVE])
    assert seated(next_lobby(scored(joined(table, EVE, FAY)))) == [ANN, BOB, EVE, FAY]


def test_the_score_and_the_winners_lead_last_only_while_the_seats_are_the_same():
    finished = result_of(ANN, BOB, size=3, rules=WINNER_OPENS, penalties=(4, 0, 7))
    table = played_again(finished, ANN, BOB)
    assert (table.earlier, table.deal.opener, table.deal.free_lead) == (((4, 0, 7),), 1, True)
    table = played_again(joined(finished, EVE), ANN, BOB)
    assert (table.earlier, table.deal.free_lead) == ((), False)


def test_the_winner_leads_only_where_the_rules_say_so():
    rules = BIG_TWO.with_switches(CLASSIC, {"next_opener": "lowest-card"})
    assert not played_again(result_of(ANN, rules=rules), ANN).deal.free_lead


def test_the_biggest_loser_gives_way_to_whoever_has_waited_longest():
    table = next_lobby(result_of(ANN, BOB, CAT, FAY, EVE, size=3, rotate=True, penalties=(3, 9, 0)))
    assert (seated(table), table.arrangements.sitting_out, table.group.waiting) == (
        [ANN, CAT, FAY],
        BOB,
        (EVE,),
    )


def test_a_host_who_gives_way_is_host_no_more():
    table = next_lobby(result_of(ANN, BOB, EVE, size=2, rotate=True, penalties=(9, 0)))
    assert (seated(table), table.host_id) == ([BOB, EVE], BOB.id)


def test_nobody_gives_way_without_the_option_or_a_list_or_while_a_seat_is_free():
    for finished in (
        result_of(ANN, BOB, EVE, size=2),
        result_of(ANN, BOB, size=2, rotate=True),
        joined(result_of(ANN, BOB, size=3, rotate=True), EVE),
    ):
        table = next_lobby(finished)
        assert (seated(table)[:2], table.arrangements.sitting_out) == ([ANN, BOB], None)


def with_a_newcomer():
    """A second deal, in which Bob alone plays his first."""
    table = joined(result_of(ANN, CAT, size=3, rotate=True), BOB)
    return joined(played_again(table, ANN, CAT), EVE)


def test_of_two_who_lost_as_much_the_one_who_has_played_more_deals_goes():
    table = with_a_newcomer()
    assert seated(table) == [ANN, CAT, BOB]
    assert next_lobby(scored(table, 0, 5, 5)).arrangements.sitting_out == CAT
    assert next_lobby(scored(table, 0, 5, 6)).arrangements.sitting_out == BOB


def test_that_holds_when_the_newcomer_has_the_earlier_seat():
    table = presence.leave(deal_of(ANN, DAN, CAT, BOB, size=3, rotate=True, goal="deals 2"), DAN.id)
    table = joined(played_again(scored(table, 0, 2, 2), ANN, CAT), EVE)
    assert seated(table) == [ANN, BOB, CAT]
    assert next_lobby(scored(table, 0, 5, 5)).arrangements.sitting_out == CAT


def test_the_loser_of_a_match_is_by_its_totals_and_otherwise_by_the_last_deal():
    for goal, loser in (("deals 2", BOB), ("deals 1", ANN)):
        table = result_of(ANN, BOB, EVE, size=2, goal=goal, penalties=(0, 9))
        table = scored(played_again(table, ANN, BOB), 1, 0)
        table = next_lobby(choosing.choose_option(table, ANN.id, "rotate", "on"))
        assert table.arrangements.sitting_out == loser


def test_a_result_that_sits_idle_opens_a_lobby_whose_host_has_had_their_time():
    finished = joined(result_of(ANN), FAY, EVE)
    table = again.lobby_for_those_waiting(finished, fresh(finished))
    assert (seated(table), table.own_rules) == ([ANN, FAY, EVE], True)
    assert clocked(table).arrangements.host_due == NOW
    finished = choosing.choose_rules(finished, ANN.id, "taiwan", CLASSIC)
    assert not again.lobby_for_those_waiting(finished, fresh(finished)).own_rules


def test_how_many_newcomers_the_next_deal_will_seat():
    assert again.seats_for_newcomers(lobby_of(ANN)) == 3
    assert again.seats_for_newcomers(deal_of(ANN, BOB)) == 2
    assert again.seats_for_newcomers(result_of(ANN, BOB, size=2)) == 0
    assert again.seats_for_newcomers(result_of(ANN, BOB, size=2, rotate=True)) == 1
    assert again.seats_for_newcomers(result_of(ANN, BOB, size=2, rotate=True, goal="deals 3")) == 0
    assert again.seats_for_newcomers(result_of(ANN, goal="deals 3")) == 3
    decided = result_of(ANN, BOB, size=2, rotate=True, goal="points 25", penalties=(0, 39))
    assert again.seats_for_newcomers(decided) == 1
    assert again.seats_for_newcomers(choosing.choose_option(result_of(ANN), ANN.id, "size", "2")) == 1


def test_running_out_of_time_does_not_save_the_biggest_losers_seat():
    table = timed_out(timed_out(deal_of(ANN, BOB, EVE, size=2, rotate=True), BOB), BOB)
    assert next_lobby(scored(table, 0, 9)).arrangements.sitting_out == BOB
