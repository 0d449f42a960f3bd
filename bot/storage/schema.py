"""Which format a database file is in, and bringing it up to date."""

import asyncio
import sqlite3
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import aiosqlite

from bot.errors import HostError
from bot.storage.backups import back_up
from bot.storage.files import explained, inspecting

_APPLICATION_ID = int.from_bytes(b"BIG2")
_MIGRATIONS = resources.files("migrations")


def migration_scripts(folder: Traversable = _MIGRATIONS) -> list[str]:
    """In order. A database's version is the number of them that it has had."""
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text(encoding="utf-8") for file in files]


def check_file(path: Path, *, thoroughly: bool = False) -> int:
    """The file's version, 0 if it is new. Raises HostError if this release must not use it."""
    with explained(path):
        if path.is_dir():
            raise IsADirectoryError
        if not path.exists():
            return 0
        with inspecting(path) as connection:
            version, application_id, objects = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_user_version, pragma_application_id"
            ).fetchone()
            intact = not thoroughly or connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    if version > (known := len(migration_scripts())):
        raise HostError(
            f"{path} was written by a newer bigtwo (format {version}; this release reads up to {known}). "
            "It has not been changed. Upgrade bigtwo, or go back to an older backup with `bigtwo restore`."
        )
    if (objects or version) and application_id != _APPLICATION_ID:
        raise HostError(f"{path} is another program's database. Set BIGTWO_DATABASE to another file.")
    if not intact:
        raise HostError(f"{path} is damaged. Put a backup in its place with `bigtwo restore`.")
    return int(version)


async def migrate(connection: aiosqlite.Connection, path: Path, folder: Traversable = _MIGRATIONS) -> None:
    """Apply every pending migration, or none of them."""
    scripts = migration_scripts(folder)
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if not (pending := scripts[version:]):
        return
    if version:
        await asyncio.to_thread(back_up, path, f"before-format-{len(scripts)}")
    try:
        # executescript commits first, so the transaction has to be inside the script.
        await connection.executescript(
            "\n".join(["BEGIN IMMEDIATE;", *pending, f"PRAGMA user_version = {len(scripts)};", "COMMIT;"])
        )
    except sqlite3.Error:
        await connection.rollback()
        raise
