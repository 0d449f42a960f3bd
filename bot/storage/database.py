"""The connections to the SQLite file: one that writes, a transaction at a time, and one that reads."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.storage.files import create_private, explained
from bot.storage.schema import check_file, migrate
from bot.storage.shielding import uninterrupted

# Short, because a player is waiting to hear whether the move was made.
_BUSY_SECONDS = 1

Outcome = TypeVar("Outcome")


class StorageError(Exception):
    """The database could not do it, and nothing was changed."""


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()  # Coroutines that share a connection share its transaction.
        self._times_busy = 0
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> Database:
        """Create or upgrade the file as needed. Raises Problem for one that can't be used."""
        with explained(path):
            await asyncio.to_thread(check_file, path)
            create_private(path)
            async with AsyncExitStack() as opened:
                writer = await opened.enter_async_context(_connect(path))
                await migrate(writer, path)
                await writer.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                )
                reader = await opened.enter_async_context(_connect(path))
                await reader.executescript("PRAGMA query_only = ON;")
                writer.row_factory = reader.row_factory = sqlite3.Row
                opened.pop_all()
        return cls(writer, reader)

    async def close(self) -> None:
        async with self._writing:
            self._closed = True
            await self._reader.close()
            await self._writer.close()

    async def read(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        if self._closed:
            raise StorageError("the bot is shutting down")
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    async def write(self, sql: str, parameters: Sequence[object] = ()) -> None:
        await self.transact(lambda connection: connection.execute_fetchall(sql, parameters))

    async def transact(self, work: Callable[[aiosqlite.Connection], Awaitable[Outcome]]) -> Outcome:
        """Do all of `work` or none of it."""
        # A cancelled statement still runs, so a transaction is never abandoned half way.
        return await uninterrupted(self._transact(work))

    async def _transact(self, work: Callable[[aiosqlite.Connection], Awaitable[Outcome]]) -> Outcome:
        times_busy = self._times_busy
        async with self._writing:
            if self._closed:
                raise StorageError("the bot is shutting down")
            if times_busy != self._times_busy:
                # Otherwise everyone in the queue would sit out the same lock, one after another.
                raise StorageError("database is locked")
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                outcome = await work(self._writer)
                await self._writer.commit()
            except sqlite3.Error as error:
                self._times_busy += getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
                raise StorageError(str(error)) from error
            finally:
                if self._writer.in_transaction:
                    await self._writer.rollback()
            return outcome


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
