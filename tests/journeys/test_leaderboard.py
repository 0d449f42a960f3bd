import re

import pytest

from bot.demo.script import buttons_of
from bot.features.standings.board_store import ROWS_A_PAGE
from bot.storage.records import Person
from tests.archive import record
from tests.standings import (
    alone,
    board_for,
    choose_settings,
    end_season,
    in_company,
    names,
    places,
    view,
)
from tests.world import labels, text


async def test_an_empty_leaderboard_says_how_to_start(world):
    assert "/bigtwo start" in text(await board_for(world.person("Ann")))


async def test_rating_comes_first_and_a_lucky_newcomer_follows(world):
    await in_company(world, "Lucky", [0, 0, 0, 0])
    await in_company(world, "Rare", [3, 3, 3, 3, 3])
    await in_company(world, "Keen", [0, 2] * 10)

    board = await board_for(world.person("Ann"))

    assert re.sub(r"rating 1\d\d\d", "rating", text(board)).splitlines()[1:9] == [
        "-# Big Two · Season 1",
        "**1. Keen** · **rating**",
        "-# total 20 · 20 deals · 10 wins",
        "**2. Rare** · **rating**",
        "-# total 15 · 5 deals · 0 wins",
        "**Lucky** · rating",
        "-# total 0 · 4 deals · 4 wins",
        "-# A place takes 5 competitive deals",
    ]
    assert labels(board) == ["View", "Records", "Duel"]


@pytest.mark.parametrize(
    ("order", "first_row", "expected"),
    [
        ("rating", r"\*\*1. Poor\*\* · \*\*rating 15\d\d\*\*", "Poor Safe Bold"),
        ("per deal", r"\*\*1. Safe\*\* · \*\*1.0 a deal\*\*", "Safe Poor Bold"),
        ("net", r"\*\*1. Bold\*\* · \*\*net \+21\*\*", "Bold Safe Poor"),
    ],
)
async def test_places_come_from_competitive_deals_and_every_row_counts_them_all(
    world, order, first_row, expected
):
    bold, gone = world.person("Bold"), Person(-1, "")
    await record(world, [bold, gone], [0, 39], *[[5, 0]] * 4, pars=(9, -3, -3, -3))
    poor = await in_company(world, "Poor", [2] * 5, pars=(-9, 3, 3, 3))
    safe = await in_company(world, "Safe", [1] * 5)
    await record(world, [safe], [39], [39])
    await record(world, [poor, gone], [0, 39], hints=True)
    board = await board_for(ann := world.person("Ann"))
    await ann.tap("View", on=board)
    assert [label for label in ann.options(board) if label.startswith("By")] == [
        "By rating",
        "By penalty per deal",
        "By net points",
    ]

    await ann.choose(order, on=board)

    assert (names(board), bool(re.search(first_row, text(board)))) == (expected.split(), True)
    assert sorted(re.findall(r"-# (total .*)", text(board))) == [
        "total 10 · 6 deals · 5 rated",
        "total 20 · 5 deals · 1 win",
        "total 83 · 7 deals · 5 rated",
    ]


@pytest.mark.parametrize(
    ("order", "best"), [("rating", "0.6 a deal"), ("per deal", "0.6 a deal"), ("net", "net +9")]
)
async def test_a_server_that_only_plays_computers_has_a_board(world, order, best):
    await alone(world, "Weak", [9] * 6)
    good = await alone(world, "Good", [0, 0, 0, 0, 3])
    await alone(world, "Once", [0])
    board = await board_for(good)

    await view(good, order, board)

    assert text(board).splitlines()[2:4] == [f"**Good 📍** · {best}", "-# total 3 · 5 deals · 4 wins"]
    assert (names(board), places(board)) == (["Good", *["Weak", "Once"][:: -1 if order == "net" else 1]], [])


@pytest.mark.parametrize("order", ["rating", "per deal", "net"])
async def test_equal_figures_share_a_place(world, order):
    for number, (name, penalty) in enumerate({"Ann": 2, "Bob": 1, "Cat": 9, "Dan": 1}.items(), 1):
        await record(world, [person := world.person(name), Person(-number, "")], *[[penalty, 0]] * 5, size=2)
    board = await board_for(person)
    await view(person, order, board)
    assert places(board) == [(1, "Bob"), (1, "Dan"), (3, "Ann"), (4, "Cat")]


