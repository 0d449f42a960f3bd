"""Whole copies of the database, safe to take while the bot runs."""

import os
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import HostError
from bot.storage.files import beside, create_private, inspecting

DAILY_BACKUPS_KEPT = 7


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def back_up(database: Path, label: str, folder: Path | None = None) -> Path:
    """Copy the database, by default into the backup folder, under a name that says why and when."""
    target = _backup_path(database, f"{label}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}", folder)
    copy_database(database, target)
    return target


def back_up_daily(database: Path, now: float) -> Path | None:
    """Take the day's backup unless there is one, and drop the oldest."""
    target = _backup_path(database, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if target.exists():
        return None
    copy_database(database, target)
    prefix = f"{database.stem}-daily-"
    others = [file for file in target.parent.glob("*.sqlite3") if file.name.startswith(prefix)]
    others.remove(target)  # If the machine's date is wrong, the new one may not sort last.
    for old in sorted(others, reverse=True)[DAILY_BACKUPS_KEPT - 1 :]:
        old.unlink()
    return target


def copy_database(source: Path, target: Path) -> None:
    """`target` appears whole or not at all."""
    partial = beside(target, ".partial")
    try:
        partial.unlink(missing_ok=True)
        create_private(partial)
        with inspecting(source) as connection:
            connection.execute("VACUUM INTO ?", [str(partial)])
        with partial.open("r+b") as file:
            os.fsync(file.fileno())  # VACUUM INTO doesn't wait for the disk.
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.is_file():
            partial.unlink()
        raise HostError(
            f"Can't copy {source} to {target} ({error}). "
            "Check that you may write there and that the disk has room."
        ) from None


def restore(database: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that it replaced now is."""
    incoming = beside(database, ".restoring")
    copy_database(backup, incoming)
    # Moved, not copied: it may be damaged. Its log goes too, or SQLite would apply that to the backup.
    replaced = beside(database, f".replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}")
    for suffix in ("", "-wal", "-shm", "-journal"):
        if beside(database, suffix).exists():
            beside(database, suffix).rename(beside(replaced, suffix))
    incoming.rename(database)
    return replaced if replaced.exists() else None


def _backup_path(database: Path, label: str, folder: Path | None = None) -> Path:
    return (folder or backup_folder(database)) / f"{database.stem}-{label}.sqlite3"
