"""An upgrade keeps past podiums, and gives old deals the totals that they would have had."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.standings import recount
from bot.features.standings.season_store import Hindrance, winners_if_ended
from bot.features.standings.totals import rebuild
from bot.storage.database import Database
from tests.journeys.test_strikes import recount_due, totals_in
from tests.stored import unfinished

FIXTURES = Path(__file__).parents[1] / "fixtures"


def copy_of(name, tmp_path, script=""):
    path = Path(shutil.copy(FIXTURES / name, tmp_path / "bigtwo.sqlite3"))
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


async def one_pass(database):
    under_way = await recount_due(database)
    while not await under_way.finish(database):
        await under_way.further(database.path).write(database)


@pytest.mark.parametrize(
    "name", ["format-1.sqlite3", "upgrade-from-1/bigtwo.sqlite3", "upgrade-from-4/bigtwo.sqlite3"]
)
async def test_they_equal_a_rebuild_and_every_deal_is_marked_by_the_present_rule(name, tmp_path, monkeypatch):
    monkeypatch.setattr(recount, "_PARS_A_JOB", 2)
    monkeypatch.setattr(recount, "_DEALS_AT_THE_END", 1)
    database = await Database.open(path := copy_of(name, tmp_path))
    try:
        dealt = [table for table in (await unfinished(database)) if table.deal]
        while await recount_due(database):
            await one_pass(database)
    finally:
        await database.close()

    assert {table.deal.competitive for table in dealt} == {True, False}
    assert all(table.deal.competitive == table.game.is_competitive(table) for table in dealt)
    with closing(sqlite3.connect(path)) as connection:
        lacking = "SELECT DISTINCT par IS NULL FROM results WHERE game = 'bigtwo' AND number"
        assert connection.execute(lacking).fetchall() == [(0,)]
        upgraded = totals_in(connection)
        rebuild(connection)
        assert totals_in(connection) == upgraded


async def test_the_present_season_is_rated_first_and_cannot_end_before(tmp_path):
    database = await Database.open(copy_of("upgrade-from-1/bigtwo.sqlite3", tmp_path))
    try:
        [(guild_id,)] = await database.read("SELECT guild_id FROM seasons")

        async def state():
            rated = await database.read("SELECT DISTINCT season FROM standings WHERE rating ORDER BY 1")
            winners = await database.snapshot(lambda connection: winners_if_ended(connection, guild_id))
            return [season for (season,) in rated], winners is not Hindrance.UNSETTLED

        assert await state() == ([], False)
        await one_pass(database)
        assert await state() == ([2], True)
        await one_pass(database)
        assert (await state(), await recount_due(database)) == (([0, 1, 2], True), None)
    finally:
        await database.close()


# Season 1 of server 7, as format 4 kept it. Person 5 is barred, and -6 is forgotten.
PAST_SEASON = """
    INSERT INTO seasons VALUES (7, 1, 0);
    INSERT INTO bars VALUES (7, x'00', 5);
    INSERT INTO standings
        (guild_id, game, season, draws, scope, user_id, penalty, deals, wins, rating, rated, net)
    SELECT 7, 'bigtwo', 1, 0, * FROM (VALUES
        (2, 1, 40, 20, 9, 1400, 20, 30), (2, 2, 15, 5, 0, 1600, 5, 10), (2, 3, 30, 10, 9, 1500, 10, 20),
        (2, 4, 0, 4, 4, 1700, 4, 40), (2, 5, 0, 50, 50, 1900, 50, 99), (2, -6, 0, 50, 50, 1900, 50, 99),
        (1, 3, 9, 5, 1, 1500, 10, 1), (3, 8, 9, 5, 1, NULL, 0, 1)
    );
"""


@pytest.mark.parametrize(
    ("settings", "podium", "order"),
    [
        ({}, {1: 1, 2: 2, 3: 2}, None),
        ({"board_order": "average", "board_deals": "competitive"}, {3: 1}, "penalty"),
        ({"board_deals": "all"}, {8: 1}, None),
        ({"board_order": "total"}, {2: 1, 3: 2, 1: 3}, "penalty"),
        ({"board_order": "wins"}, {1: 1, 3: 1, 4: 3}, "rating"),
        ({"board_order": "rating"}, {2: 1, 3: 2, 1: 3}, "rating"),
        ({"board_order": "net"}, {4: 1, 1: 2, 3: 3}, "net"),
    ],
)
async def test_a_past_podium_comes_from_the_old_figures_in_the_first_view(tmp_path, settings, podium, order):
    chosen = "".join(
        f"INSERT INTO settings VALUES (7, '{name}', '{value}');" for name, value in settings.items()
    )
    database = await Database.open(copy_of("format-4.sqlite3", tmp_path, PAST_SEASON + chosen))
    try:
        stored = await database.read("SELECT user_id, place FROM podiums WHERE guild_id = 7")
        kept = await database.read("SELECT value FROM settings WHERE owner_id = 7")
    finally:
        await database.close()
    assert (dict(map(tuple, stored)), [value for (value,) in kept]) == (podium, [order] if order else [])
