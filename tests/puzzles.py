"""Solving puzzles in a journey."""

from engine.bigtwo.sure_wins import SureWins
from tests.journeys.test_heights import press


def puzzle_of(person):
    tables = person.world.simulator.bot.tables
    [table] = [each for each in tables if each.mode_name == "puzzle" and each.host_id == person.id]
    return table


def view_of(person):
    return puzzle_of(person).position.view(0)


async def plays(person, move):
    await person.tap(*(move.cards if move else ()))
    await press(person, "PlayMove:" if move else "PassTurn:")
    await person.world.wait(2)


async def plays_the_obvious(person):
    await plays(person, view_of(person).legal_plays[0])


async def solve(person):
    while not puzzle_of(person).scored:
        await plays(person, SureWins(view_of(person)).shortest_way()[0])
