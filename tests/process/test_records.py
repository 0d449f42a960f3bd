"""`bigtwo export` and `bigtwo rebuild`."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FIXTURE = max((Path(__file__).parents[1] / "fixtures").glob("format-*.sqlite3"))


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
