"""Whole copies of the database, safe to take while the bot runs, and putting one back."""

import filecmp
import glob
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

from filelock import FileLock, Timeout

from bot.errors import HostError
from bot.storage.backup_folder import backup_path, backups_of
from bot.storage.files import (
    PARTIAL,
    beside,
    create_private,
    has_bytes,
    inspecting,
    means_damage,
    put_in_place,
)
from bot.storage.integrity import require_sound

DAILY_BACKUPS_KEPT = 7


def back_up(database: Path, label: str, folder: Path | None = None) -> Path:
    """Copy the database, by default into the backup folder, under a name that says why and when."""
    target = backup_path(database, f"{label}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}", folder)
    copy_database(database, target)
    return target


def back_up_for_upgrade(database: Path, version: int) -> None:
    copy = back_up(database, f"before-format-{version}")
    _drop_twins(copy, _backups_labelled(database, "before-format"))


def back_up_daily(database: Path, now: float, stop: Event | None = None) -> Path | None:
    """Take the day's backup unless there is one, and only then drop the oldest."""
    target = backup_path(database, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if target.exists():
        return None
    copy_database(database, target, stop)
    others = _backups_labelled(database, "daily")
    others.remove(target)  # If the machine's date is wrong, the new one may not sort first.
    for old in others[DAILY_BACKUPS_KEPT - 1 :]:
        old.unlink()
    return target


def copy_database(database: Path, target: Path, stop: Event | None = None) -> None:
    """`target` appears whole or not at all, and is never a copy of a damaged or empty database."""
    require_sound(database, stop)  # SQLite copies some kinds of damage without noticing.
    with _writing_whole(database, database, target) as partial:
        _compact(database, partial)


def restore(database: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that it replaced now is.

    The old database stays in place, whole, until one renaming replaces it.
    """
    place = database.resolve()  # SQLite keeps its log beside the file, not beside a link to it.
    kept = beside(place, f".replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}")
    if has_bytes(place):
        _fold_log(place)
        with _writing_whole(database, place, kept) as partial:
            shutil.copyfile(place, partial)  # Byte for byte, since it may be damaged.
        earlier = place.parent.glob(glob.escape(place.name) + ".replaced-*[0-9]")
        _drop_twins(kept, (file for file in earlier if not beside(file, "-wal").exists()))
    try:
        with _writing_whole(database, backup, place) as partial:
            _compact(backup, partial)
            # Only a damaged or lost database still has a log, which SQLite would apply to the backup.
            for suffix in ("-wal", "-journal", "-shm"):
                if beside(place, suffix).exists():
                    beside(place, suffix).rename(beside(kept, suffix))
    except HostError:
        kept.unlink(missing_ok=True)  # Nothing was replaced, and the disk may be full.
        raise
    return kept if kept.exists() else None


def tidy(database: Path) -> None:
    """Remove what a killed backup or restore left, unless one is under way."""
    with suppress(Timeout), _copying_lock(database).acquire(timeout=0):
        _remove_leftovers(database)


def _backups_labelled(database: Path, label: str) -> list[Path]:
    return [file for file in backups_of(database) if file.name.startswith(f"{database.stem}-{label}-")]


def _drop_twins(copy: Path, earlier: Iterable[Path]) -> None:
    """Each try that was cut short left the same copy. One that differs may hold what no other file does."""
    for file in list(earlier):
        with suppress(OSError):
            if file != copy and filecmp.cmp(file, copy, shallow=False):
                file.unlink()


def _fold_log(database: Path) -> None:
    """Move the latest changes into the file itself. It fails if another program has the file open."""
    try:
        with closing(sqlite3.connect(database, timeout=1)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE").fetchall()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not means_damage(error):
            raise


def _compact(source: Path, empty_file: Path) -> None:
    with inspecting(source) as connection:
        connection.execute("VACUUM INTO ?", [str(empty_file)])


@contextmanager
def _writing_whole(database: Path, source: Path, target: Path) -> Iterator[Path]:
    """An empty file to fill from `source`, which then takes the place of `target` in one step."""
    partial = beside(target.absolute(), PARTIAL)
    try:
        with _copying_lock(database):
            _remove_leftovers(database)
            try:
                _note(database).write_bytes(os.fsencode(partial))
                _remove(partial)
                create_private(partial)
                yield partial
                put_in_place((partial, target))
            finally:
                _remove_leftovers(database)
    except (OSError, sqlite3.Error) as error:
        advice = "Check that you may write there and that the disk has room."
        raise HostError(f"Can't copy {source} to {target} ({error}). {advice}") from None


def _copying_lock(database: Path) -> FileLock:
    """Held by whoever is writing a copy. The system lets go if they die."""
    return FileLock(beside(database.resolve(), ".copying.lock"))


def _note(database: Path) -> Path:
    """Names the copy under way, which may be in any folder."""
    return beside(database.resolve(), ".copying")


def _remove_leftovers(database: Path) -> None:
    with suppress(OSError, ValueError):
        if (noted := os.fsdecode(_note(database).read_bytes())).endswith(PARTIAL):
            _remove(Path(noted))
        _note(database).unlink()


def _remove(partial: Path) -> None:
    for file in (beside(partial, "-journal"), partial):
        with suppress(FileNotFoundError, NotADirectoryError):
            file.unlink()
