"""Filling and reading leaderboards."""

import re

from bot.storage.records import Person
from tests.archive import record
from tests.world import text


async def alone(world, name, penalties, **options):
    person = world.person(name)
    await record(world, [person], *([penalty] for penalty in penalties), **options)
    return person


async def in_company(world, name, penalties, **options):
    """With someone who has since been forgotten, and so is on no leaderboard."""
    person = world.person(name)
    await record(world, [person, Person(-1, "")], *([penalty, 1] for penalty in penalties), **options)
    return person


async def choose_settings(admin, *choices):
    settings = (await admin.command("settings", "bigtwo-admin")).response
    for choice in choices:
        await admin.choose(choice, on=settings)


async def board_for(person):
    """A private one, which changes in place."""
    board = (await person.command("leaderboard")).response
    return board if board.ephemeral else await board_for(person)


async def view(person, label, board):
    await person.tap("View", on=board)
    await person.choose(label, on=board)


async def end_season(admin, before_confirming=None):
    await admin.command("season", "bigtwo-admin")
    question = admin.private[-1]
    if before_confirming:
        await before_confirming()
    await admin.tap("End the season", on=question)
    return admin.world.public()[-1]


def names(board):
    return re.findall(r"^\*\*(?:\d+\. )?(\w+)", text(board), re.MULTILINE)


async def forget(person):
    await person.command("forget-me")
    await person.tap("Forget me", on=person.private[-1])


async def rule(admin, command, label, **options):
    """A strike or a bar, or its undoing."""
    await admin.command(command, "bigtwo-admin", **options)
    await admin.tap(label, on=admin.private[-1])


async def records_for(person):
    board = await board_for(person)
    await person.tap("Records", on=board)
    return board


def places(board):
    return [
        (int(place), name) for place, name in re.findall(r"^\*\*(\d+)\. (\w+)", text(board), re.MULTILINE)
    ]
