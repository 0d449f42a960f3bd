"""Working out a server's ratings, streaks and running penalties again, while its people play on.

The deals are gone through in memory, away from the connection that writes, and what differs is then written
a little at a time. A deal that finishes meanwhile is scored from figures that may be out of date, and is put
right in its turn. The row in `recounts` goes last, so a recount that is cut short is done again.
"""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Self

from bot.features.standings.careers import CareerSoFar, after_deal
from bot.features.standings.totals import COPY_RATING, NOTE_IN_RESULT, SAVE_CAREER, ScoredDeal, scored_deals
from bot.storage.archive import deals_finished
from bot.storage.database import Database
from bot.storage.files import inspecting
from bot.storage.records import ALL_TIME

_DEALS_A_JOB = 5000
# These two are done in a transaction, which a move may queue behind.
_WRITES_AT_A_TIME = 100
_DEALS_AT_THE_END = 10

Write = tuple[str, tuple[object, ...]]
WhoseTotal = tuple[str, int, int]  # A game, a season or all time, and a person's id.


class Superseded(Exception):
    """The deals are no longer those that the recount began with."""


@dataclass
class Recount:
    guild_id: int
    version: int
    reached: int = 0  # The number of the last deal gone through.
    careers: dict[int, CareerSoFar] = field(default_factory=dict)
    penalties: dict[WhoseTotal, int] = field(default_factory=dict)
    # What has yet to be written.
    people: set[int] = field(default_factory=set)
    ratings: dict[WhoseTotal, tuple[int | None, int]] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)

    def further(self, database: Path) -> Self:
        """Takes seconds, so it is a job for a JobQueue."""
        with inspecting(database) as connection:
            connection.execute("BEGIN")
            self._go_on(connection)
        return self

    async def write(self, database: Database) -> None:
        """Raises Superseded."""
        while self.writes:
            await database.transact(partial(self._write, writes=self.writes[-_WRITES_AT_A_TIME:]))
            del self.writes[-_WRITES_AT_A_TIME:]

    async def finish(self, database: Database) -> bool:
        """False if too many deals are left for that. Raises Superseded."""

        def finish(connection: Connection) -> bool:
            if deals_finished(connection, self.guild_id) - self.reached > _DEALS_AT_THE_END:
                return False
            self._go_on(connection)
            self._write(connection, self.writes)
            connection.execute("DELETE FROM recounts WHERE guild_id = ?", [self.guild_id])
            return True

        return await database.transact(finish)

    def _write(self, connection: Connection, writes: list[Write]) -> None:
        if _version(connection, self.guild_id) != self.version:
            raise Superseded
        for statement, values in writes:
            connection.execute(statement, values)

    def _go_on(self, connection: Connection) -> None:
        latest = deals_finished(connection, self.guild_id)
        last = min(latest, self.reached + _DEALS_A_JOB)
        for deal in scored_deals(connection, self.guild_id, self.reached + 1, last):
            self._count(deal)
        self.reached = last
        # Not much sooner, or people would be shown the ratings that they had long ago.
        if latest - last <= _DEALS_AT_THE_END:
            self._queue_people()

    def _count(self, deal: ScoredDeal) -> None:
        game, season, rated = deal.terms.game, deal.terms.season, deal.terms.rated
        self.people.update(entry.user_id for entry in deal.entries)
        ratings = self._rate(deal) if rated and not deal.struck else {}
        for seat, user_id, result in deal.entries:
            total, period = None, (game, season, user_id)
            if not deal.struck:
                total = self.penalties[period] = self.penalties.get(period, 0) + result.penalty
            figures = (total, *ratings.get(seat, (None, None)))
            if figures != (result.total, result.rating, result.rating_change):
                self.writes.append((NOTE_IN_RESULT, (*figures, deal.table_id, seat)))

    def _rate(self, deal: ScoredDeal) -> dict[int, tuple[int | None, int]]:
        before = [self.careers.get(entry.user_id, CareerSoFar()) for entry in deal.entries]
        after = after_deal(before, [entry.result for entry in deal.entries])
        ratings = {}
        for (seat, user_id, _result), (career, change) in zip(deal.entries, after, strict=True):
            self.careers[user_id] = career
            for season in (ALL_TIME, deal.terms.season):
                self.ratings[deal.terms.game, season, user_id] = career.rating, career.rated
            if change is not None:
                ratings[seat] = career.rating, change
        return ratings

    def _queue_people(self) -> None:
        guild_id, forget = self.guild_id, "DELETE FROM careers WHERE guild_id = ? AND user_id = ?"
        for user_id in self.people:
            career = self.careers.get(user_id, ())  # There is none if their only deals are struck.
            self.writes.append((SAVE_CAREER if career else forget, (guild_id, user_id, *career)))
        self.writes += [(COPY_RATING, (*rating, guild_id, *key)) for key, rating in self.ratings.items()]
        self.people, self.ratings = set(), {}


def ask_for_recount(connection: Connection, guild_id: int) -> None:
    insert = "INSERT INTO recounts (guild_id) VALUES (?)"
    connection.execute(f"{insert} ON CONFLICT (guild_id) DO UPDATE SET version = version + 1", [guild_id])


async def servers_to_recount(database: Database) -> list[int]:
    return [guild_id for (guild_id,) in await database.read("SELECT guild_id FROM recounts")]


async def recount_due(database: Database, guild_id: int) -> Recount | None:
    version = await database.snapshot(partial(_version, guild_id=guild_id))
    return Recount(guild_id, version) if version else None


def _version(connection: Connection, guild_id: int) -> int:
    row = connection.execute("SELECT version FROM recounts WHERE guild_id = ?", [guild_id]).fetchone()
    return int(row[0]) if row else 0
