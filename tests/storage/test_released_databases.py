"""Every database format that was ever released opens whole, and its tables can be played on."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.standings.board_store import Ranking, read_page
from bot.storage.database import Database
from bot.storage.records import Phase
from bot.storage.schema import migration_scripts
from bot.tables.games.bigtwo import decode_rules
from bot.tables.steps.matches import is_between_deals
from bot.tables.steps.presence import end
from bot.tables.thinking import think
from engine import Rules
from tests.stored import save, unfinished

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*.sqlite3"))
HISTORY = {
    "people": "guild_id, user_id, name",
    "settings": "owner_id, name, value",
    "seats": "table_id, seat, user_id, presence",
    "deals": "table_id, game, seed, hands",
    "moves": "table_id, number, seat, move, cause",
    "results": "table_id, seat, user_id, penalty, won, total",
    "careers": "guild_id, user_id, winning, most_won, most_lost, caught",
    "seasons": "guild_id, number",
}


def history(path):
    with closing(sqlite3.connect(path)) as connection:
        return {
            table: set(connection.execute(f"SELECT {columns} FROM {table}"))
            for table, columns in HISTORY.items()
        }


def test_the_present_format_has_a_fixture():
    assert f"format-{len(migration_scripts())}" in [fixture.stem for fixture in FIXTURES]


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_it_opens_whole(fixture, tmp_path):
    path = Path(shutil.copy(fixture, tmp_path / "bigtwo.sqlite3"))
    stored = history(path)
    assert all(stored.values())

    database = await Database.open(path)
    try:
        finished, lobby, under_way, duel = await unfinished(database)
        board = (await read_page(database, finished.guild_id, Ranking("bigtwo"), 0, 0)).rows
        played_out = think(end(under_way, under_way.host, moderator=True))
        assert history(path) == stored
        await save(database, [(under_way, played_out)], now=0)
    finally:
        await database.close()

    assert (lobby.phase, under_way.phase, finished.phase) == (Phase.LOBBY, Phase.PLAYING, Phase.RESULT)
    assert is_between_deals(finished)
    assert (decode_rules(lobby.rules), lobby.size) == (Rules.preset("taiwan"), 3)
    assert duel.position.view().pile == 44
    assert len(under_way.position.view().history) > 5
    people = zip(finished.seats[:2], finished.deal.results, strict=False)
    assert {row.name: row.penalty for row in board} == {
        seat.person.name: result.penalty for seat, result in people
    }
    assert len(history(path)["results"]) == len(stored["results"]) + 4
