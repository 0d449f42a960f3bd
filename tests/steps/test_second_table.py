from bot.storage.records import Presence, Seat
from bot.tables.steps import choosing, second_table
from tests.steps.build import (
    ANN,
    DAN,
    EVE,
    FAY,
    GUS,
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
            second_table.require_enough_waiting(table, person.id)


def test_it_has_the_first_tables_next_options_and_seats_for_those_who_have_waited_longest():
    first = joined(result_of(ANN, rules=TAIWAN, level="easy"), GUS, EVE, FAY, DAN)
    first = choosing.choose_option(first, ANN.id, "size", "3")
    table = second_table.like(first, lobby_of(EVE, after=first))
    assert table.seats == (Seat(EVE), Seat(GUS, Presence.RESERVED), Seat(FAY, Presence.RESERVED))
    assert (table.size, table.options["level"], table.rules, table.own_rules) == (3, "easy", TAIWAN, False)
    assert table.arrangements.newcomers == (EVE.id, GUS.id, FAY.id)
