import re

import pytest

from bot.demo.script import buttons_of
from bot.features.standings.board_store import ROWS_A_PAGE
from bot.storage.records import Person
from tests.archive import record
from tests.world import http_error, labels, text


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


async def test_an_empty_leaderboard_says_how_to_start(world):
    assert "/bigtwo start" in text(await board_for(world.person("Ann")))


async def test_rank_is_by_penalty_per_deal_and_newcomers_follow(world):
    await in_company(world, "Lucky", [0, 0, 0, 0])
    await in_company(world, "Rare", [3, 3, 3, 3, 3])
    await in_company(world, "Keen", [0, 4] * 10)

    board = await board_for(world.person("Ann"))

    assert text(board).splitlines()[2:8] == [
        "**1. Keen** · **2.0 a deal**",
        "-# total 40 · 20 deals · 10 wins",
        "**2. Rare** · **3.0 a deal**",
        "-# total 15 · 5 deals · 0 wins",
        "**Lucky** · 0.0 a deal · provisional",
        "-# total 0 · 4 deals · 4 wins",
    ]
    assert labels(board) == ["View", "Duel"]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("per deal", "Keen Rare Rash"),
        ("total", "Rare Keen Rash"),
        ("wins", "Rash Keen Rare"),
        ("rating", "Rare Rash Keen"),
        ("net", "Rare Keen Rash"),
    ],
)
async def test_each_order_keeps_the_cumulative_penalty_on_every_row(world, order, expected):
    rare, keen = world.person("Rare"), await in_company(world, "Keen", [1] * 14 + [0])
    await record(world, [rare, keen], *[[3, 4]] * 5)
    await in_company(world, "Rash", [0, 0, 0, 39, 39])
    board = await board_for(rare)

    await view(rare, order, board)

    assert names(board) == expected.split()
    assert sorted(re.findall(r"total (\d+)", text(board))) == ["15", "34", "78"]


