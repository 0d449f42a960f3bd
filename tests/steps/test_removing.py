from bot.storage.records import Person
from bot.tables.steps import groups, lobby, moves, presence, removing
from tests.steps.build import (
    ANN,
    BOB,
    CAT,
    DAN,
    EVE,
    deal_of,
    lobby_of,
    played_again,
    refused,
    result_of,
    scored,
    seated,
    timed_out,
)


def remove(table, by, target, moderator=False):
    return removing.remove(table, by.id, target, moderator=moderator)


def agree(table, voter, about):
    return removing.agree(table, voter.id, groups.pseudonym(table, about.id))


def match_of(*people):
    return result_of(*people, goal="deals 3")


def test_the_host_removes_anyone_between_deals_and_they_stay_out_while_the_group_plays_on():
    table = remove(remove(lobby_of(ANN, BOB, CAT, DAN, size=2), ANN, DAN), ANN, BOB)
    assert (seated(table), table.group.waiting) == ([ANN, CAT], ())
    table = played_again(scored(lobby.deal(table, ANN.id)), ANN)
    for person in (BOB, DAN):
        with refused("REMOVED"):
            lobby.join(table, person)


def test_who_may_not_remove_whom():
    table = lobby_of(ANN, BOB, CAT)
    for by, target, reason in (
        (ANN, ANN, "REMOVING_SELF"),
        (ANN, EVE, "NOT_AT_TABLE"),
        (BOB, CAT, "HOST_REMOVES"),
    ):
        with refused(reason):
            remove(table, by, target)
    with refused("NOT_AT_TABLE"):
        remove(remove(result_of(ANN, BOB), ANN, BOB), ANN, BOB)
    with refused("PLAYING_OUT"):
        remove(presence.leave(deal_of(ANN), ANN.id), EVE, ANN, moderator=True)


def test_in_a_deal_only_a_moderator_with_no_seat_removes_and_the_cards_stay_theirs():
    table = deal_of(ANN, BOB)
    with refused("REMOVING_IN_A_DEAL"):
        remove(table, ANN, BOB, moderator=True)
    table = remove(table, EVE, ANN, moderator=True)
    assert (seated(table)[0], table.away, table.host) == (ANN, (0,), BOB)
    with refused("REMOVED"):
        presence.come_back(table, ANN.id)
    with refused("REMOVED"):
        moves.person_moves(table, ANN.id, table.turn_token, table.position.move_on_timeout(0))


def test_in_a_match_it_takes_more_than_half_of_the_other_players():
    table = remove(match_of(ANN, BOB, CAT, DAN), ANN, BOB)
    assert removing.still_needed(table, table.arrangements.vote) == 2
    table = remove(agree(agree(table, CAT, BOB), CAT, BOB), ANN, BOB)
    assert (table.arrangements.vote.agreed, groups.is_removed(table, BOB.id)) == ((CAT.id,), False)
    for done in (agree(table, DAN, BOB), remove(table, DAN, BOB)):
        assert (done.arrangements.vote, groups.is_removed(done, BOB.id), done.away) == (None, True, (1,))


def test_only_the_other_players_who_are_there_have_a_vote():
    table = remove(presence.leave(match_of(ANN, BOB, CAT, DAN, EVE), DAN.id), ANN, BOB)
    for person in (ANN, BOB, DAN, EVE):
        with refused("NOT_A_VOTER"):
            agree(table, person, BOB)
    with refused("NOBODY_TO_AGREE"):
        remove(match_of(ANN, BOB), ANN, BOB)


def test_a_vote_ends_with_the_next_deal_another_vote_or_the_removal_of_whoever_asked():
    table = remove(match_of(ANN, BOB, CAT), ANN, BOB)
    for later in (played_again(table, ANN, BOB, CAT), remove(table, ANN, CAT), remove(table, EVE, ANN, True)):
        with refused("VOTE_OVER"):
            agree(later, CAT, BOB)


def test_someone_who_has_timed_out_in_the_match_needs_no_vote():
    table = scored(timed_out(deal_of(ANN, BOB, goal="deals 3"), BOB))
    assert groups.is_removed(remove(table, ANN, BOB), BOB.id)


def test_someone_who_stands_in_as_host_removes_nobody():
    with refused("HOST_REMOVES"):
        remove(played_again(result_of(ANN, BOB), BOB), BOB, ANN)


def test_someone_forgotten_is_not_offered_for_removal():
    assert removing.removable(result_of(ANN, Person(-1, ""))) == [ANN]


def test_someone_removed_cannot_leave_as_well():
    with refused("REMOVED"):
        presence.leave(remove(result_of(ANN, BOB), ANN, BOB), BOB.id)
