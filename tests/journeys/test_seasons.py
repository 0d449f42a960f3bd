import re
from datetime import UTC, date, datetime
from functools import partial

import pytest

from bot.features.standings.recount import next_recount
from bot.features.standings.season_service import next_start
from tests.archive import record
from tests.daily import now
from tests.standings import (
    alone,
    board_for,
    choose_settings,
    end_season,
    forget,
    in_company,
    names,
    places,
    records_for,
    view,
)
from tests.world import http_error, text


async def test_ending_a_season(world):
    admin = world.person("Ann", manage_guild=True)
    await record(world, [admin, world.person("Bob")], *[[2, 1]] * 5)
    await alone(world, "Lucky", [0] * 5)

    await admin.command("season", "bigtwo-admin")
    assert places(admin.private[-1]) == [(1, "Bob"), (2, "Ann")]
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
    assert f"total {10 + penalty} ·" in text(board)


@pytest.mark.parametrize("order", ["By rating", "By penalty", "By net points"])
async def test_nobody_wins_a_season_alone_or_with_hints_or_in_four_deals(world, order):
    admin = world.person("Ann", manage_guild=True)
    await alone(world, "Solo", [0] * 9, size=2, level="beginner")
    await in_company(world, "Helped", [0] * 9, hints=True)
    await in_company(world, "Brief", [0] * 4)
    await choose_settings(admin, "order", order)
    announcement = await end_season(admin)
    assert (names(announcement), "no winner" in text(announcement)) == ([], True)


async def test_winners_are_announced_though_discord_stumbles(world):
    admin = world.person("Ann", manage_guild=True)
    await in_company(world, "Bob", [1] * 5)

    async def fail_follow_ups(call):
        if call.method == "POST" and call.path.startswith("/webhooks"):
            raise http_error(503)

    world.before_call = fail_follow_ups
    assert names(await end_season(admin)) == ["Bob"]


@pytest.mark.parametrize("when", ["before", "meanwhile"])
async def test_someone_forgotten_wins_nothing(world, when):
    admin, bob = world.person("Ann", manage_guild=True), await in_company(world, "Bob", [0] * 5)
    if when == "before":
        await forget(bob)
    announcement = await end_season(admin, (lambda: forget(bob)) if when == "meanwhile" else None)
    assert ("Season 1 has no winner" in text(announcement), names(announcement)) == (True, [])


async def test_a_seasons_rating_is_from_its_own_deals(world):
    ann, bob = world.person("Ann", manage_guild=True), world.person("Bob")
    await record(world, [ann, bob], *[[0, 9]] * 9)
    await end_season(ann)
    await record(world, [ann, bob], *[[9, 0]] * 5)
    elsewhere = world.env.create_guild().create_text_channel("cards")
    strangers = [world.person(name, elsewhere) for name in ("Ann", "Bob")]
    await record(world, strangers, *[[9, 0]] * 5)

    board, fresh = await board_for(ann), await board_for(strangers[0])

    assert text(board).splitlines()[2:] == text(fresh).splitlines()[2:]
    await view(ann, "All time", board)
    assert names(board) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("today", "months", "expected"),
    [
        ("2027-01-01", 1, "2027-02-01"),
        ("2027-12-31", 1, "2028-01-01"),
        ("2027-03-31", 3, "2027-04-01"),
        ("2027-04-01", 3, "2027-07-01"),
        ("2027-11-15", 3, "2028-01-01"),
    ],
)
def test_the_next_season_begins_with_a_month_or_a_quarter(today, months, expected):
    assert next_start(date.fromisoformat(today), months).isoformat() == expected


async def plan(world, length, zone="Tokyo"):
    """Returns the admin, and when the season ends."""
    admin = world.person("Ann", manage_guild=True)
    await admin.command("season", "bigtwo-admin", time_zone=zone)
    await admin.choose(length, on=admin.private[-1])
    return admin, int(re.search(r"<t:(\d+)", text(admin.private[-1]))[1])


async def until(world, when):
    """The bot is off until shortly before."""
    world.env.backend.advance_clock(when - now(world) - 1200)
    await world.simulator.restart()
    await world.wait(1200)


