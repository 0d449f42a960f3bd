"""What a database's backups are called, and which of them to go back to."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def backup_path(database: Path, label: str, folder: Path | None = None) -> Path:
    return (folder or backup_folder(database)) / f"{database.stem}-{label}.sqlite3"


def backups_of(database: Path) -> list[Path]:
    """Newest first. Not those of another database that shares the folder."""
    label = r"(?:daily|manual|before-format-\d+)-(?P<day>\d{4}-\d\d-\d\d)(?:-\d+)?"
    name = re.compile(rf"{re.escape(database.stem)}-{label}\.sqlite3")
    found = []
    with suppress(FileNotFoundError, NotADirectoryError):
        for file in backup_folder(database).iterdir():
            if match := name.fullmatch(file.name):
                found.append((match["day"], file.stat().st_mtime, file))
    return [file for *_, file in sorted(found, reverse=True)]


def how_to_restore(database: Path) -> str:
    backups = backups_of(database) if os.access(backup_folder(database), os.R_OK) else []
    if newest := next(filter(_opens, backups), None):
        return f'To go back to its newest backup, run: bigtwo restore "{newest}"'
    advice = "If you have one elsewhere, run: bigtwo restore FILE"
    return f"{backup_folder(database)} has no usable backup of it. {advice}"


def _opens(backup: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?immutable=1", uri=True)) as connection:
            return bool(connection.execute("SELECT 1 FROM sqlite_master").fetchall())
    except (sqlite3.Error, UnicodeDecodeError):
        return False
