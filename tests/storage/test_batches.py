"""Transactions that wait together are committed together, and still fail alone."""

import asyncio
import sqlite3
from contextlib import closing
from threading import Event

import pytest

from bot.storage.database import Database, StorageError


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "bigtwo.sqlite3")
    yield database
    await database.close()


def on_disk(database):
    with closing(sqlite3.connect(database.path)) as connection:
        return [owner for (owner,) in connection.execute("SELECT owner_id FROM settings ORDER BY 1")]


def inserting(owner, then=lambda connection: None):
    def work(connection):
        connection.execute("INSERT INTO settings VALUES (?, 'a', 'b')", [owner])
        return then(connection)

    return work


async def together(database, *works):
    """They queue up behind one that takes its time."""
    began, go_on = Event(), Event()
    first = asyncio.create_task(database.transact(lambda _connection: (began.set(), go_on.wait())))
    await asyncio.to_thread(began.wait)
    rest = asyncio.gather(*map(database.transact, works), return_exceptions=True)
    await asyncio.sleep(0)
    go_on.set()
    await first
    return await rest


async def test_they_share_one_commit_and_none_returns_before_it(database):
    outcomes = await together(database, inserting(1), inserting(2, lambda _connection: on_disk(database)))
    assert (outcomes, on_disk(database)) == ([None, []], [1, 2])


async def test_one_that_fails_leaves_nothing_and_takes_no_other_with_it(database):
    outcomes = await together(database, inserting(1), inserting(2, lambda _connection: 1 / 0), inserting(3))
    assert ([type(each) for each in outcomes], on_disk(database)) == (
        [type(None), ZeroDivisionError, type(None)],
        [1, 3],
    )


async def test_if_sqlite_gives_up_the_whole_transaction_all_of_them_hear(database):
    def disk_fails(connection):
        connection.rollback()
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR
        raise error

    outcomes = await together(database, inserting(1), inserting(2, disk_fails), inserting(3))
    assert ({type(each) for each in outcomes}, on_disk(database)) == ({StorageError}, [])
    await database.transact(inserting(4))
    assert on_disk(database) == [4]