async def test_the_first_board_goes_by_deals_with_other_people_and_lists_the_rest(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await record(world, [ann, bob], *[[2, 4]] * 5)
    await record(world, [bob], *[[0]] * 15)
    await alone(world, "Solo", [0, 0, 0, 0, 3])
    await in_company(world, "New", [9])

    board = await board_for(ann)

    assert text(board).splitlines()[1:10] == [
        "-# Big Two · Season 1 · Two or more people",
        "**1. Ann 📍** · **2.0 a deal**",
        "-# total 10 · 5 deals · 0 wins",
        "**2. Bob** · **4.0 a deal**",
        "-# total 20 · 5 deals · 0 wins",
        "**New** · 9.0 a deal · provisional",
        "-# total 9 · 1 deal · 0 wins",
        "**Solo** · unranked",
        "-# total 3 · 5 deals · only alone",
    ]
    await view(ann, "All deals", board)
    assert names(board) == ["Solo", "Bob", "Ann", "New"]


@pytest.mark.parametrize(
    ("choices", "winners"),
    [
        ((), []),
        (("order", "By wins"), []),
        (("order", "By net points"), []),
        (("order", "By rating"), []),
        (("Leaderboard deals", "Competitive"), []),
        (("Leaderboard deals", "All deals"), ["Solo"]),
    ],
)
async def test_beating_random_alone_wins_a_season_only_if_an_admin_counts_all_deals(world, choices, winners):
    admin = world.person("Ann", manage_guild=True)
    await alone(world, "Solo", [0] * 5, size=2, level="random")
    await choose_settings(admin, *choices)
    await world.simulator.restart()
    announcement = await end_season(admin)
    assert (names(announcement), "no winner" in text(announcement)) == (winners, not winners)


async def test_pages_and_the_readers_own_row(world):
    people = [await in_company(world, f"P{n}", [n] * 5) for n in range(1, 2 * ROWS_A_PAGE + 3)]
    everyone, reader = [person.name for person in people], people[ROWS_A_PAGE]
    board = await board_for(reader)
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


async def test_only_competitive_deals(world):
    fair = await in_company(world, "Fair", [1])
    await in_company(world, "Hard", [1], level="expert")
    await record(world, [world.person(f"Friend{n}") for n in range(4)], [0, 2, 3, 4], level="easy")
    await in_company(world, "Easy", [1], level="easy")
    await in_company(world, "Random", [1], level="random")
    await in_company(world, "Short", [1], size=3)
    board = await board_for(fair)

    async def listed():
        found = set(names(board))
        if "›" in labels(board):
            await fair.tap("›", on=board)
        return found | set(names(board))

    assert len(await listed()) == 9

    await view(fair, "Competitive", board)

    assert sorted(await listed()) == ["Fair", "Friend0", "Friend1", "Friend2", "Friend3", "Hard"]


@pytest.mark.parametrize(
    ("people", "option", "hints", "counts"),
    [
        (1, "Hints: only if alone", True, False),
        (1, "Hints: off", False, True),
        (2, "Hints: only if alone", False, True),
        (2, "Hints: allowed", True, False),
        (2, "Pusoy Dos", False, False),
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
    await view(ann, "Competitive", board)
    assert ("Ann" in names(board)) == counts


async def test_an_admin_sets_the_view_that_comes_first(world):
    await in_company(world, "Steady", [1] * 5)
    await in_company(world, "Rash", [0, 39, 39, 39, 39])
    admin = world.person("Ann", manage_guild=True)
    await choose_settings(admin, "order", "By wins", "period", "All time", "Leaderboard deals", "Competitive")

    board = await board_for(admin)

    assert names(board) == ["Rash", "Steady"]
    assert "All time · Competitive deals" in text(board)


async def test_ending_a_season(world):
    admin = world.person("Ann", manage_guild=True)
    await record(world, [admin, world.person("Bob")], *[[2, 1]] * 5)
    await alone(world, "Lucky", [0] * 5)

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
    await admin.leave()
    await world.wait(2)
    [(penalty,)] = world.sql("SELECT penalty FROM results WHERE number = 11 AND seat = 0")
    assert f"-# Season: {penalty}\n" in await admin.details()
    board = await board_for(admin)
    assert names(board) == ["Ann"]
    await view(admin, "Season 1", board)
    assert (names(board), "total 10 ·" in text(board)) == (["Bob", "Ann", "Lucky"], True)
    await view(admin, "All time", board)
    await view(admin, "All deals", board)
    assert f"total {10 + penalty} ·" in text(board)


async def test_winners_are_announced_though_nobody_is_rated_and_discord_stumbles(world):
    admin = world.person("Ann", manage_guild=True)
    await record(world, [admin], *[[39]] * 5)
    await alone(world, "Bob", [1] * 5)
    await choose_settings(admin, "order", "By rating", "Leaderboard deals", "All deals")

    async def fail_follow_ups(call):
        if call.method == "POST" and call.path.startswith("/webhooks"):
            raise http_error(503)

    world.before_call = fail_follow_ups
    await admin.command("season", "bigtwo-admin")
    await admin.tap("End the season", on=admin.private[-1])

    [announcement] = world.public()
    assert (names(announcement), "By penalty per deal" in text(announcement)) == (["Bob", "Ann"], True)


@pytest.mark.parametrize("anyone_won", [True, False])
async def test_a_season_by_wins_is_won_only_with_a_win(world, anyone_won):
    admin = world.person("Ann", manage_guild=True)
    await record(world, [admin, world.person("Bob")], [1, 0 if anyone_won else 2], *[[1, 2]] * 5)
    await choose_settings(admin, "order", "By wins")

    announcement = await end_season(admin)

    assert names(announcement) == ["Bob"] * anyone_won
    assert ("Nobody won a deal with other people" in text(announcement)) != anyone_won


@pytest.mark.parametrize("forgotten", ["never", "before", "meanwhile"])
async def test_a_season_with_nobody_placed_has_no_winner(world, forgotten):
    admin = world.person("Ann", manage_guild=True)
    bob = await in_company(world, "Bob", [0] * (4 if forgotten == "never" else 5))

    async def forget():
        await bob.command("forget-me")
        await bob.tap("Forget me", on=bob.private[-1])

    if forgotten == "before":
        await forget()
    announcement = await end_season(admin, forget if forgotten == "meanwhile" else None)

    assert ("Season 1 has no winner" in text(announcement), names(announcement)) == (True, [])


async def test_every_one_of_many_seasons_can_be_reached(world):
    ann = await alone(world, "Ann", [1])
    for season in range(1, 50):
        world.sql("INSERT INTO seasons VALUES (?, ?, 0)", world.guild.id, season)
    board = await board_for(ann)
    for _ in range(4):
        await ann.tap("View", on=board)
        await ann.choose([name for name in ann.options(board) if name.startswith("Season")][-1], on=board)
        if names(board):
            break
    assert "Season 1 ·" in text(board)


@pytest.mark.parametrize("control", ["EndSeason:1", "Export:1"])
async def test_an_admins_button_is_refused_to_anyone_else(world, control):
    ann = await alone(world, "Ann", [1])
    world.simulator.aim_click(ann.actor, await board_for(ann), control)()
    await world.wait(0)
    assert "Manage Server" in ann.told
    assert world.sql("SELECT * FROM seasons") == []
