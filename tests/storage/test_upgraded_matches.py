"""The winners of matches that format 4 stored."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.database import Database

RELEASED = Path(__file__).parents[1] / "fixtures" / "upgrade-from-4" / "bigtwo.sqlite3"
FIRST, SECOND = [0, 9, 20, 2], [9, 0, 5, 8]


@pytest.mark.parametrize(
    ("goal", "first_is_struck", "winning_seats"),
    [
        ("deals 3", False, []),
        ("deals 2", False, [0, 1]),
        ("deals 2", True, [1]),
        ("points 25", False, [0, 1]),
        ("points 25", True, [1]),
        ("points 50", False, []),
    ],
)
async def test_they_are_worked_out_from_the_stored_deals(tmp_path, goal, first_is_struck, winning_seats):
    path = Path(shutil.copy(RELEASED, tmp_path / "bigtwo.sqlite3"))
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        [(first, second)] = old.execute("SELECT match_id, id FROM tables WHERE match_id != id")
        for table_id, penalties in ((first, FIRST), (second, SECOND)):
            old.execute(
                "UPDATE tables SET options = json_set(options, '$.goal', ?) WHERE id = ?", [goal, table_id]
            )
            for seat, penalty in enumerate(penalties):
                old.execute(
                    "UPDATE results SET penalty = ? WHERE (table_id, seat) = (?, ?)",
                    [penalty, table_id, seat],
                )
        old.execute("UPDATE tables SET earlier = ? WHERE id = ?", [str([FIRST]), second])
        old.execute("UPDATE deals SET struck = ? WHERE table_id = ?", [first_is_struck, first])
        seated = dict(old.execute("SELECT seat, user_id FROM seats WHERE table_id = ?", [second]))

    database = await Database.open(path)
    winners = await database.read("SELECT table_id, seat, user_id FROM match_winners ORDER BY seat")
    await database.close()
    assert list(map(tuple, winners)) == [(second, seat, seated[seat]) for seat in winning_seats]
