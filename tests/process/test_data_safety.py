"""The real process, with a database that is lost or damaged, or a backup or restore that is cut short."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.storage.backups import back_up, back_up_daily, tidy
from bot.storage.database import Database
from bot.storage.schema import check_file
from tests.damage import first_page_of, overwrite, sql
from tests.standin.process import PIPES, interrupted, until

NEW = "a new, empty database was made"


@pytest.fixture
async def backup(bigtwo):
    """The newer of two backups of a database that holds Ann."""
    await (await Database.open(bigtwo.database)).close()
    back_up_daily(bigtwo.database, 0)
    sql(bigtwo.database, "INSERT INTO people VALUES (1, 1, 'Ann', NULL)")
    return back_up(bigtwo.database, "manual")


def names(path):
    return [name for (name,) in sql(path, "SELECT name FROM people ORDER BY name")]


def leftovers(bigtwo):
    return sorted(bigtwo.folder.rglob("*.partial*"))


def spoil(database, how):
    if how == "missing":
        database.unlink()
    elif how == "empty":
        database.write_bytes(b"")
    else:
        overwrite(database, first_page_of(database, "results"))


@pytest.mark.parametrize("how", ["missing", "empty", "damaged"])
async def test_a_spoilt_database_is_refused_with_a_cure_that_works(bigtwo, backup, how):
    spoil(bigtwo.database, how)
    backups = sorted(backup.parent.iterdir())
    for command, expected in [("doctor", 1), ("backup", 2), ("run", 2)]:
        code, output = await bigtwo.call(command)
        assert (code, "Traceback" in output) == (expected, False)
        assert f"is {how}" in output
        assert "start afresh" in output
        assert re.findall(r'bigtwo restore "(.*)"', output) == [str(backup)]
    assert sorted(backup.parent.iterdir()) == backups

    assert (await bigtwo.call("restore", backup))[0] == 0
    await bigtwo.start()
    assert names(bigtwo.database) == ["Ann"]
    assert NEW not in bigtwo.log.read_text()


async def test_starting_afresh_is_said_in_the_log_once(bigtwo, backup):
    bigtwo.database.unlink()
    backup.parent.rename(backup.parent.with_name("old-backups"))
    for _ in range(2):
        await bigtwo.start()
        await bigtwo.stop()
        assert bigtwo.log.read_text().count(NEW) == 1


async def test_a_large_database_is_checked_once_the_bot_is_running(bigtwo, backup):
    sql(bigtwo.database, "CREATE TABLE ballast AS SELECT zeroblob(51000000)")
    await bigtwo.start()
    await until(lambda: "Backed up" in bigtwo.log.read_text())
    await bigtwo.stop()
    overwrite(bigtwo.database, first_page_of(bigtwo.database, "results_by_person"))

    await bigtwo.start()
    await until(bigtwo.complaints)
    await bigtwo.stop()
    [complaint] = bigtwo.complaints()
    assert re.search(r'is damaged.*bigtwo restore ".*daily', complaint)
    bigtwo.log.unlink()

    spoil(bigtwo.database, "damaged")  # A table's first page is cheap to check at any size.
    assert (await bigtwo.call("run"))[0] == 2


@pytest.mark.parametrize("how", ["kill", "fail"])
async def test_a_restore_cut_short_at_each_step_leaves_one_whole_database(bigtwo, backup, how):
    data, before, after = bigtwo.database.parent, bigtwo.folder / "before", bigtwo.folder / "after"
    with closing(sqlite3.connect(bigtwo.database, isolation_level=None)) as connection:
        connection.execute("INSERT INTO people VALUES (1, 2, 'Bob', NULL)")
        shutil.copytree(data, before)  # As a killed bot leaves it: Bob is only in the log.

    outcomes = set()
    bigtwo.process = restores = await interrupted(bigtwo, how, "each").spawn("restore", backup, **PIPES)
    while True:
        shutil.rmtree(data)
        shutil.copytree(before, data)
        restores.stdin.write(b"\n")
        output = (await restores.stdout.readuntil(b"exit code")).decode()
        code = int(await restores.stdout.readline())
        assert "Traceback" not in output

        shutil.rmtree(after, ignore_errors=True)
        database = shutil.copytree(data, after) / bigtwo.database.name
        assert check_file(database, thoroughly=True)
        if names(database) == ["Ann"]:
            [kept] = after.glob("*.replaced-*")
            assert names(kept) == ["Ann", "Bob"]
        else:
            assert (names(database), code != 0) == (["Ann", "Bob"], True)
        tidy(bigtwo.database)
        assert leftovers(bigtwo) == sorted(after.rglob("*.partial*"))
        if "interrupted" not in output:
            break
        outcomes.add(len(names(database)))
    restores.stdin.close()
    await restores.wait()
    assert (code, outcomes) == (0, {1, 2})


@pytest.mark.parametrize("target", [[], ["elsewhere.db"]])
async def test_a_killed_backup_is_tidied_and_one_under_way_is_not(bigtwo, backup, target):
    copying = await interrupted(bigtwo, "pause", "os.rename").spawn("backup", *target, **PIPES)
    try:
        assert b"interrupted" in await copying.stdout.readline()
        [partial] = leftovers(bigtwo)
        tidy(bigtwo.database)
        assert partial.exists()
    finally:
        copying.kill()
        await copying.communicate()

    await bigtwo.start()
    await until(lambda: "Backed up" in bigtwo.log.read_text())
    assert leftovers(bigtwo) == []


async def test_a_restore_that_is_killed_again_and_again_keeps_one_copy(bigtwo, backup):
    killed = interrupted(bigtwo, "kill", "os.rename:bigtwo.sqlite3.partial")
    for _ in range(3):
        assert (await killed.call("restore", backup))[0]
    assert (await bigtwo.call("restore", backup))[0] == 0
    assert len(list(bigtwo.database.parent.glob("*.replaced-*"))) == 1


async def test_a_database_file_that_is_mounted_by_itself_is_refused(bigtwo, backup):
    if not shutil.which("unshare") or subprocess.call(["unshare", "-rm", "mount", "--bind", backup, backup]):  # noqa: ASYNC221
        pytest.skip("this system lets no test mount a file")
    (mounted := bigtwo.folder / "my 大老二.db").touch()
    bigtwo.environment["BIGTWO_DATABASE"] = str(mounted)
    mounting = ["sh", "-c", 'mount --bind "$0" "$BIGTWO_DATABASE" && exec "$@"', str(bigtwo.database)]
    bigtwo.command[:0] = ["unshare", "-rm", *mounting]
    for command, expected in [("doctor", 1), ("run", 2)]:
        code, output = await bigtwo.call(command)
        assert (code, "Mount the folder" in output) == (expected, True)


async def test_what_is_stored_reaches_the_file_itself_while_the_bot_runs(bigtwo, backup):
    await bigtwo.start()
    await until(lambda: "Backed up" in bigtwo.log.read_text())
    sql(bigtwo.database, "INSERT INTO people VALUES (1, 2, 'Zebedee', NULL)")
    await until(lambda: b"Zebedee" in bigtwo.database.read_bytes())
    await bigtwo.stop(kill=True)
    assert names(shutil.copy(bigtwo.database, bigtwo.folder / "alone")) == ["Ann", "Zebedee"]
