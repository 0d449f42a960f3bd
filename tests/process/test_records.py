"""`bigtwo export` and `bigtwo rebuild`."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.schema import migration_scripts
from tests.standin.process import PIPES, interrupted

FIXTURE = Path(__file__).parents[1] / "fixtures" / f"format-{len(migration_scripts())}.sqlite3"


@pytest.fixture
def stocked(bigtwo):
    bigtwo.database.parent.mkdir()
    shutil.copy(FIXTURE, bigtwo.database)
    return bigtwo


def sql(bigtwo, statement):
    with closing(sqlite3.connect(bigtwo.database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def test_export_while_the_bot_runs(stocked):
    await stocked.start()
    code, output = await stocked.call("export", "out")
    assert (code, "Deals: 1" in output) == (0, True)
    with (stocked.folder / "out/deals.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["Ann", "小明", "", ""]
    [deal] = json.loads((stocked.folder / "out/deals.json").read_text("utf-8"))
    assert sql(stocked, "SELECT seed FROM deals WHERE finished_at") == [(bytes.fromhex(deal["seed"]),)]

    for arguments, cause in [
        (["export", "out"], "exists already"),
        (["export", "--server", "5"], deal["server_id"]),
        (["export", "log.txt"], "Can't write to log.txt"),
        (["rebuild"], "Stop it first"),
    ]:
        code, output = await stocked.call(*arguments)
        assert (code > 0, cause in output, "Traceback" in output) == (True, True, False)


async def test_rebuild(stocked):
    before = sql(stocked, "SELECT * FROM careers")
    sql(stocked, "DELETE FROM careers")
    assert (await stocked.call("rebuild"))[0] == 0
    assert sql(stocked, "SELECT * FROM careers") == before != []


async def test_with_no_database_nothing_is_made(bigtwo):
    code, output = await bigtwo.call("export")
    assert (code, "There is no database" in output) == (2, True)
    assert not list(bigtwo.folder.glob("deals.*"))


@pytest.mark.parametrize("how", ["kill", "fail"])
async def test_an_export_cut_short_at_each_step_leaves_no_part_of_a_file_and_can_be_repeated(stocked, how):
    def files():
        return {file.name: file.read_bytes() for file in out.glob("*")}

    out = stocked.folder / "out"
    await stocked.call("export", out)
    whole, left = files(), set()
    stocked.process = exports = await interrupted(stocked, how, "each").spawn("export", out, **PIPES)
    while True:
        shutil.rmtree(out, ignore_errors=True)
        exports.stdin.write(b"\n")
        output = await exports.stdout.readuntil(b"exit code")
        await exports.stdout.readline()
        assert b"Traceback" not in output
        assert all(whole[name] == content for name, content in files().items() if name in whole)
        if b"interrupted" not in output:
            break
        if files() not in ({}, whole) and frozenset(files()) not in left:
            left.add(frozenset(files()))
            assert ((await stocked.call("export", out))[0], files()) == (0, whole)
    exports.stdin.close()
    await exports.wait()
    assert (files(), bool(left)) == (whole, how == "kill")


async def test_an_export_that_is_told_to_stop_leaves_nothing(stocked):
    out = stocked.folder / "out"
    stocked.process = export = await interrupted(stocked, "pause", "os.rename").spawn("export", out, **PIPES)
    assert b"interrupted" in await export.stdout.readline()
    export.terminate()
    assert (await export.wait() != 0, list(out.iterdir())) == (True, [])
