from bot.tables.steps import choosing
from tests.steps.build import (
    ANN,
    BOB,
    CLASSIC,
    EVE,
    FAY,
    TAIWAN,
    challenge_of,
    deal_of,
    lobby_of,
    played_again,
    refused,
    result_of,
    seated,
)


def choose(table, name, code, by=ANN):
    return choosing.choose_option(table, by.id, name, code)


def test_a_choice_holds_at_once_in_a_lobby_and_from_the_next_deal_at_a_result():
    assert choose(lobby_of(ANN), "turn", "30").turn_seconds == 30
    table = choose(result_of(ANN), "turn", "30")
    assert (table.turn_seconds, played_again(table, ANN).turn_seconds) == (60, 30)


def test_only_the_host_chooses_and_not_in_a_deal():
    with refused("HOST_ONLY"):
        choose(lobby_of(ANN, BOB), "turn", "30", by=BOB)
    with refused("ALREADY_DEALT"):
        choose(deal_of(ANN), "turn", "30")
    assert not choosing.may_choose(challenge_of(ANN, BOB), ANN.id)


def test_the_choice_stays_with_a_host_who_has_not_answered_yet():
    table = played_again(result_of(ANN, BOB), BOB)
    assert (table.host, choosing.may_choose(table, ANN.id), choosing.may_choose(table, BOB.id)) == (
        ANN,
        True,
        False,
    )


def test_a_choice_that_no_menu_has_is_refused():
    table = lobby_of(ANN)
    for name, code in (("turn", "31"), ("colour", "red"), ("longest_turn", "30")):
        with refused("UNKNOWN_CHOICE"):
            choose(table, name, code)
    with refused("UNKNOWN_CHOICE"):
        choosing.choose_rules(table, ANN.id, "lunar", CLASSIC)
    with refused("UNKNOWN_CHOICE"):
        choosing.choose_switch(table, ANN.id, "bombs", "maybe", CLASSIC)


def test_more_seats_go_to_the_list_and_fewer_put_nobody_out():
    table = choose(lobby_of(ANN, BOB, FAY, EVE, size=2), "size", "3")
    assert (seated(table), table.group.waiting) == ([ANN, BOB, FAY], (EVE,))
    with refused("TOO_FEW_SEATS"):
        choose(table, "size", "2")
    assert choose(lobby_of(ANN, BOB), "size", "2").size == 2


def test_another_size_or_goal_starts_the_score_afresh():
    table = result_of(ANN)
    assert played_again(choose(table, "level", "easy"), ANN).earlier == ((0, 1, 2, 3),)
    for name, code in (("size", "3"), ("goal", "deals 3")):
        assert played_again(choose(table, name, code), ANN).earlier == ()


def test_a_match_keeps_its_seats_its_goal_and_its_rules():
    table = result_of(ANN, goal="deals 3")
    for name, code in (("size", "3"), ("goal", "deals 5")):
        with refused("UNKNOWN_CHOICE"):
            choose(table, name, code)
    with refused("UNKNOWN_CHOICE"):
        choosing.choose_rules(table, ANN.id, "taiwan", CLASSIC)
    assert played_again(choose(table, "turn", "30"), ANN).turn_seconds == 30


def test_the_servers_longest_turn_binds_this_deal_the_next_and_any_choice():
    table = choosing.capped(choose(result_of(ANN, turn=300), "turn", "900"), 120)
    assert (table.turn_seconds, played_again(table, ANN).turn_seconds) == (120, 120)
    with refused("TURN_TOO_LONG"):
        choose(table, "turn", "300")
    assert played_again(choose(table, "turn", "120"), ANN).turn_seconds == 120
    assert choosing.capped(lobby_of(ANN), 120).turn_seconds == 60


def test_a_table_knows_whether_its_rules_are_the_servers():
    table = choosing.choose_switch(lobby_of(ANN), ANN.id, "bombs", "True", CLASSIC)
    assert (table.game.positions(table.rules)["bombs"], table.own_rules) == ("True", False)
    table = choosing.choose_rules(table, ANN.id, "server", TAIWAN)
    assert (table.rules, table.own_rules) == (TAIWAN, True)


def test_choosing_rules_answers_the_warning_that_the_servers_have_changed():
    table = played_again(result_of(ANN, BOB), ANN, server_rules=TAIWAN)
    assert table.rules_outdated
    assert not choosing.choose_rules(table, ANN.id, "server", TAIWAN).rules_outdated
