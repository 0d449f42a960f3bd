import logging
import os
import sys
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.hosting.backups import restore_backup, take_backup
from bot.hosting.logs import console_log
from bot.hosting.upkeep import wait_before_start
from bot.storage.backups import back_up_daily
from bot.storage.database import Database
from bot.storage.schema import check_file
from engine import Play

DAY = 24 * 3600


@pytest.fixture
async def database(tmp_path):
    await (await Database.open(tmp_path / "bigtwo.sqlite3")).close()
    return tmp_path / "bigtwo.sqlite3"


def test_a_week_of_daily_backups_is_kept_and_no_other_is_dropped(database):
    manual = take_backup(database, None)
    taken = [back_up_daily(database, half_day * DAY / 2) for half_day in range(20)]
    assert taken[1::2] == [None] * 10
    assert sorted(manual.parent.iterdir()) == [*taken[6::2], manual]
    assert check_file(taken[-2], thoroughly=True)


def test_backing_up_overwrites_nothing(database, tmp_path):
    with pytest.raises(HostError, match="exists already"):
        take_backup(database, database)
    with pytest.raises(HostError, match="no database"):
        take_backup(tmp_path / "missing", None)
    with pytest.raises(HostError, match="Can't copy"):
        take_backup(database, database / "inside a file")


@pytest.mark.parametrize("content", [None, b"", b"not a database " * 20, "cut short"])
def test_a_bad_backup_is_not_restored(database, content):
    before, backup = database.read_bytes(), Path("backup")
    if content is not None:
        backup.write_bytes(before[: len(before) // 2] if content == "cut short" else content)
    with pytest.raises(HostError, match=r"no file|Nothing was restored"):
        restore_backup(database, backup)
    assert database.read_bytes() == before


def test_a_damaged_database_can_be_replaced(database):
    backup = take_backup(database, None)
    database.write_bytes(b"damage")
    assert restore_backup(database, backup).read_bytes() == b"damage"
    assert check_file(database, thoroughly=True)


def test_a_crash_loop_stays_far_below_a_thousand_logins_a_day(database):
    now, waits = 0, []
    while now < DAY:
        waits.append(wait_before_start(database, now))
        now += waits[-1] + 1
    assert waits[:4] == [0, 2, 4, 8]
    assert len(waits) < 350
    assert wait_before_start(database, now + 3600) == 0


@pytest.fixture
def log(monkeypatch):
    """The bot's logger, with the levels that `console_log` sets put back afterwards."""
    for name in ("", "bot", "bot.hosting"):
        monkeypatch.setattr(logging.getLogger(name), "level", logging.getLogger(name).level)
    return logging.getLogger("bot.test")


def test_the_log_masks_tokens_and_cards(log, capfd):
    play = Play.parse("10d 10s")
    with console_log("debug"):
        logging.getLogger("discord.http").debug("a payload")
        log.warning("/webhooks/1/%s/messages %s", "a" * 60, f"{'b' * 24}.cccccc.{'d' * 30}")
        log.warning("%s %r %r", play, play, play.top)
    first, second = (line.split("WARNING ")[1] for line in capfd.readouterr().out.splitlines())
    assert (first, second) == ("/webhooks/1/…/messages …", "… … Play.parse('…') Card.parse('…')")


def test_a_blocked_console_does_not_block_the_bot(log, monkeypatch):
    unread, blocked = os.pipe()
    with os.fdopen(blocked, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        with console_log("info"):
            for number in range(3000):  # Far more than a pipe holds, and nobody is reading it.
                log.info("%d %s", number, "x " * 200)
        assert b" 0 x x" in os.read(unread, 100)
        os.close(unread)