@pytest.mark.parametrize("length", ["monthly", "quarterly"])
async def test_seasons_end_themselves_at_the_servers_midnight(world, length):
    admin, ends_at = await plan(world, length)
    local = datetime.fromtimestamp(ends_at + 9 * 3600, UTC)
    assert (local.day, local.hour, local.minute) == (1, 0, 0)
    assert length == "monthly" or local.month % 3 == 1
    await record(world, [admin, world.person("Bob")], *[[2, 1]] * 5)
    await world.simulator.restart()

    await until(world, ends_at - 5)
    assert world.public() == []
    await world.wait(10)

    [announcement] = world.public()
    assert ("Winners of season 1" in text(announcement), names(announcement)) == (True, ["Bob", "Ann"])
    await world.simulator.restart()
    await world.wait(3600)
    assert len(world.public()) == 1
    assert "Season 1 🥇 **Bob**" in text(await records_for(admin))
    next_end = int(re.search(r"Season 2 · ends <t:(\d+)", text(await board_for(admin)))[1])
    assert round((next_end - ends_at) / 86400 / 30.5) == (1 if length == "monthly" else 3)


async def test_a_season_that_was_due_while_the_bot_was_away_ends_once_and_an_empty_one_goes_on(world):
    admin, ends_at = await plan(world, "monthly")
    await in_company(world, "Bob", [1] * 5)
    await until(world, ends_at + 70 * 86400)
    await until(world, ends_at + 140 * 86400)
    assert (len(world.public()), world.sql("SELECT number FROM seasons")) == (1, [(1,)])
    assert "Season 2 · ends" in text(await board_for(admin))


async def test_a_later_zone_brings_back_no_ended_month_and_by_hand_stops_the_plan(world):
    admin, ends_at = await plan(world, "monthly")
    await in_company(world, "Bob", [1] * 5)
    await until(world, ends_at + 60)
    await in_company(world, "Cat", [1] * 5)
    await admin.command("season", "bigtwo-admin", time_zone="Honolulu")
    await until(world, ends_at + 2 * 86400)
    await admin.command("season", "bigtwo-admin")
    await admin.choose("by hand", on=admin.private[-1])
    await until(world, ends_at + 70 * 86400)
    assert world.sql("SELECT number FROM seasons") == [(1,)]


async def test_winners_that_discord_refuses_for_a_while_are_posted_once(world):
    _admin, ends_at = await plan(world, "monthly")
    await in_company(world, "Bob", [1] * 5)

    async def fail(call):
        if call.method == "POST" and call.path.startswith("/channels"):
            raise http_error(503)

    world.before_call = fail
    await until(world, ends_at + 60)
    assert world.public() == []
    world.before_call = None
    await world.simulator.restart()
    await world.wait(3600)
    assert [names(each) for each in world.public()] == [["Bob"]]


async def test_no_season_ends_until_its_ratings_are_worked_out(world):
    admin, ends_at = await plan(world, "monthly")
    await in_company(world, "Bob", [1] * 5)
    world.env.backend.advance_clock(ends_at - now(world) - 60)
    await world.simulator.restart()
    await admin.command("season", "bigtwo-admin")
    world.sql("INSERT INTO recounts (guild_id) VALUES (?)", world.guild.id)

    await admin.tap("End the season", on=admin.private[-1])
    assert "can't end until its ratings are worked out" in text(admin.private[-1])
    assert "Ratings are being worked out" in text(await board_for(admin))
    await world.wait(600)
    assert world.sql("SELECT * FROM seasons") == []

    await world.simulator.restart()
    await world.wait(600)
    assert "Winners of season 1" in text(world.public()[-1])


async def test_winners_that_are_posted_late_have_the_places_that_were_stored(world):
    _admin, ends_at = await plan(world, "monthly")
    bob, cat = world.person("Bob"), world.person("Cat")
    await record(world, [bob, cat], *[[0, 9]] * 5)

    async def fail(call):
        if call.method == "POST" and call.path.startswith("/channels"):
            raise http_error(503)

    world.before_call = fail
    await until(world, ends_at + 60)
    await forget(bob)
    world.before_call = None
    await world.wait(3600)
    assert [places(each) for each in world.public()] == [[(2, "Cat")]]


async def test_a_season_that_ends_while_the_past_is_recounted_goes_by_all_its_deals(world):
    ann, bob = world.person("Ann", manage_guild=True), world.person("Bob")
    database = world.simulator.database
    await record(world, [ann, bob], *[[0, 1]] * 5)
    world.sql("INSERT INTO recounts (guild_id, season_due) VALUES (?, 0)", world.guild.id)
    recount = (await database.snapshot(partial(next_recount, passed_over=set()))).further(database.path)
    await record(world, [ann, bob], *[[39, 0]] * 5)
    await recount.write(database)
    assert places(await end_season(ann)) == [(1, "Bob"), (2, "Ann")]
