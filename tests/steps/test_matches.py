from bot.storage.records import Phase, Seat
from bot.tables.steps import groups, matches, moves, presence, timing
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    EVE,
    FAY,
    NOW,
    WINNER_OPENS,
    deal_of,
    fresh,
    joined,
    played_again,
    result_of,
    scored,
    seated,
    timed_out,
)


def test_a_match_of_three_adds_up_three_deals_and_the_lowest_total_wins():
    table = first = result_of(ANN, BOB, size=3, goal="deals 3", penalties=(0, 4, 9))
    for penalties in ((6, 0, 1), (0, 2, 1)):
        assert matches.is_between_deals(table)
        table = scored(played_again(table, ANN, BOB), *penalties)
    assert (matches.totals(table), matches.winners(table)) == ([6, 6, 11], [0, 1])
    assert (matches.is_between_deals(table), table.match_id) == (False, first.id)

    table = played_again(table, ANN, BOB)
    assert (table.earlier, table.match_id) == ((), table.id)


def test_a_match_to_points_ends_when_anyone_reaches_them():
    assert not matches.is_decided(result_of(ANN, goal="points 25", penalties=(0, 24, 24, 24)))
    assert matches.is_decided(result_of(ANN, goal="points 25", penalties=(0, 25, 1, 1)))


def test_the_next_deal_waits_for_everyone_but_only_a_minute():
    table = played_again(result_of(ANN, BOB, goal="deals 3"), ANN)
    assert moves.time_passes(table, NOW + 59, fresh(table)) == table
    for dealt in (moves.time_passes(table, NOW + 60, fresh(table)), played_again(table, BOB)):
        assert (dealt.phase, seated(dealt), dealt.anyone_ready) == (Phase.PLAYING, seated(table), False)


def after_bob_left(**choices):
    """The second deal, in which a computer has the second seat."""
    table = presence.leave(deal_of(ANN, BOB, CAT, goal="deals 5", **choices), BOB.id)
    return played_again(scored(table, 3, 0, 1, 2), ANN, CAT)


def test_a_leavers_seat_goes_to_a_computer_with_its_score():
    table = after_bob_left()
    assert (seated(table), table.match_seats.vacated) == ([ANN, None, CAT, None], {1: BOB})
    assert (table.earlier, table.earlier_at_these_seats) == (((3, 0, 1, 2),), ())


def test_a_winner_who_has_left_passes_the_lead_to_nobody():
    assert not after_bob_left(rules=WINNER_OPENS).deal.free_lead


def test_someone_who_comes_back_gets_their_own_seat_before_those_who_waited_longer():
    table = played_again(scored(after_bob_left()), ANN, CAT)
    table = played_again(joined(scored(table), EVE, FAY, BOB), ANN, CAT)
    assert (seated(table), table.group.waiting, table.match_seats.vacated) == (
        [ANN, BOB, CAT, EVE],
        (FAY,),
        {},
    )
    assert set(table.arrangements.newcomers) == {BOB.id, EVE.id}


def test_a_newcomer_gets_a_vacated_seat_or_else_the_last():
    table = joined(result_of(ANN, goal="deals 3"), EVE)
    assert seated(played_again(table, ANN)) == [ANN, None, None, EVE]

    table = presence.leave(played_again(table, ANN), EVE.id)
    assert seated(played_again(joined(scored(table), FAY), ANN)) == [ANN, None, None, FAY]


def test_a_vacated_seat_goes_to_whoever_has_waited_longest():
    table = played_again(joined(scored(after_bob_left()), EVE, FAY), ANN, CAT)
    assert (seated(table), table.match_seats.vacated) == ([ANN, EVE, CAT, FAY], {})


def test_someone_who_timed_out_and_stays_away_is_dealt_out_with_word():
    table = played_again(scored(timed_out(timed_out(deal_of(ANN, BOB, goal="deals 3"), BOB), BOB)), ANN)
    assert (table.seat_of(BOB.id), table.left_out) == (None, [BOB.id])


def test_a_time_out_is_remembered_to_the_end_of_the_match_and_no_longer():
    table = timed_out(deal_of(ANN, BOB, goal="deals 2"), BOB)
    table = played_again(scored(table), ANN, BOB)
    assert groups.timed_out(table) == (BOB.id,)
    assert groups.timed_out(played_again(scored(table), ANN, BOB)) == ()


def test_someone_who_timed_out_of_a_deal_takes_their_seat_back_with_next_deal():
    table = timed_out(timed_out(deal_of(ANN, BOB, goal="deals 3"), BOB), BOB)
    assert played_again(scored(table), BOB, ANN).seats[1] == Seat(BOB)


def test_the_score_at_these_seats_runs_from_the_last_change_of_people():
    table = played_again(scored(after_bob_left(), 0, 5, 6, 7), ANN, CAT)
    assert table.earlier_at_these_seats == ((0, 5, 6, 7),)


def test_a_time_out_carries_into_the_next_deal_for_someone_who_did_not_answer():
    table = played_again(scored(timed_out(deal_of(ANN, BOB, goal="deals 3"), BOB)), ANN)
    assert moves.time_passes(table, table.deadline, fresh(table)).seats[1].timeouts == 1


def test_the_next_deal_is_due_at_once_when_the_one_who_was_not_ready_leaves():
    table = played_again(result_of(ANN, BOB, goal="deals 3"), ANN)
    assert timing.keep_time(table, presence.leave(table, BOB.id), NOW + 5).deadline == NOW + 5
