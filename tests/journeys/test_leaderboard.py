import re

import pytest

from bot.demo.script import buttons_of
from tests.archive import record
from tests.world import http_error, labels, text


async def alone(world, name, penalties, **options):
    person = world.person(name)
    await record(world, [person], *([penalty] for penalty in penalties), **options)
    return person


async def board_for(person):
    return (await person.command("leaderboard")).response


def names(board):
    return re.findall(r"^\*\*(?:\d+\. )?(\w+)", text(board), re.MULTILINE)


async def test_an_empty_leaderboard_says_how_to_start(world):
    assert "/bigtwo start" in text(await board_for(world.person("Ann")))


async def test_rank_is_by_penalty_per_deal_and_newcomers_follow(world):
    await alone(world, "Lucky", [0, 0, 0, 0])
    await alone(world, "Rare", [3, 3, 3, 3, 3])
    await alone(world, "Keen", [0, 4] * 10)

    board = await board_for(world.person("Ann"))

    assert text(board).splitlines()[2:8] == [
        "**1. Keen** · **2.0 a deal**",
        "-# total 40 · 20 deals · 10 wins",
        "**2. Rare** · **3.0 a deal**",
        "-# total 15 · 5 deals · 0 wins",
        "**Lucky** · 0.0 a deal · provisional",
        "-# total 0 · 4 deals · 4 wins",
    ]
    assert labels(board) == ["Duel"]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("per deal", "Keen Rare Rash"),
        ("total", "Rare Keen Rash"),
        ("wins", "Rash Keen Rare"),
        ("rating", "Rare Keen Rash"),
    ],
)
async def test_each_order_keeps_the_cumulative_penalty_on_every_row(world, order, expected):
    rare, keen = world.person("Rare"), await alone(world, "Keen", [1] * 14 + [0])
    await record(world, [rare, keen], *[[3, 4]] * 5)
    await alone(world, "Rash", [0, 0, 0, 39, 39])
    board = await board_for(rare)

    await rare.choose(order, on=board)

    assert names(board) == expected.split()
    assert sorted(re.findall(r"total (\d+)", text(board))) == ["15", "34", "78"]


async def test_pages_and_the_readers_own_row(world):
    people = [await alone(world, f"P{n}", [n] * 5) for n in range(1, 24)]
    reader = people[14]
    board = await board_for(reader)
    assert buttons_of(board.components)["Previous"]["disabled"]
    assert names(board)[9:] == ["P10", "P15"]
    assert "**15. P15 📍**" in text(board)

    await reader.tap("Next", on=board)
    assert (names(board).count("P15"), "Page 2 of 3" in text(board)) == (1, True)
    await people[0].tap("Next", on=board)
    assert names(board) == ["P21", "P22", "P23", "P1"]
    assert buttons_of(board.components)["Next"]["disabled"]


async def test_only_competitive_deals(world):
    fair = await alone(world, "Fair", [1])
    await alone(world, "Hard", [1], level="expert")
    await record(world, [world.person(f"Friend{n}") for n in range(4)], [0, 2, 3, 4], level="easy")
    await alone(world, "Easy", [1], level="easy")
    await alone(world, "Random", [1], level="random")
    await alone(world, "Short", [1], size=3)
    board = await board_for(fair)
    assert len(names(board)) == 9

    await fair.choose("Competitive", on=board)

    assert sorted(names(board)) == ["Fair", "Friend0", "Friend1", "Friend2", "Friend3", "Hard"]


@pytest.mark.parametrize(
    ("preset", "hint", "counts"),
    [("classic", False, True), ("pusoy-dos", False, False), ("classic", True, False)],
)
async def test_other_rules_or_a_hint_make_a_deal_friendly_but_leaving_does_not(world, preset, hint, counts):
    ann = world.person("Ann")
    await ann.command("start", rules=preset)
    await ann.tap("Deal", *["Hint"] * hint)
    await ann.command("leave")
    board = await board_for(ann)
    assert names(board) == ["Ann"]
    await ann.choose("Competitive", on=board)
    assert names(board) == ["Ann"] * counts


