"""Finding out whether a database is damaged or lost, or is bound to be."""

import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path
from threading import Event

from bot.errors import HostError
from bot.storage.backup_folder import backup_folder, backups_of, how_to_restore
from bot.storage.files import DamagedFile, explained, has_bytes, inspecting

_LARGEST_QUICK_FILE = 50_000_000  # About a second's work to check.
_STEPS_BETWEEN_LOOKS = 100_000


def require_not_lost(path: Path) -> None:
    """Backups with no database mean an accident. An empty start would hide it until they were all dropped."""
    with explained(path):
        if not _holds_tables(path) and backups_of(path):
            raise HostError(
                f"{path} is {'empty' if path.exists() else 'missing'}, but it has backups, so its data has "
                f"been lost. To start afresh, rename the folder {backup_folder(path)}. {how_to_restore(path)}"
            )


def require_log_kept(path: Path) -> None:
    """A file that a container mounts by itself outlives the container. Its log and backups don't."""
    with suppress(OSError):  # Only Linux lists its mounts, with some characters in octal.
        mounts = {line.split(b" ")[4] for line in Path("/proc/self/mountinfo").read_bytes().splitlines()}
        listed = re.sub(rb"[ \t\n\\]", lambda odd: b"\\%03o" % ord(odd[0]), os.fsencode(path.resolve()))
        if listed in mounts:
            raise HostError(
                f"{path} is mounted by itself, so the latest moves and the backups, which are kept beside "
                "it, would be lost with the container. Mount the folder that holds it instead."
            )


def require_sound(path: Path, stop: Event | None = None) -> None:
    """Reads every page, which takes minutes for the largest files. Setting `stop` makes it fail at once."""
    require_not_lost(path)
    with explained(path):
        if not _holds_tables(path):
            raise HostError(f"There is no database at {path}. Check BIGTWO_DATABASE, or run the bot first.")
        with inspecting(path) as connection:
            if stop:
                connection.set_progress_handler(stop.is_set, _STEPS_BETWEEN_LOOKS)
            if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise DamagedFile(path)


def is_quick_to_check(path: Path) -> bool:
    return path.stat().st_size <= _LARGEST_QUICK_FILE


def check_quickly(path: Path) -> None:
    """All of a small file. Of a large one, only the way to each table's first row."""
    if is_quick_to_check(path):
        require_sound(path)
        return
    with explained(path), inspecting(path) as connection:
        for (table,) in _tables(connection):
            connection.execute(f'SELECT 1 FROM "{table}" NOT INDEXED LIMIT 1').fetchall()


def _holds_tables(path: Path) -> bool:
    if not has_bytes(path):
        return False
    with inspecting(path) as connection:
        return bool(_tables(connection))


def _tables(connection: sqlite3.Connection) -> list[tuple[str]]:
    return connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
