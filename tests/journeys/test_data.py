"""Exports, and removing a person's or a server's data."""

import asyncio
import csv
import json
import sqlite3
import threading
from contextlib import closing
from io import StringIO

import pytest

from bot.features.history import downloads
from tests.archive import record
from tests.world import labels, text

DAY = 24 * 3600


def sheet(files):
    assert files["deals.csv"].startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(files["deals.csv"].decode("utf-8-sig"))))


def everything(world):
    tables = [name for (name,) in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table: world.sql(f"SELECT * FROM {table}") for table in tables}


def on_disk(world):
    return b"".join(file.read_bytes() for file in world.path.parent.glob("*.sqlite3*"))


async def forget(person):
    await person.command("forget-me")
    await person.tap("Forget me", on=person.private[-1])


async def test_an_export_keeps_names_and_ids_as_text_and_leaves_out_live_deals(world):
    admin = world.person("小明", manage_guild=True)
    awkward = ["=1+1", "+1", "-1", "@x", "007", "1e5", "TRUE", "Mar 3", "\t=x", "＝1", "'x"]
    plain = ['a,"b"\nc', "Ann", "Truex"]
    for name in awkward + plain:
        await record(world, [world.person(name), admin], None, level="easy")
    await record(world, [world.person("Bob", world.env.create_guild().create_text_channel("cards"))], [1])
    await world.deal([admin], seed=2**200)

    files = world.files((await admin.command("export", "bigtwo-admin")).response)

    rows, deals = sheet(files), json.loads(files["deals.json"])
    assert [row["name"] for row in rows[::4]] == [f"'{name}" for name in awkward] + plain
    assert [deal["seats"][0]["name"] for deal in deals] == awkward + plain
    assert (rows[1]["name"], rows[1]["user_id"], rows[2]["computer"]) == ("小明", f"'{admin.id}", "easy")
    assert (deals[0]["server_id"], deals[0]["seats"][1]["user_id"]) == (str(world.guild.id), str(admin.id))
    stored = world.sql("SELECT penalty FROM results WHERE guild_id = ?", world.guild.id)
    assert [(int(row["penalty"]),) for row in rows] == stored
    assert f"{2**200:064x}".encode() not in b"".join(files.values())


async def test_a_large_export_comes_in_parts(world, monkeypatch):
    monkeypatch.setattr(downloads, "DEALS_AN_EXPORT", 2)
    admin = world.person("Ann", manage_guild=True)
    await admin.command("export", "bigtwo-admin")
    assert "No deal has been finished" in admin.told
    await record(world, [admin], [1], [2], [3])

    await admin.command("export", "bigtwo-admin")
    await admin.tap("Older deals", on=admin.private[-1])

    newer, older = admin.private[-2:]
    assert [{row["deal"] for row in sheet(world.files(part))} for part in (newer, older)] == [
        {"2", "3"},
        {"1"},
    ]
    assert labels(older) == []


async def test_forgetting_leaves_no_trace_and_the_others_whole(world):
    gone, bob = world.person("Zebedee", avatar="abc123"), world.person("Bob")
    elsewhere = gone.at(world.env.create_guild().create_text_channel("cards"))
    await record(world, [elsewhere], [3])
    await world.deal([gone, bob])
    await gone.tap("By suit")
    await world.skip_to_result([gone, bob])
    his = "SELECT * FROM results WHERE user_id = ?"
    before = world.sql(his, bob.id), world.moves()

    await gone.command("forget-me")
    await gone.tap("Cancel", on=gone.private[-1])
    assert str(gone.id) in str(everything(world))
    await forget(gone)
    stored = on_disk(world)
    await world.wait(2)

    assert b"Zebedee" not in stored
    assert b"Bob" in stored
    assert "Zebedee" not in text(world.table())
    assert (world.sql(his, bob.id), world.moves()) == before
    assert "Zebedee" not in text((await bob.command("leaderboard")).response)
    history = (await bob.command("history")).response
    await bob.choose("Deal 1", on=history)
    await bob.tap("»", on=history)
    assert "**Someone**" in text(history)

    await bob.tap("Play again", on=world.table(), scrolling=True)
    await world.simulator.restart()
    assert str(gone.id) not in str(everything(world))
    await gone.command("settings")
    assert not any(o["default"] and o["value"] == "suit" for o in world.options(gone.private[-1]))


