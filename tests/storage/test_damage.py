import re
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

import bot
from bot.errors import HostError
from bot.hosting.backups import restore_backup
from bot.storage.backups import back_up_daily
from bot.storage.database import Database, DatabaseDamaged
from bot.storage.files import beside
from bot.storage.integrity import require_sound
from bot.storage.schema import check_file, migration_scripts
from tests.damage import PAGE, first_page_of, lose_a_row, overwrite, spoil_while_open, sql

DAY = 24 * 3600


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "bigtwo.sqlite3"
    await (await Database.open(path)).close()
    sql(path, "INSERT INTO people VALUES (1, 1, 'Ann', NULL), (1, 2, 'Bob', NULL)")
    return path


async def test_any_spoilt_page_or_cut_is_found_at_start_up_and_can_be_restored(path):
    backup, whole = back_up_daily(path, 0), path.read_bytes()
    for start in range(0, len(whole), PAGE):
        for content in (whole[:start], whole[:start] + b"\xff" * PAGE + whole[start + PAGE :]):
            path.write_bytes(content)
            with pytest.raises(HostError, match=re.escape(f'bigtwo restore "{backup}"')):
                await Database.open(path)
            assert path.read_bytes() == content
            restore_backup(path, backup)
            assert check_file(path, thoroughly=True)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: overwrite(path, first_page_of(path, "results")),
        lambda path: lose_a_row(path, "people"),
        lambda path: path.write_bytes(b""),
        Path.unlink,
    ],
    ids=["a page", "a row", "emptied", "deleted"],
)
def test_good_backups_outlast_a_spoilt_database(path, spoil):
    good = {file: file.read_bytes() for file in (back_up_daily(path, day * DAY) for day in range(7))}
    spoil(path)
    for day in range(7, 15):
        with pytest.raises(HostError, match="bigtwo restore"):
            back_up_daily(path, day * DAY)
    assert {file: file.read_bytes() for file in (path.parent / "backups").iterdir()} == good


async def test_damage_met_while_running_is_logged_once_with_its_cure(path, logged_errors):
    backup, database = back_up_daily(path, 0), await Database.open(path)
    try:
        spoil_while_open(path, "people")
        with pytest.raises(DatabaseDamaged):
            await database.read("SELECT * FROM people")
        with pytest.raises(DatabaseDamaged):
            await database.write("INSERT INTO people VALUES (1, 3, 'Cat', NULL)")
    finally:
        await database.close()
    [error] = logged_errors()
    assert f'bigtwo restore "{backup}"' in error.getMessage()


async def test_the_backup_named_is_one_that_opens_and_is_of_this_database(path):
    older, newer = back_up_daily(path, 0), back_up_daily(path, DAY)
    newer.write_bytes(b"")
    path.unlink()
    with pytest.raises(HostError, match=re.escape(str(older))):
        await Database.open(path)
    neighbour = await Database.open(path.with_name("big.sqlite3"))
    await neighbour.close()
    assert neighbour.is_new


def test_a_lost_database_s_log_is_not_applied_to_the_backup(path):
    backup = back_up_daily(path, 0)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("DELETE FROM people")
        log = beside(path, "-wal").read_bytes()
    path.unlink()
    beside(path, "-wal").write_bytes(log)
    restore_backup(path, backup)
    assert len(sql(path, "SELECT * FROM people")) == 2


def test_a_database_that_another_program_has_open_is_not_replaced(path):
    backup = back_up_daily(path, 0)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("DELETE FROM people")
        with pytest.raises(HostError, match="Close the program"):
            restore_backup(path, backup)
    assert sql(path, "SELECT * FROM people") == []


def test_a_long_check_gives_way_to_shutting_down(path):
    numbers = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 50000)"
    sql(path, f"{numbers} INSERT INTO people SELECT 2, i, '', NULL FROM n")
    require_sound(path, stop := Event())
    stop.set()
    with pytest.raises(HostError, match="interrupted"):
        require_sound(path, stop)


def test_an_unfinished_copy_is_not_restored(path):
    backup = back_up_daily(path, 0)
    with pytest.raises(HostError, match="never finished"):
        restore_backup(path, backup.rename(beside(backup, ".partial")))


async def test_too_old_an_sqlite_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(HostError, match=r"needs SQLite 3\.32 or later.* has 3\.31\.1"):
        await Database.open(tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_no_statement_uses_what_came_after_sqlite_3_32():
    newer = re.compile(
        r"ON CONFLICT\s+DO UPDATE|RETURNING|DROP COLUMN|MATERIALIZED|\bSTRICT\b|->>|DISTINCT FROM"
        r"|(?:RIGHT|FULL)(?: OUTER)? JOIN|sqlite_schema|\b(?:unixepoch|concat|string_agg|jsonb\w*)\("
    )
    sources = [file.read_text("utf-8") for file in Path(bot.__file__).with_name("storage").glob("*.py")]
    assert newer.findall("\n".join(sources + migration_scripts())) == []
