"""Which format a database file is in, and bringing it up to date."""

import asyncio
import sqlite3
from contextlib import closing
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import aiosqlite

from bot.errors import HostError
from bot.storage.backups import back_up_for_upgrade
from bot.storage.files import explained, has_bytes, inspecting
from bot.storage.integrity import require_sound

_APPLICATION_ID = int.from_bytes(b"BIG2")
_MIGRATIONS = resources.files("migrations")
_LEAST_SQLITE = (3, 32)  # For iif().
_HEADER = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"


def require_sqlite() -> None:
    """Raises HostError if this Python's SQLite can't run our statements."""
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT json('1')")  # A build before 3.38 may lack it.
        lack = ""
    except sqlite3.OperationalError:
        lack = " without them"
    if lack or sqlite3.sqlite_version_info < _LEAST_SQLITE:
        raise HostError(
            f"bigtwo needs SQLite {'.'.join(map(str, _LEAST_SQLITE))} or later, with its JSON functions, and "
            f"this Python has {sqlite3.sqlite_version}{lack}. Install a newer Python, or use Docker."
        )


def migration_scripts(folder: Traversable = _MIGRATIONS) -> list[str]:
    """In order. A database's version is the number of them that it has had."""
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text(encoding="utf-8") for file in files]


def check_file(path: Path, *, thoroughly: bool = False) -> int:
    """The file's version, 0 if it is new. Raises HostError if this release must not use it."""
    require_sqlite()
    with explained(path):
        if path.is_dir():
            raise IsADirectoryError
        if not has_bytes(path):
            return 0
        with inspecting(path) as connection:
            version, application_id, objects = connection.execute(_HEADER).fetchone()
    if version > (known := len(migration_scripts())):
        raise HostError(
            f"{path} was written by a newer bigtwo (format {version}; this release reads up to {known}). "
            "It has not been changed. Upgrade bigtwo, or go back to an older backup with `bigtwo restore`."
        )
    if (objects or version) and application_id != _APPLICATION_ID:
        raise HostError(f"{path} is another program's database. Set BIGTWO_DATABASE to another file.")
    if thoroughly and version:
        require_sound(path)
    return int(version)


async def migrate(connection: aiosqlite.Connection, path: Path, folder: Traversable = _MIGRATIONS) -> None:
    """Apply every pending migration, or none of them."""
    scripts = migration_scripts(folder)
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if not (pending := scripts[version:]):
        return
    if version:
        await asyncio.to_thread(back_up_for_upgrade, path, len(scripts))
    # executescript commits first, so the transaction has to be inside the script.
    statements = ["BEGIN IMMEDIATE;", *pending, f"PRAGMA user_version = {len(scripts)};", "COMMIT;"]
    try:
        await connection.executescript("\n".join(statements))
    except sqlite3.Error:
        await connection.rollback()
        raise
