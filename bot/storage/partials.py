"""Writing a copy of the database so that it appears whole or not at all, and tidying up after a kill."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.storage.files import beside, create_private

_PARTIAL = ".partial"


@contextmanager
def writing_whole(database: Path, target: Path) -> Iterator[Path]:
    """An empty file to fill, which then takes the place of `target` in one step."""
    partial = beside(target.absolute(), _PARTIAL)
    with _copying_lock(database):
        _remove_leftovers(database)
        try:
            _note(database).write_bytes(os.fsencode(partial))
            _remove(partial)
            create_private(partial)
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(target)
            _sync_folder(target.parent)
        finally:
            _remove_leftovers(database)


def tidy(database: Path) -> None:
    """Remove what a killed backup or restore left, unless one is under way."""
    with suppress(Timeout), _copying_lock(database).acquire(timeout=0):
        _remove_leftovers(database)


def _copying_lock(database: Path) -> FileLock:
    """Held by whoever is writing a copy. The system lets go if they die."""
    return FileLock(beside(database.resolve(), ".copying.lock"))


def _note(database: Path) -> Path:
    """Names the copy under way, which may be in any folder."""
    return beside(database.resolve(), ".copying")


def _remove_leftovers(database: Path) -> None:
    with suppress(OSError, ValueError):
        if (noted := os.fsdecode(_note(database).read_bytes())).endswith(_PARTIAL):
            _remove(Path(noted))
        _note(database).unlink()


def _remove(partial: Path) -> None:
    for file in (beside(partial, "-journal"), partial):
        with suppress(FileNotFoundError, NotADirectoryError):
            file.unlink()


def _sync_folder(folder: Path) -> None:
    """So that a power cut can't undo the renaming. Windows and some network disks have no way to."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