async def test_an_admin_sets_the_view_that_comes_first(world):
    await alone(world, "Steady", [1] * 5)
    await alone(world, "Rash", [0, 39, 39, 39, 39])
    admin = world.person("Ann", manage_guild=True)
    settings = (await admin.command("settings", "bigtwo-admin")).response
    for choice in ("order", "By wins", "period", "All time", "Leaderboard deals", "Competitive"):
        await admin.choose(choice, on=settings)

    board = await board_for(admin)

    assert names(board) == ["Rash", "Steady"]
    assert "All time · Competitive deals" in text(board)


async def test_ending_a_season(world):
    admin = world.person("Ann", manage_guild=True)
    await record(world, [admin, world.person("Bob")], *[[2, 1]] * 5)
    await alone(world, "Lucky", [0])

    await admin.command("season", "bigtwo-admin")
    await admin.tap("Cancel", on=admin.private[-1])
    assert world.sql("SELECT * FROM seasons") == []
    await admin.command("season", "bigtwo-admin")
    taps = [admin.aim("End the season", on=admin.private[-1]) for _ in range(2)]
    for tap in taps:
        tap()
        await world.wait(1)

    [announcement] = world.public()
    assert "Winners of season 1" in text(announcement)
    assert names(announcement) == ["Bob", "Ann"]
    await admin.command("season", "bigtwo-admin")
    assert "Season 2 has no deals yet" in admin.told

    await world.deal([admin])
    await admin.command("leave")
    await world.wait(2)
    [(penalty,)] = world.sql("SELECT penalty FROM results WHERE number = 7 AND seat = 0")
    assert f"penalty **{penalty}** · total {penalty}\n" in text(world.table())
    board = await board_for(admin)
    assert names(board) == ["Ann"]
    await admin.choose("Season 1", on=board)
    assert (names(board), "total 10 ·" in text(board)) == (["Bob", "Ann", "Lucky"], True)
    await admin.choose("All time", on=board)
    assert f"total {10 + penalty} ·" in text(board)


async def test_winners_are_announced_though_nobody_is_rated_and_discord_stumbles(world):
    admin = world.person("Ann", manage_guild=True)
    await record(world, [admin], *[[39]] * 5)
    await alone(world, "Bob", [1] * 5)
    settings = (await admin.command("settings", "bigtwo-admin")).response
    await admin.choose("order", on=settings)
    await admin.choose("By rating", on=settings)

    async def fail_follow_ups(call):
        if call.method == "POST" and call.path.startswith("/webhooks"):
            raise http_error(503)

    world.before_call = fail_follow_ups
    await admin.command("season", "bigtwo-admin")
    await admin.tap("End the season", on=admin.private[-1])

    [announcement] = world.public()
    assert (names(announcement), "By penalty per deal" in text(announcement)) == (["Bob", "Ann"], True)


async def test_every_one_of_many_seasons_can_be_reached(world):
    ann = await alone(world, "Ann", [1])
    for season in range(1, 50):
        world.sql("INSERT INTO seasons VALUES (?, ?, 0)", world.guild.id, season)
    board = await board_for(ann)
    for _ in range(4):
        await ann.choose([name for name in ann.options(board) if name.startswith("Season")][-1], on=board)
        if names(board):
            break
    assert "Season 1 ·" in text(board)


@pytest.mark.parametrize("control", ["end_season:0:1:", "export:0:1:"])
async def test_an_admins_button_is_refused_to_anyone_else(world, control):
    ann = await alone(world, "Ann", [1])
    world.simulator.aim_click(ann.actor, await board_for(ann), control)()
    await world.wait(0)
    assert "Manage Server" in ann.told
    assert world.sql("SELECT * FROM seasons") == []
