from dataclasses import replace

from bot.storage.records import Person
from bot.tables.steps import (
    groups,
    lobby,
    presence,
    removing,
)
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    DAN,
    EVE,
    FAY,
    GUS,
    challenge_of,
    deal_of,
    joined,
    lobby_of,
    played_again,
    played_out,
    result_of,
    scored,
    timed_out,
)


def test_the_evening_follows_people_from_seat_to_seat_and_adds_the_computers_together():
    table = presence.leave(result_of(ANN, BOB, penalties=(5, 0, 2, 3)), ANN.id)
    table = scored(played_again(joined(table, EVE), BOB), 4, 1, 0, 6)
    assert {tally.person: (tally.deals, tally.wins, tally.net) for tally in groups.evening(table)} == {
        ANN: (1, 0, -5),
        BOB: (2, 1, 6),
        EVE: (1, 0, -1),
        None: (4, 1, 0),
    }


def test_an_unfinished_deal_and_a_duel_add_nothing_to_the_evening():
    assert groups.evening(deal_of(ANN, BOB)) == groups.evening(played_out(challenge_of(ANN, None))) == ()


def test_what_was_about_one_table_is_not_handed_on():
    table = lobby.call(played_again(joined(result_of(ANN, BOB), EVE), ANN), 77)
    assert (table.arrangements.newcomers, table.arrangements.called_role) == ((EVE.id,), 77)
    table = played_again(scored(joined(table, BOB)), ANN)
    assert (table.arrangements.newcomers, table.arrangements.called_role) == ((), None)


def test_a_private_table_hands_nothing_on():
    table = replace(result_of(ANN), channel_id=None)
    assert played_again(table, ANN).group.evening == ()


def test_a_marker_stands_for_one_person_in_one_group():
    table = result_of(ANN)
    marker = groups.pseudonym(table, BOB.id)
    assert groups.pseudonym(played_again(table, ANN), BOB.id) == marker
    assert marker not in (
        groups.pseudonym(table, CAT.id),
        groups.pseudonym(lobby_of(ANN, after=table), BOB.id),
    )


def test_someone_forgotten_is_named_nowhere_and_the_evening_still_adds_up():
    match = timed_out(deal_of(ANN, BOB, CAT, DAN, goal="deals 5"), BOB)
    match = scored(played_again(scored(presence.leave(match, BOB.id)), ANN, CAT, DAN))
    match = removing.remove(joined(match, BOB), ANN.id, BOB, moderator=False)
    match = removing.remove(joined(match, EVE), ANN.id, CAT, moderator=False)
    rotated = played_again(result_of(ANN, BOB, EVE, size=2, rotate=True), ANN)
    assert (match.match_seats.vacated, match.arrangements.vote.about, rotated.arrangements.sitting_out) == (
        {1: BOB},
        CAT,
        BOB,
    )

    for table, person in ((match, BOB), (match, CAT), (match, EVE), (rotated, BOB), (rotated, EVE)):
        assert groups.is_named(table, person.id)
        after = groups.without(table, person.id, Person(-1, ""))
        assert person.name not in repr(replace(after, seats=()))
        assert person.id not in (*after.match_seats.timed_out, *after.arrangements.newcomers)
        assert [tally.net for tally in after.group.evening] == [tally.net for tally in table.group.evening]
    assert not groups.is_named(match, GUS.id)


def test_a_new_name_keeps_its_place_on_the_list():
    evelyn = EVE._replace(name="Evelyn")
    assert groups.renamed(joined(deal_of(ANN), EVE, FAY), evelyn).group.waiting == (evelyn, FAY)


def test_a_vote_lapses_when_someone_who_agreed_is_forgotten():
    table = removing.remove(result_of(ANN, BOB, CAT, DAN, goal="deals 3"), ANN.id, BOB, moderator=False)
    table = removing.agree(table, CAT.id, groups.pseudonym(table, BOB.id))
    assert groups.without(table, CAT.id, Person(-1, "")).arrangements.vote is None
    assert groups.without(table, DAN.id, Person(-1, "")).arrangements.vote.agreed == (CAT.id,)


def test_someone_who_has_just_given_way_is_still_among_its_people():
    table = played_again(result_of(ANN, BOB, EVE, FAY, size=2, rotate=True), ANN)
    assert groups.people_at(table) == [ANN, EVE, FAY, BOB]
