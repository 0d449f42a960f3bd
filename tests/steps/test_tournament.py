"""A tournament's seating, scores and calendar, with no bot."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournament import dealing, starting
from bot.features.tournament.scores import DealScore, scores_at, standings
from bot.features.tournament.seating import seat
from bot.features.tournament.tournament import (
    Entry,
    Ranked,
    Seating,
    Status,
    Tournament,
    TournamentPlan,
    TournamentStage,
    Why,
)
from bot.storage.records import Person, net_points
from bot.tables.games.bigtwo import BIG_TWO, decode_rules
from bot.tables.steps import moves, presence
from bot.tables.steps.dealing import IdAndSeeds
from bot.tables.thinking import think
from engine import par
from engine.cards import parse_cards
from engine.shuffle import as_seed

PEOPLE = {user_id: Person(user_id, str(user_id)) for user_id in (1, 2, 3, 4)}


def tournament(**changes):
    entries = dict.fromkeys(PEOPLE, Entry(Status.IN, 0))
    base = Tournament(id=1, guild_id=1, channel_id=1, locale="", plan=TournamentPlan(), entries=entries)
    return replace(base, **changes)


def rounds_of(people, rounds, seed):
    chance, earlier = Random(seed), []
    for _ in range(rounds):
        earlier.append(seat(chance.sample(range(1, people + 1), people), earlier, chance, final=False))
    return earlier


def meetings(rounds):
    return Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))


def test_everyone_sits_once_a_round_at_tables_as_even_as_can_be():
    for people in range(1, 65):
        for tables in rounds_of(people, 2, seed=people):
            sizes = [len(table) for table in tables]
            assert sorted(person for table in tables for person in table) == list(range(1, people + 1))
            assert (len(tables), max(sizes) <= 4, max(sizes) - min(sizes) <= 1) == (
                -(-people // 4),
                True,
                True,
            )


@pytest.mark.parametrize(
    ("people", "rounds"), [(9, 4), (13, 4), (15, 4), (16, 4), (20, 4), (24, 4), (32, 4), (64, 4)]
)
def test_nobody_meets_twice_where_that_can_be_done(people, rounds):
    for seed in range(3):
        assert max(meetings(rounds_of(people, rounds, seed)).values()) == 1


@pytest.mark.parametrize(("people", "fewest"), [(8, 4), (12, 3), (6, 2)])
def test_a_second_round_has_the_fewest_repeats_that_there_can_be(people, fewest):
    """A four who go on to three tables make one repeat, and to two tables two."""
    assert sum(count - 1 for count in meetings(rounds_of(people, 2, seed=1)).values()) == fewest


def test_the_leaders_meet_at_the_first_table_of_the_final():
    earlier, best_first = rounds_of(13, 2, seed=1), list(range(13, 0, -1))
    final = seat(best_first, earlier, Random(1), final=True)
    assert (final[0], [len(table) for table in final]) == ([13, 12, 11, 10], [4, 3, 3, 3])


def test_equal_scores_share_a_place_and_a_missed_deal_counts_once_it_is_over_everywhere():
    scores = [DealScore(1, 1, 1, 1, 5, 30), DealScore(1, 1, 1, 2, 9, 30), DealScore(1, 1, 1, 3, -14, -45)]
    playing = tournament(rounds=((Seating((1, 2, 3)),),))
    assert standings(playing, scores) == [
        (1, 2, 30, 9, 0),
        (1, 1, 30, 5, 0),
        (3, 4, 0, 0, 0),
        (4, 3, -45, -14, 0),
    ]
    settled = replace(playing, settled=1)
    assert standings(settled, scores)[2:] == [(3, 3, -45, -14, 0), (3, 4, -45, -14, 1)]
    by_net = replace(settled, plan=TournamentPlan(ranked=Ranked.BY_NET))
    assert [row[:2] for row in standings(by_net, scores)] == [(1, 2), (2, 1), (3, 3), (3, 4)]
    struck = [*scores[:2], scores[2]._replace(struck=True)]
    assert {row.user_id: row.tenths for row in standings(settled, struck)} == {1: 30, 2: 30, 3: 0, 4: 30}


def first_deal(seed):
    playing = tournament(rounds=((Seating((1, 2, 3, 4)),),), rules=BIG_TWO.presets["classic"])
    return dealing.undealt(playing, 1, 1, PEOPLE, IdAndSeeds(1, as_seed(seed), as_seed(0)))


def allowances(table):
    pars = par(decode_rules(table.rules), [*map(parse_cards, table.deal.hands)])
    nets = net_points([result.penalty for result in table.deal.results])
    return [round(score.tenths / 10 - nets[n] + pars[n], 1) for n, score in enumerate(scores_at(table))]


def test_beating_a_stand_in_counts_for_less():
    table = presence.leave(dealing.next_deal(None, first_deal(1), 0), 1)
    while not table.scored:
        if table.computers_to_act:
            table = think(table)
        else:
            [mover] = table.people_to_act
            move = table.position.computer_move(mover, "normal")
            table = moves.person_moves(table, mover + 1, table.turn_token, move)
    leaver, *others = allowances(table)
    assert (leaver, all(-0.6 <= each <= -0.3 for each in others)) == (0, True)


def test_a_deal_that_computers_play_for_everyone_has_no_allowance():
    assert allowances(dealing.played_by_computers(first_deal(2))) == [0, 0, 0, 0]


def test_a_weekly_one_keeps_its_hour_when_the_clocks_change():
    zone = ZoneInfo("Europe/London")
    starts_at = datetime(2027, 3, 26, 20, tzinfo=zone).timestamp()
    following = starting.next_week(tournament(starts_at=starts_at), 2, starts_at + 7200, zone)
    assert (following.starts_at, following.entries) == (datetime(2027, 4, 2, 20, tzinfo=zone).timestamp(), {})


def test_a_start_that_the_bot_slept_through_is_late_or_else_called_off():
    planned = tournament(starts_at=10_000, weekly=True)
    late = starting.time_passes(planned, 11_000, "rules")
    assert (late.stage, late.due, late.who(Status.IN)) == (TournamentStage.ROLL_CALL, 11_120, [])
    missed = starting.time_passes(planned, 20_000, "rules")
    assert (missed.why_off, missed.weekly) == (Why.MISSED, True)
