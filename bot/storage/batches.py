"""Commits together all the transactions that are waiting, since a commit costs more than what is in it."""

import sqlite3
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

Outcome = TypeVar("Outcome")


class _Waiting(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    outcome: Future[Any]


class Batches:
    def __init__(self) -> None:
        self._waiting: deque[_Waiting] = deque()  # The event loop fills it, and the writer empties it.

    def add(self, work: Callable[[sqlite3.Connection], Outcome]) -> Callable[[sqlite3.Connection], Outcome]:
        """What it returns is for the writer's thread, where an earlier call may have done the work."""
        outcome: Future[Outcome] = Future()
        self._waiting.append(_Waiting(work, outcome))

        def finish(connection: sqlite3.Connection) -> Outcome:
            if not outcome.done():
                self._commit(connection)
            return outcome.result()

        return finish

    def _commit(self, connection: sqlite3.Connection) -> None:
        batch: list[_Waiting] = []
        try:
            with connection:
                try:
                    connection.execute("BEGIN IMMEDIATE")
                finally:  # If it is locked, those who came meanwhile needn't each sit out the same lock.
                    batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
                if len(batch) == 1:
                    done = [(batch[0], batch[0].work(connection))]
                else:
                    done = [each for waiting in batch for each in _apart(connection, waiting)]
        except Exception as error:
            for waiting in batch:
                if not waiting.outcome.done():
                    waiting.outcome.set_exception(error)
        else:
            for waiting, outcome in done:
                waiting.outcome.set_result(outcome)


def _apart(connection: sqlite3.Connection, waiting: _Waiting) -> list[tuple[_Waiting, Any]]:
    """One that fails takes no other with it, unless SQLite has had to give up the whole transaction."""
    connection.execute("SAVEPOINT one")
    try:
        return [(waiting, waiting.work(connection))]
    except Exception as error:
        if not connection.in_transaction:
            raise
        connection.execute("ROLLBACK TO one")
        waiting.outcome.set_exception(error)
        return []
    finally:
        if connection.in_transaction:
            connection.execute("RELEASE one")
