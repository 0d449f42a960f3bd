import asyncio
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from importlib import resources

import aiosqlite
import pytest

from bot.errors import HostError
from bot.storage.database import Database
from bot.storage.schema import check_file, migrate, migration_scripts

LATEST = len(migration_scripts())


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
async def path(tmp_path):
    path = (
        tmp_path / "odd name #1?" / "bigtwo.sqlite3"
        if sys.platform != "win32"
        else tmp_path / "bigtwo.sqlite3"
    )
    database = await Database.open(path)
    await database.write("INSERT INTO people VALUES (1, 2, 'Ann', NULL)")
    await database.close()
    return path


async def upgrade(path, *scripts):
    """Migrate as a later release with these extra migrations would."""
    folder = shutil.copytree(resources.files("migrations"), "later", dirs_exist_ok=True)
    for number, script in enumerate(scripts, start=LATEST + 1):
        (path.parent.parent / folder / f"{number:04}_later.sql").write_text(script)
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        await migrate(connection, path, path.parent.parent / folder)


def test_migrations_are_numbered_without_gaps():
    names = sorted(
        file.name for file in resources.files("migrations").iterdir() if file.name.endswith(".sql")
    )
    assert [int(name[:4]) for name in names] == list(range(1, LATEST + 1))


async def test_a_new_database_is_private_and_current(path):
    assert check_file(path, thoroughly=True) == LATEST
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    assert [file.name for file in path.parent.iterdir()] == [path.name]


async def test_an_upgrade_takes_a_backup_first(path):
    await upgrade(path, "DELETE FROM people;")
    [backup] = (path.parent / "backups").iterdir()
    assert sql(path, "PRAGMA user_version") == [(LATEST + 1,)]
    assert (check_file(backup), sql(backup, "SELECT name FROM people")) == (LATEST, [("Ann",)])


async def test_an_upgrade_that_is_tried_again_keeps_one_copy_of_each_state(path):
    for number, name in enumerate(["Old", "Ann", "Ann", "Ann"]):
        sql(path, f"UPDATE people SET name = '{name}'")
        with pytest.raises(sqlite3.Error):
            await upgrade(path, "DELETE FROM people; SELECT nonsense;")
        newest = max((path.parent / "backups").iterdir())  # As if each try were on a day of its own.
        newest.rename(newest.with_name(f"bigtwo-before-format-{LATEST + 1}-2001-01-1{number}-000000.sqlite3"))
    copies = sorted((path.parent / "backups").iterdir())
    assert [sql(copy, "SELECT name FROM people") for copy in copies] == [[("Old",)], [("Ann",)]]


async def test_migrations_apply_all_or_none(path):
    with pytest.raises(sqlite3.Error):
        await upgrade(path, "DELETE FROM people;", "CREATE TABLE half (a); SELECT nonsense;")
    assert check_file(path) == LATEST
    assert sql(path, "SELECT name FROM people") == [("Ann",)]
    assert sql(path, "SELECT * FROM sqlite_master WHERE name = 'half'") == []


@pytest.mark.parametrize("left_a_log", [False, True])
async def test_a_newer_database_is_refused_and_untouched(path, tmp_path, left_a_log):
    with closing(sqlite3.connect(path, isolation_level=None)) as newer:
        newer.execute("PRAGMA user_version = 999")
        if left_a_log:  # As a kill would.
            path = shutil.copytree(path.parent, tmp_path / "killed") / path.name

    def contents():
        return {file.name: file.read_bytes() for file in path.parent.iterdir() if "-shm" not in file.name}

    before = contents()
    with pytest.raises(HostError, match="newer bigtwo"):
        await Database.open(path)
    assert contents() == before


async def test_files_that_are_not_ours_are_refused(tmp_path):
    sql(tmp_path / "theirs", "CREATE TABLE recipes (name)")
    (tmp_path / "text").write_text("not a database at all " * 10)
    for name, cause in [
        ("theirs", "another program"),
        ("text", "not a database"),
        ("", "folder"),
        ("text/x", "Can't use"),
    ]:
        with pytest.raises(HostError, match=cause):
            await Database.open(tmp_path / name)


async def test_a_cancelled_transaction_still_finishes_whole(path):
    database, half_way, carry_on = await Database.open(path), threading.Event(), threading.Event()

    def work(connection):
        connection.execute("INSERT INTO people VALUES (1, 3, 'Bob', NULL)")
        half_way.set()
        carry_on.wait()
        connection.execute("INSERT INTO people VALUES (1, 4, 'Cat', NULL)")

    caller = asyncio.create_task(database.transact(work))
    await asyncio.to_thread(half_way.wait)
    caller.cancel()
    assert len(await database.read("SELECT * FROM people")) == 1
    carry_on.set()
    await database.close()
    assert len(sql(path, "SELECT * FROM people")) == 3
