"""The database as a file on disk."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError, TransientHostError
from bot.storage.backup_folder import how_to_restore

PARTIAL = ".partial"  # Ends the name of a file that is still being written.


class DamagedFile(HostError):
    def __init__(self, path: Path) -> None:
        advice = f"To start afresh, move it and its backups elsewhere. {how_to_restore(path)}"
        super().__init__(f"{path} is damaged, or is not a database. {advice}")


def means_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # SQLite's complaint may quote the damaged bytes, which Python then can't decode.
    return code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT) or isinstance(error, UnicodeDecodeError)


def has_bytes(path: Path) -> bool:
    """Ask before opening a file: SQLite deletes the log of an empty one, which may be all that is left."""
    return path.exists() and path.stat().st_size > 0


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def create_private(path: Path) -> None:
    """Make a file that only its owner can read, unless it exists."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


def put_in_place(*renamings: tuple[Path, Path]) -> None:
    """Give finished files their own names, once all are safe on the disk."""
    for partial, _target in renamings:
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
    for partial, target in renamings:
        partial.replace(target)
        _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """So that a power cut can't undo the renaming. Windows and some network disks have no way to."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


@contextmanager
def inspecting(path: Path, *, rows_by_name: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the file as it found it."""
    # A writable connection would fold a left-over log into the file; a read-only one would leave a new log.
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)) as connection:
        connection.row_factory = sqlite3.Row if rows_by_name else None
        yield connection


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep other bigtwo processes off the database. The system lets go if this one dies."""
    with explained(path):
        if path.is_dir():
            raise IsADirectoryError
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(beside(path.resolve(), ".lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise TransientHostError(f"Another bigtwo is already using {path}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what the system and SQLite say about a database file into advice."""
    try:
        yield
    except IsADirectoryError:
        example = path / "bigtwo.sqlite3"
        raise HostError(f"{path} is a folder. Set BIGTWO_DATABASE to a file, such as {example}.") from None
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        if means_damage(error):
            raise DamagedFile(path) from None
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                raise TransientHostError(f"{path} is locked. Close the program that has it open.") from None
            case sqlite3.SQLITE_FULL:
                raise TransientHostError(f"The disk that holds {path} is full. Free some space.") from None
        raise HostError(
            f"Can't use {path} ({error}). Check that you may write there and that the disk has room, "
            "or set BIGTWO_DATABASE to another place."
        ) from None
