"""The connections to the SQLite file: one that writes, a commit at a time, and one that reads."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.storage.batches import Batches
from bot.storage.files import DamagedFile, create_private, explained, means_damage
from bot.storage.integrity import check_quickly, require_log_kept, require_not_lost
from bot.storage.schema import check_file, migrate

log = logging.getLogger(__name__)

# Short, because a player is waiting to hear whether the move was made.
_BUSY_SECONDS = 1

Outcome = TypeVar("Outcome")
Work = Callable[[sqlite3.Connection], Outcome]


class StorageError(Exception):
    """The database could not do it, and nothing was changed."""


class DatabaseDamaged(StorageError):
    """Trying again won't help: the host has to restore a backup."""


class _Connection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)

    async def run(self, work: Work[Outcome]) -> Outcome:
        """Call `work` on the connection's own thread, in one trip.

        A trip for each statement would let other coroutines into a transaction, let a cancellation stop it
        half way, and make every move queue behind several turns of a busy event loop.
        """
        outcome: Outcome = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return outcome


class Database:
    def __init__(self, path: Path, writer: _Connection, reader: _Connection, *, is_new: bool) -> None:
        self.path = path.absolute()
        self.is_new = is_new
        self._writer = writer
        self._reader = reader
        self._batches = Batches()
        self._damage_logged = False
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> Database:
        """Create or upgrade the file as needed. Raises HostError for one that can't be used."""
        with explained(path):
            is_new = not await asyncio.to_thread(check_file, path)
            require_log_kept(path)
            await asyncio.to_thread(require_not_lost if is_new else check_quickly, path)
            create_private(path)
            async with AsyncExitStack() as opened:
                writer, reader = _Connection(path), _Connection(path)
                await opened.enter_async_context(writer)
                await writer.executescript("PRAGMA secure_delete = ON;")  # An upgrade deletes, too.
                await migrate(writer, path)
                await writer.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                )
                await opened.enter_async_context(reader)
                await reader.executescript("PRAGMA query_only = ON;")
                reader.row_factory = sqlite3.Row
                # A damaged text must spoil only its own row, and SQLite's complaint would quote it.
                reader.text_factory = lambda text: text.decode(errors="replace")
                opened.pop_all()
        return cls(path, writer, reader, is_new=is_new)

    async def close(self) -> None:
        """Transactions that are already queued finish first."""
        self._closed = True
        await self._reader.close()
        await self._writer.close()

    async def read(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        return await self.snapshot(lambda connection: connection.execute(sql, parameters).fetchall())

    async def snapshot(self, work: Work[Outcome]) -> Outcome:
        """Read at one moment, on the connection that no move waits for."""

        def in_transaction(connection: sqlite3.Connection) -> Outcome:
            with connection:
                connection.execute("BEGIN")
                return work(connection)

        return await self._run(self._reader, in_transaction)

    async def catch_up_file(self) -> None:
        """Copy what is new in the write-ahead log into the file itself. With nothing new, it is free."""
        with suppress(StorageError):
            await self._run(self._writer, lambda writer: writer.executescript("PRAGMA wal_checkpoint;"))

    async def empty_log(self) -> None:
        """The write-ahead log holds copies of deleted rows. While a reader needs it, this does nothing."""

        def empty(writer: sqlite3.Connection) -> None:
            try:
                writer.executescript("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE);")
            finally:
                writer.execute(f"PRAGMA busy_timeout = {1000 * _BUSY_SECONDS}")

        with suppress(StorageError):
            await self._run(self._writer, empty)

    async def write(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> None:
        await self.transact(lambda connection: connection.execute(sql, parameters).fetchall())

    async def transact(self, work: Work[Outcome]) -> Outcome:
        """Do all of `work` or none of it, even if the caller is cancelled. Then it is on disk."""
        if self._closed:
            raise StorageError("the bot is shutting down")
        return await self._run(self._writer, self._batches.add(work))

    async def _run(self, connection: _Connection, work: Work[Outcome]) -> Outcome:
        if self._closed:
            raise StorageError("the bot is shutting down")
        try:
            return await connection.run(work)
        except sqlite3.Error as error:
            if means_damage(error):
                if not self._damage_logged:
                    self._damage_logged = True
                    log.error("Stop the bot. %s", DamagedFile(self.path))
                raise DatabaseDamaged("the database is damaged; `bigtwo doctor` says what to do") from error
            if _is_our_bug(error):
                log.exception("A statement of ours is wrong")
            raise StorageError(str(error)) from error


def _is_our_bug(error: sqlite3.Error) -> bool:
    """As against trouble with the disk, the file or another program. We have no triggers."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE)
    ours = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_MISUSE)
    return code & 0xFF in ours and code != sqlite3.SQLITE_CONSTRAINT_TRIGGER


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
