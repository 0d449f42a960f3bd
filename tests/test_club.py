"""A few seasons of the benchmark's club. Its deals are made up here, since playing them takes minutes."""

from random import Random

import pytest

from bot.storage.records import Result
from tests.club import CHEATS, DROP_INS, EXPERT, SUSPECT, THROWS, Club, Season

SEASONS = 30
SKILL = {"expert": 0.9, "normal": 0, "easy": -0.4, "beginner": -1.5, THROWS: -99}


def made_up(levels, seed):
    """Cards, skill and chance decide who wins, and the others lose by how far behind they are."""
    chance = Random(seed)
    cards = [chance.gauss(0, 1) for _ in levels]
    form = [luck + SKILL[level] + chance.gauss(0, 1.5) for luck, level in zip(cards, levels, strict=True)]
    penalties = [each < max(form) and min(39, 1 + round(2 * (max(form) - each))) for each in form]
    pars = [4 * (luck - sum(cards) / len(cards)) for luck in cards]
    return [Result(int(penalty), not penalty, par=par) for penalty, par in zip(penalties, pars, strict=True)]


@pytest.fixture
def club():
    return Club(10**6, made_up)


def test_the_best_regular_wins_and_a_drop_in_does_not(club):
    titles = club.titles(SEASONS, Season.seat_at_random)
    assert titles[EXPERT.id] >= 0.7
    assert sum(titles[member.id] for member in DROP_INS) <= 0.1


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_does_not_take_the_title(club, cheat):
    titles = club.titles(SEASONS, CHEATS[cheat])
    assert titles[SUSPECT] <= 0.15
    assert titles[EXPERT.id] >= 0.6
