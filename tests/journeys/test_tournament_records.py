"""What a tournament leaves behind, and how strikes, bars and forget-me reach it."""

import csv
import json

from bot.features.history.export import CSV_ENCODING, files_of
from bot.features.tournament.tournament import Status
from bot.runtime.clock import HOUR
from bot.storage.erasing import erase_server
from tests.standings import forget, records_for, rule
from tests.stored import STORES
from tests.tournament import Club, rows
from tests.world import labels, text

SHORT = ("1 round", "2 deals a round")


async def finished(world, people=5):
    club = await Club.playing(world, people, *SHORT)
    await club.finish()
    return club


def leader(club):
    return next(person for person in club.people if person.name == rows(club.shown)[0][1])


async def stats_of(reader, person):
    return text((await reader.command("stats", member=person.actor)).response)


async def test_the_title_is_in_records_and_stats_and_its_deals_say_where_they_were_played(world):
    club = await finished(world)
    winner, reader = leader(club), club.organiser
    other = next(person for person in club.people if person is not winner)
    assert "Tournaments won: **1**" in await stats_of(reader, winner)
    assert "Tournaments won" not in await stats_of(reader, other)
    records = await records_for(reader)
    assert f"Tournament 1 🏆 **{winner.name}**" in text(records)
    await reader.tap("Tournaments", on=records)
    await reader.choose("Tournament 1", on=reader.private[-1])
    assert rows(reader.told) == rows(club.shown)

    history = text((await reader.command("history")).response)
    assert [history.count(f"Tournament 1, round 1, table {number}") for number in (1, 2)] == [2, 2]
    await world.deal([reader])
    await world.skip_to_result([reader])
    files = files_of(world.path, world.guild.id, 1, 5)
    spots = [(each["tournament"], each["round"], each["table"]) for each in json.loads(files["deals.json"])]
    assert spots == [(1, 1, 1), (1, 1, 2), (1, 1, 1), (1, 1, 2), (None, None, None)]
    sheet = list(csv.DictReader(files["deals.csv"].decode(CSV_ENCODING).splitlines()))
    assert [[sheet[line][name] for name in ("tournament", "round", "table")] for line in (4, -1)] == [
        ["1", "1", "2"],
        ["", "", ""],
    ]


async def test_a_strike_reaches_the_podium_and_the_title_and_can_be_undone(world):
    club = await finished(world)
    admin, winner, before = world.person("Admin", manage_guild=True), leader(club), rows(club.shown)
    await world.wait(HOUR)
    await world.simulator.restart()
    theirs = [number for (number,) in world.sql("SELECT number FROM results WHERE user_id = ?", winner.id)]
    for number in theirs:
        await rule(admin, "strike", "Strike it", deal=number)
    await world.wait(5)
    [podium] = club.messages
    assert [row[2:] for row in rows(text(podium)) if row[1] == winner.name] == [(0, 0)]
    first = {name for place, name, *_figures in rows(club.shown) if place == 1}
    assert {
        name for (name,) in world.sql("SELECT name FROM tournament_titles JOIN people USING (user_id)")
    } == first
    assert first != {winner.name}
    for number in theirs:
        await rule(admin, "strike", "Restore it", deal=number)
    await world.wait(5)
    assert (rows(club.shown), world.sql("SELECT user_id FROM tournament_titles")) == (before, [(winner.id,)])


async def test_a_barred_member_is_out_of_it_until_the_bar_is_lifted(world):
    club = await Club.signed_up(world, 6, "1 round")
    admin, (ann, bob, *_others) = world.person("Admin", manage_guild=True), club.people
    await rule(admin, "bar", "Bar them", member=bob.actor)
    assert "barred" in await club.tap(bob, "Join")
    await world.wait(2)
    assert "5 players" in club.shown
    await club.tap(club.organiser, "Start")
    await world.wait(2)
    await rule(admin, "bar", "Bar them", member=ann.actor)
    await club.skip_deals()
    await world.wait(16)
    assert (club.table_of(ann), ann.name in club.shown) == (None, False)
    await rule(admin, "bar", "Lift the bar", member=ann.actor)
    assert (await club.state()).status_of(ann.id) is Status.WITHDRAWN
    await club.tap(ann, "Join")
    await club.finish()
    assert world.sql("SELECT deal FROM tournament_scores WHERE user_id = ?", ann.id) == [(1,), (3,)]


async def test_a_winner_who_is_barred_or_forgotten_leaves_the_records_and_nobody_inherits(world):
    club = await finished(world)
    admin, winner = world.person("Admin", manage_guild=True), leader(club)

    async def is_shown():
        await club.tap(admin, "Standings")
        places = [place for place, *_rest in rows(admin.told)]
        assert places[-4:] == [2, 3, 4, 5]
        return 1 in places, "Tournaments" in labels(await records_for(admin))

    await rule(admin, "bar", "Bar them", member=winner.actor)
    assert await is_shown() == (False, False)
    await rule(admin, "bar", "Lift the bar", member=winner.actor)
    assert await is_shown() == (True, True)
    await world.wait(HOUR)
    await forget(winner)
    assert await is_shown() == (False, False)
    assert_nowhere(world, winner)


async def test_forget_me_between_deals_or_at_the_sign_up_takes_someone_out(world):
    club = await Club.signed_up(world, 6, *SHORT)
    ann, bob, *_others = club.people
    await forget(ann)
    await club.tap(club.organiser, "Start")
    await world.wait(2)
    await bob.command("forget-me")
    assert "You have a seat" in bob.told
    await club.skip_deals()
    await forget(bob)
    await club.finish()
    assert len(rows(club.shown)) == 4
    assert_nowhere(world, ann)
    assert_nowhere(world, bob)


async def test_a_server_that_is_erased_keeps_no_tournament(world):
    club = await finished(world)
    await club.organiser.command("tournament")
    world.sql("UPDATE servers SET removed_at = 1")
    await erase_server(world.simulator.database, world.guild.id, STORES)
    for table in ("tournaments", "tournament_scores", "tournament_titles"):
        assert world.sql(f"SELECT * FROM {table}") == []


def assert_nowhere(world, person):
    for (table,) in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        stored = str(world.sql(f"SELECT * FROM {table}"))
        assert (table, str(person.id) in stored, person.name in stored) == (table, False, False)
