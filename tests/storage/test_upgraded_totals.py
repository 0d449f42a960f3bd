"""An upgrade gives old deals the totals that they would have had."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.standings.board_store import Scope
from bot.features.standings.totals import rebuild
from bot.storage.database import Database
from tests.journeys.test_strikes import totals_in
from tests.stored import unfinished

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("name", ["format-1.sqlite3", "upgrade-from-1/bigtwo.sqlite3"])
async def test_they_equal_a_rebuild_and_deals_under_way_are_settled(name, tmp_path):
    path = Path(shutil.copy(FIXTURES / name, tmp_path / "bigtwo.sqlite3"))
    finished = "SELECT table_id, competitive FROM deals WHERE number"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        before = connection.execute(finished).fetchall()
        connection.execute("UPDATE tables SET hints = 0")

    database = await Database.open(path)
    try:
        under_way = [table for table in (await unfinished(database)) if table.deal and not table.scored]
    finally:
        await database.close()

    assert {table.deal.competitive for table in under_way} == {True, False}
    assert all(table.deal.competitive == table.game.is_competitive(table) for table in under_way)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute(finished).fetchall() == before
        assert connection.execute(
            "SELECT 1 FROM standings WHERE scope = ? AND net", [Scope.TOGETHER]
        ).fetchall()
        upgraded = totals_in(connection)
        rebuild(connection)
        assert totals_in(connection) == upgraded
