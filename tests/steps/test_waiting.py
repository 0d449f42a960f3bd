from dataclasses import replace

from bot.storage.records import Person
from bot.tables.steps import (
    lobby,
    presence,
)
from tests.steps.build import (
    ANN,
    BOB,
    EVE,
    FAY,
    GUS,
    challenge_of,
    deal_of,
    joined,
    later,
    lobby_of,
    played_again,
    refused,
    result_of,
    seated,
)


def test_those_who_find_no_seat_wait_in_order_and_only_once():
    for table in (lobby_of(ANN, BOB, size=2), deal_of(ANN), result_of(ANN)):
        assert joined(table, FAY, EVE, FAY).group.waiting == (FAY, EVE)


def test_the_list_holds_twenty():
    crowd = [Person(number, "") for number in range(100, 120)]
    table = joined(deal_of(ANN), *crowd)
    with refused("LIST_FULL"):
        lobby.join(table, EVE)
    assert lobby.join(table, crowd[0]) == table


def test_nobody_waits_for_a_duel_a_private_table_or_one_that_is_closing():
    for table in (challenge_of(ANN, BOB), replace(lobby_of(ANN), channel_id=None)):
        with refused("NOT_A_PLAYER"):
            lobby.join(table, EVE)
    with refused("PLAYING_OUT"):
        lobby.join(presence.leave(deal_of(ANN), ANN.id), EVE)


def test_leaving_the_list_keeps_the_order_of_the_rest():
    table = presence.leave(joined(deal_of(ANN), GUS, FAY, EVE), FAY.id)
    assert table.group.waiting == (GUS, EVE)


def test_a_seat_that_is_given_up_goes_to_whoever_has_waited_longest():
    table = presence.leave(lobby_of(ANN, BOB, FAY, EVE, size=2), BOB.id)
    assert (seated(table), table.group.waiting, table.arrangements.newcomers) == (
        [ANN, FAY],
        (EVE,),
        (FAY.id,),
    )


def test_after_two_minutes_that_seat_is_only_reserved_and_taking_it_deals_nothing():
    full = lobby_of(ANN, BOB, EVE, size=2)
    assert presence.leave(later(full, 119), BOB.id).attending == 2
    table = presence.leave(later(full), BOB.id)
    assert (seated(table), table.attending) == ([ANN, EVE], 1)
    assert (joined(table, EVE).attending, joined(table, EVE).deal) == (2, None)


def test_those_who_are_asked_one_after_another_keep_their_order():
    table = played_again(later(result_of(ANN, BOB, FAY, EVE, size=2)), ANN)
    table = lobby.deal(presence.leave(table, BOB.id), ANN.id)
    assert (seated(table), table.deal) == ([ANN, EVE], None)
    table = lobby.deal(table, ANN.id)
    assert (seated(table), table.group.waiting) == ([ANN, None], (FAY, EVE))


def test_at_the_deal_whoever_may_have_gone_is_asked_then_passed_by_and_keeps_their_place():
    table = joined(later(played_again(result_of(ANN, BOB, FAY, size=2), ANN)), EVE)
    table = lobby.deal(table, ANN.id)
    assert (seated(table), table.deal) == ([ANN, FAY], None)
    table = lobby.deal(table, ANN.id)
    assert (seated(table), table.group.waiting, table.left_out) == ([ANN, EVE], (FAY,), [BOB.id])


def test_so_does_one_whose_owner_has_not_answered_by_the_deal():
    table = played_again(result_of(ANN, BOB, FAY, EVE, size=2), ANN)
    assert seated(table) == [ANN, BOB]
    assert seated(lobby.deal(table, ANN.id)) == [ANN, FAY]
