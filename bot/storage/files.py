"""The database as a file on disk."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError, TransientHostError


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def create_private(path: Path) -> None:
    """Make a file that only its owner can read, unless it exists."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


@contextmanager
def inspecting(path: Path, *, rows_by_name: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the file as it found it."""
    # A writable connection would fold a left-over log into the file; a read-only one would leave a new log.
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)) as connection:
        if rows_by_name:
            connection.row_factory = sqlite3.Row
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
        raise HostError(
            f"{path} is a folder. Set BIGTWO_DATABASE to a file, such as {path / 'bigtwo.sqlite3'}."
        ) from None
    except (OSError, sqlite3.Error) as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT:
                raise HostError(
                    f"{path} is damaged, or is not a database ({error}). "
                    "Check BIGTWO_DATABASE, or put a backup in its place with `bigtwo restore`."
                ) from None
            case sqlite3.SQLITE_BUSY:
                raise TransientHostError(f"{path} is locked. Close the program that has it open.") from None
            case sqlite3.SQLITE_FULL:
                raise TransientHostError(f"The disk that holds {path} is full. Free some space.") from None
        raise HostError(
            f"Can't use {path} ({error}). Check that you may write there and that the disk has room, "
            "or set BIGTWO_DATABASE to another place."
        ) from None