async def test_someone_who_opened_a_match_and_left_stays_forgotten(world):
    ann, bob = await world.lobby(2)
    await ann.set_options("Match of 3")
    await ann.tap("Leave")
    await bob.tap("Deal")
    await forget(ann)
    await world.skip_to_result([bob])
    await bob.tap("Next deal")
    await world.wait(2)
    assert bob.hand
    assert str(ann.id) not in str(everything(world))


@pytest.mark.parametrize("left", [False, True])
async def test_nobody_is_forgotten_while_seated(world, left):
    ann = world.person("Ann")
    elsewhere = ann.at(world.guild.create_text_channel("other"))
    question = (await elsewhere.command("forget-me")).response
    await world.deal([ann, world.person("Bob")])
    if left:
        await ann.leave()

    await elsewhere.tap("Forget me", on=question)
    assert "You have a seat" in elsewhere.told
    await ann.command("forget-me")
    assert "You have a seat" in ann.told
    assert ("Ann",) in world.sql("SELECT name FROM people")


async def test_a_challenge_does_not_stand_in_the_way(world):
    ann, bob = world.person("Ann"), world.person("Zebedee")
    await ann.command("duel", opponent=bob.actor)
    await forget(bob)
    await world.wait(2)
    assert "Someone called the duel off" in ann.told
    assert str(bob.id) not in str(everything(world))


async def test_a_seat_taken_at_the_same_moment_stops_the_forgetting(world):
    await world.person("Ann").command("start")
    zed = world.person("Zed")
    turn_a_page = zed.aim("Next", on=(await zed.command("rules")).response)  # So that it is no double tap.
    question = (await zed.command("forget-me")).response
    join, confirm = zed.aim("Join", on=world.table()), zed.aim("Forget me", on=question)
    disk_is_free = threading.Event()
    slow_write = asyncio.create_task(world.simulator.database.transact(lambda _: disk_is_free.wait()))
    for tap in (join, turn_a_page, confirm):
        tap()
        for _ in range(30):
            await asyncio.sleep(0)
    disk_is_free.set()
    await slow_write
    await world.wait(1)
    assert any("You have a seat" in text(message) for message in zed.private)
    assert (zed.id,) in world.sql("SELECT user_id FROM seats JOIN people USING (user_id)")


async def test_someone_forgotten_during_a_backup_leaves_the_log_within_the_hour(world):
    gone = world.person("Zebedee")
    await record(world, [gone], [1])
    with closing(sqlite3.connect(world.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM people")
        await forget(gone)
        assert b"Zebedee" in on_disk(world)
    await world.wait(3600)
    assert b"Zebedee" not in on_disk(world)


@pytest.mark.parametrize("fate", ["removed", "removed while offline", "removed in an outage", "invited back"])
async def test_a_servers_data_goes_thirty_days_after_the_bot_does(world, fate):
    other = world.person("Bob", world.env.create_guild().create_text_channel("cards"))
    await record(world, [other], None)
    kept = everything(world)
    ann = world.person("Ann", manage_guild=True)
    await record(world, [ann, world.person("Cat")], None, *[[0, 1]] * 60)
    settings = (await ann.command("settings", "bigtwo-admin")).response
    await ann.choose("Turn time", on=settings)
    await ann.choose("2 minutes", on=settings)
    world.sql("INSERT INTO seasons (guild_id, number, ended_at) VALUES (?, 1, 0)", world.guild.id)
    world.sql("INSERT INTO podiums VALUES (?, 1, ?, 1)", world.guild.id, ann.id)
    world.sql("INSERT INTO season_plans VALUES (?, 1, 1, '2099-01-01')", world.guild.id)

    as_the_bot_knew_it = world.simulator.bot.get_guild(world.guild.id)
    guild = world.env.backend.guilds.pop(world.guild.id)
    if fate == "removed while offline":
        await world.simulator.restart()
    elif fate == "removed in an outage":
        await world.wait(3600)
    else:
        world.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await world.wait(1)
    world.sql("UPDATE servers SET removed_at = removed_at - ?", 30 * DAY - 5400)
    await world.wait(3600)
    assert len(everything(world)["deals"]) == 62
    if fate == "invited back":
        world.env.backend.guilds[guild.id] = guild
        await world.simulator.bot_hears("guild_join", as_the_bot_knew_it)
        assert world.sql("SELECT DISTINCT removed_at FROM servers") == [(None,)]
    await world.wait(3600)

    if fate == "invited back":
        assert len(everything(world)["deals"]) == 62
    else:
        assert everything(world) == kept | {"servers": [(other.channel.guild.id, None)]}
