"""Settling up: the winner collects what the others lose."""

import json
import re

from bot.render.names import SEAT_MARKS
from tests.archive import record
from tests.journeys.test_data import sheet
from tests.standings import board_for, view
from tests.world import text


def net_in(details):
    """Each seat's figures."""
    seats = [details.replace("−", "-").partition(mark)[2] for mark in SEAT_MARKS]
    return [
        list(map(int, re.findall(r"[+-]?\d+", re.sub(r"par \S+", "", re.search("Net points.*", seat)[0]))))
        for seat in seats
    ]


async def test_details_has_each_seats_net_points_and_their_sum_over_the_evening(world):
    world.seed_step = 1
    people, deals = await world.deal(2), []
    for number in (1, 2):
        await world.skip_to_result(people)
        penalties = [p for (p,) in world.sql("SELECT penalty FROM results WHERE number = ?", number)]
        deals.append([-penalty if penalty else sum(penalties) for penalty in penalties])
        expected = [[net[-1], sum(net)][:number] for net in zip(*deals, strict=True)]
        details = (await people[0].tap("Details", on=world.table(), scrolling=True)).response
        assert net_in(first := text(details)) == expected
        await people[0].tap("More", on=details)
        assert "Seed: " in text(details)
        await people[0].tap("Back", on=details)
        assert text(details) == first
        for person in people:
            await person.tap("Play again", scrolling=True)


async def test_the_leaderboard_statistics_and_exports_have_them(world):
    ann, bob, cat = world.person("Ann", manage_guild=True), world.person("Bob"), world.person("Cat")
    await record(world, [ann, bob, cat], [0, 3, 20], [4, 0, 2], [5, 6, 7])  # A computer wins the last.

    board = await board_for(bob)
    await view(bob, "By net points", board)

    assert text(board).splitlines()[2:8] == [
        "**Ann** · net +15",
        "-# total 9 · 3 deals · 1 win",
        "**Bob 📍** · net −2",
        "-# total 9 · 3 deals · 1 win",
        "**Cat** · net −29",
        "-# total 29 · 3 deals · 0 wins",
    ]
    world.set_bot_permissions(attach_files=False)
    assert "Net points: **−29**" in text((await cat.command("stats")).response)
    world.set_bot_permissions()
    files = world.files((await ann.command("export", "bigtwo-admin")).response)
    expected = [24, -3, -20, -1, -4, 7, -2, -1, -5, -6, -7, 18]
    assert [int(row["net"]) for row in sheet(files)] == expected
    assert list(sheet(files)[0])[-7:-3] == ["score", "net", "struck", "par"]
    assert [seat["net"] for deal in json.loads(files["deals.json"]) for seat in deal["seats"]] == expected
