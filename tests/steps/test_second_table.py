from bot.storage.records import Presence, Seat
from bot.tables.steps import choosing, second_table
from tests.steps.build import (
    ANN,
    DAN,
    EVE,
    FAY,
    GUS,
    NOW,
    TAIWAN,
    deal_of,
    joined,
    lobby_of,
    refused,
    result_of,
)


def test_it_takes_two_who_wait_and_one_of_them_to_ask():
    for table, person in ((joined(deal_of(ANN), EVE), EVE), (joined(deal_of(ANN), EVE, FAY), ANN)):
        with refused("TOO_FEW_WAITING"):
            second_table.claim(table, person.id, NOW)


def test_a_claim_holds_for_a_minute_or_until_it_is_released():
    table = second_table.claim(joined(deal_of(ANN), EVE, FAY), EVE.id, NOW)
    with refused("SECOND_TABLE_COMING"):
        second_table.claim(table, FAY.id, NOW + 59)
    assert second_table.claim(table, FAY.id, NOW + 60).arrangements.second_table_until == NOW + 120
    assert second_table.claim(second_table.release(table), FAY.id, NOW) == table


def test_it_has_the_first_tables_next_options_and_seats_for_those_who_have_waited_longest():
    first = joined(result_of(ANN, rules=TAIWAN, level="easy"), GUS, EVE, FAY, DAN)
    first = choosing.choose_option(first, ANN.id, "size", "3")
    table = second_table.like(first, lobby_of(EVE, after=first))
    assert table.seats == (Seat(EVE), Seat(GUS, Presence.RESERVED), Seat(FAY, Presence.RESERVED))
    assert (table.size, table.options["level"], table.rules, table.own_rules) == (3, "easy", TAIWAN, False)
    assert table.arrangements.newcomers == (EVE.id, GUS.id, FAY.id)
