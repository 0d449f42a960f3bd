from bot.storage.records import Ending, Phase
from bot.tables.steps import giving_way, groups, presence, removing, timing
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    CHANNEL,
    DAN,
    EVE,
    FAY,
    GUS,
    NOW,
    challenge_of,
    clocked,
    deal_of,
    joined,
    lobby_of,
    played_again,
    refused,
    result_of,
    scored,
    seated,
)


def start(current, person, now=NOW):
    return giving_way.start(current, lobby_of(person, after=current), now)


def test_a_table_of_one_gives_way_to_someone_else_after_two_idle_minutes():
    for table in (lobby_of(ANN), deal_of(ANN), challenge_of(ANN, BOB), result_of(ANN, goal="deals 3")):
        with refused("ALREADY_OPEN"):
            start(table, EVE, NOW + 119)
        assert seated(start(table, EVE, NOW + 120)) == [EVE]
        assert giving_way.free_at(table, ANN.id) is None


def test_a_table_of_two_never_gives_way_and_nor_does_a_deal_being_played_out():
    for table in (
        lobby_of(ANN, BOB),
        deal_of(ANN, BOB),
        result_of(ANN, BOB, goal="deals 3"),
        presence.end(deal_of(ANN), ANN, moderator=True),
    ):
        with refused("ALREADY_OPEN"):
            start(table, EVE, NOW + 10**6)


def test_a_break_counts_as_idling():
    table = clocked(timing.pause(deal_of(ANN), ANN.id, NOW))
    assert giving_way.free_at(table, EVE.id) == NOW + 120


def test_a_result_gives_way_at_once_unless_that_would_get_past_the_list_or_a_removal():
    table = result_of(ANN, BOB, CAT)
    assert seated(start(table, EVE)) == [EVE]
    for guarded in (joined(table, FAY), removing.remove(table, ANN.id, CAT, moderator=False)):
        assert giving_way.free_at(guarded, EVE.id) == NOW + 120
        assert start(guarded, BOB).host == BOB


def test_someone_removed_cannot_take_the_channel_from_a_group():
    table = removing.remove(result_of(ANN, BOB, CAT), ANN.id, CAT, moderator=False)
    with refused("REMOVED"):
        start(table, CAT, NOW + 10**6)


def test_the_list_moves_to_the_new_table():
    table = start(joined(deal_of(ANN), GUS, EVE, FAY, DAN, CAT), EVE, NOW + 120)
    assert (seated(table), table.group.waiting) == ([EVE, GUS, FAY, DAN], (CAT,))


def test_a_duel_cannot_start_where_others_wait():
    table = joined(result_of(ANN), EVE)
    with refused("PEOPLE_WAITING"):
        giving_way.start(table, challenge_of(ANN, BOB, after=table), NOW)
    assert seated(giving_way.start(table, challenge_of(EVE, BOB, after=table), NOW + 120)) == [EVE, BOB]


def test_the_group_goes_on_at_a_players_new_table_and_stops_at_a_strangers():
    old = result_of(ANN, BOB)
    theirs, strangers = start(old, BOB), start(old, EVE)
    assert (theirs.group_id, theirs.group.evening) == (old.id, groups.evening(old))
    assert (strangers.group_id, strangers.group.evening) == (strangers.id, ())
    assert giving_way.left_behind(old, strangers).ending is Ending.REPLACED


def test_someone_who_played_earlier_is_of_the_group_unless_they_were_removed():
    old = result_of(ANN, BOB)
    left = scored(presence.leave(played_again(old, ANN), BOB.id))
    removed = scored(played_again(removing.remove(old, ANN.id, BOB, moderator=False), ANN))
    assert start(left, BOB).group_id == old.id
    assert start(removed, BOB, NOW + 120).group_id != old.id


def test_a_deal_or_a_match_that_gives_way_goes_on_in_private():
    for table in (deal_of(ANN), result_of(ANN, goal="deals 3")):
        old = joined(table, EVE, FAY)
        private = giving_way.left_behind(old, start(old, EVE, NOW + 120))
        assert (private.phase, private.deal, private.channel_id) == (old.phase, old.deal, None)
        assert (private.group.waiting, private.arrangements.left_channel) == ((), CHANNEL)
        seen = giving_way.as_its_channel_saw_it(private)
        assert (seen.phase, seen.channel_id, seen.deal) == (Phase.CLOSED, CHANNEL, None)
        assert groups.evening(seen) == groups.evening(old)


def test_a_deal_of_a_match_closes_when_the_next_takes_its_place():
    old = joined(result_of(ANN, goal="deals 3"), EVE)
    closed = giving_way.left_behind(old, played_again(old, ANN))
    assert (closed.phase, closed.group.waiting) == (Phase.CLOSED, ())
