from bot.storage.records import Ending, Phase, Presence, Seat
from bot.tables.steps import choosing, lobby
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    CLASSIC,
    TAIWAN,
    challenge_of,
    deal_of,
    lobby_of,
    played_again,
    refused,
    result_of,
    scored,
    seated,
    timed_out,
)


def test_people_sit_in_the_order_that_they_join_and_only_once():
    table = lobby_of(ANN, CAT, BOB)
    assert (seated(table), table.host, table.phase) == ([ANN, CAT, BOB], ANN, Phase.LOBBY)
    assert lobby.join(table, CAT) == table


def test_computers_take_the_open_seats_at_the_deal():
    table = deal_of(ANN, BOB, size=3)
    assert (seated(table), table.phase, len(table.deal.hands)) == ([ANN, BOB, None], Phase.PLAYING, 3)


def test_only_the_host_deals_and_only_once():
    with refused("HOST_ONLY"):
        lobby.deal(lobby_of(ANN, BOB), BOB.id)
    with refused("ALREADY_DEALT"):
        lobby.deal(deal_of(ANN, BOB), ANN.id)


def test_a_host_who_leaves_hands_on_and_the_last_to_leave_closes_it():
    table = lobby.give_up_seat(lobby_of(ANN, BOB), ANN.id)
    assert (seated(table), table.host_id, table.phase) == ([BOB], BOB.id, Phase.LOBBY)
    table = lobby.give_up_seat(table, BOB.id)
    assert (table.phase, table.ending) == (Phase.CLOSED, Ending.ABANDONED)


def test_a_challenge_is_dealt_when_accepted_and_closed_when_declined():
    table = challenge_of(ANN, BOB)
    assert (table.phase, lobby.join(table, BOB).phase) == (Phase.LOBBY, Phase.PLAYING)
    declined = lobby.give_up_seat(table, BOB.id)
    assert (declined.ending, declined.ended_by) == (Ending.DECLINED, BOB)
    assert seated(challenge_of(ANN, None)) == [ANN, None]


def test_the_next_deal_starts_once_every_reserved_seat_is_answered():
    table = played_again(result_of(ANN, BOB, CAT), ANN, BOB)
    assert (table.phase, table.presence_of(CAT.id)) == (Phase.LOBBY, Presence.RESERVED)
    assert lobby.join(table, CAT).phase is Phase.PLAYING
    without = lobby.give_up_seat(table, CAT.id)
    assert (without.phase, seated(without)) == (Phase.PLAYING, [ANN, BOB, None, None])


def test_the_host_is_the_same_whoever_plays_again_first():
    table = played_again(result_of(ANN, BOB), BOB)
    with refused("HOST_ONLY"):
        lobby.deal(table, BOB.id)
    assert (table.host, seated(lobby.deal(table, ANN.id))) == (ANN, [ANN, BOB, None, None])


def test_the_host_need_wait_for_nobody():
    table = lobby.deal(played_again(result_of(ANN, BOB), ANN), ANN.id)
    assert seated(table) == [ANN, None, None, None]


def test_nothing_is_dealt_until_the_host_has_seen_that_the_servers_rules_changed():
    table = played_again(result_of(ANN, BOB), ANN, BOB, server_rules=TAIWAN)
    assert (table.phase, table.rules_outdated, table.own_rules) == (Phase.LOBBY, True, False)
    assert not lobby.deal(table, ANN.id).rules_outdated


def test_rules_that_the_host_chose_are_never_outdated():
    table = choosing.choose_rules(result_of(ANN), ANN.id, "taiwan", CLASSIC)
    table = played_again(table, ANN, server_rules=CLASSIC)
    assert (table.phase, table.rules, table.own_rules) == (Phase.PLAYING, TAIWAN, False)
    assert played_again(scored(table), ANN, server_rules=CLASSIC).phase is Phase.PLAYING


def test_players_are_called_once_and_only_to_a_lobby_with_room():
    table = lobby.call(lobby_of(ANN), 77)
    assert table.arrangements.called_role == 77
    with refused("ALREADY_CALLED"):
        lobby.call(table, 77)
    for table in (lobby_of(ANN, BOB, size=2), deal_of(ANN), challenge_of(ANN, BOB)):
        with refused("NOBODY_NEEDED"):
            lobby.call(table, 77)


def test_the_next_table_is_opened_by_whoever_asks_first():
    assert played_again(result_of(ANN, BOB), BOB).opened_by == BOB.id


def test_join_at_a_result_brings_back_someone_who_timed_out():
    table = scored(timed_out(timed_out(deal_of(ANN, BOB), BOB), BOB))
    assert lobby.join(table, BOB).seats[1] == Seat(BOB)