async def test_pages_and_the_readers_own_row(world):
    people = [await in_company(world, f"P{n}", [n] * 5) for n in range(1, 2 * ROWS_A_PAGE + 3)]
    everyone, reader = [person.name for person in people], people[ROWS_A_PAGE]
    board = await board_for(reader)
    await view(reader, "per deal", board)
    assert buttons_of(board.components)["‹"]["disabled"]
    assert names(board) == everyone[: ROWS_A_PAGE + 1]
    assert f"**{ROWS_A_PAGE + 1}. {reader.name} 📍**" in text(board)

    await reader.tap("›", "View", "Back", on=board)
    assert (names(board), "2/3" in text(board)) == (everyone[ROWS_A_PAGE:-2], True)
    await reader.tap("›", on=board)
    assert names(board) == [*everyone[-2:], reader.name]
    assert buttons_of(board.components)["›"]["disabled"]


async def test_a_tap_on_the_public_board_is_answered_privately_in_the_tappers_language(world):
    ann, bob = await alone(world, "Ann", [1]), world.person("Bob")
    world.locales[bob.id] = "zh-TW"
    public = (await ann.command("leaderboard")).response
    before = text(public)

    await bob.tap("Duel", on=public)
    [own] = bob.private
    assert "排行榜" in text(own)
    await bob.tap("大老二", on=own)

    assert (len(bob.private), names(own), text(public), public.ephemeral) == (1, ["Ann"], before, False)


async def test_repeats_in_a_channel_are_private_for_ten_minutes(world):
    ann, bob = await alone(world, "Ann", [1]), world.person("Bob")
    for person in [ann, bob] * 15:
        assert names((await person.command("leaderboard")).response) == ["Ann"]
        await world.wait(19)
    assert len(world.public()) == 1
    await ann.at(other := world.guild.create_text_channel("other")).command("leaderboard")
    assert len(world.public(other)) == 1
    await world.wait(31)
    await bob.command("leaderboard")
    assert len(world.public()) == 2


async def test_rows_with_like_names_are_told_apart(world):
    for name in ("Ann", "Bob"):
        person = await alone(world, f"Harbour Tigers {name}", [1])
    assert re.findall("Ann|Bob", text(await board_for(person))) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("people", "option", "hints", "counts"),
    [
        (1, "Hints: only if alone", True, False),
        (2, "Beginner", False, True),
        (2, "Hints: only if alone", False, True),
        (2, "Hints: allowed", True, False),
        (2, "Pusoy Dos", False, True),
    ],
)
async def test_whether_a_deal_is_competitive_is_settled_as_it_is_dealt(world, people, option, hints, counts):
    ann, *_others = everyone = await world.lobby(people)
    await ann.set_options(option)
    await ann.tap("Deal")
    await world.simulator.restart()
    await ann.command("hand")
    assert ("Hint" in labels(ann.panel)) == hints
    assert ("This deal is competitive" in await ann.details()) == counts

    if not hints:
        world.simulator.aim_click(ann.actor, ann.panel, f"AskHint:{ann.table_id}")()
        await world.wait(0)
        assert "Hints are off" in ann.sees
    for person in everyone:
        await person.leave()

    board = await board_for(ann)
    assert "Ann" in names(board)
    assert ("· rating 1" in text(board)) == counts


async def test_an_admin_sets_the_view_that_comes_first(world):
    await in_company(world, "Steady", [1] * 5, pars=(9, -3, -3, -3))
    await in_company(world, "Poor", [2] * 5, pars=(-9, 3, 3, 3))
    admin = world.person("Ann", manage_guild=True)
    assert names(await board_for(admin)) == ["Poor", "Steady"]
    await choose_settings(admin, "order", "By penalty", "period", "All time")

    board = await board_for(admin)

    assert (names(board), "Big Two · All time" in text(board)) == (["Steady", "Poor"], True)
    assert names(await end_season(admin)) == ["Steady", "Poor"]


async def test_every_one_of_many_seasons_can_be_reached(world):
    ann = await alone(world, "Ann", [1])
    for season in range(1, 50):
        world.sql("INSERT INTO seasons (guild_id, number, ended_at) VALUES (?, ?, 0)", world.guild.id, season)
    board = await board_for(ann)
    for _ in range(4):
        await ann.tap("View", on=board)
        await ann.choose([name for name in ann.options(board) if name.startswith("Season")][-1], on=board)
        if names(board):
            break
    assert "Season 1\n" in text(board)


@pytest.mark.parametrize("control", ["EndSeason:1", "Export:1", "PlanSeasons"])
async def test_an_admins_button_is_refused_to_anyone_else(world, control):
    ann = await alone(world, "Ann", [1])
    world.simulator.aim_click(ann.actor, await board_for(ann), control)()
    await world.wait(0)
    assert "Manage Server" in ann.told
    assert world.sql("SELECT * FROM seasons") == []
