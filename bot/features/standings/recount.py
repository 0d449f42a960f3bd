"""Working out a server's par, ratings, careers and running penalties again, while its people play on.

The deals are gone through in memory, away from the connection that writes, and what differs is then written
a little at a time. A deal that finishes meanwhile is scored from figures that may be out of date, and is put
right in its turn. The row in `recounts` goes last, so a recount that is cut short is done again.
"""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Self

from bot.features.standings.board_store import season_of
from bot.features.standings.progress import Progress, result_writes
from bot.features.standings.scored import Write, scored_deals, with_par
from bot.storage.archive import deals_finished
from bot.storage.database import Database
from bot.storage.files import inspecting

_DEALS_A_JOB = 5000
_PARS_A_JOB = 500  # Each takes as long as many deals that have theirs.
# These two are done in a transaction, which a move may queue behind.
_WRITES_AT_A_TIME = 100
_DEALS_AT_THE_END = 10


class Superseded(Exception):
    """The deals are no longer those that the recount began with."""


@dataclass
class Recount:
    """One pass: over the present season's deals, if they are due, or else over all of them."""

    version: int
    progress: Progress
    reached: int  # The number of the last deal gone through.
    season: int = 0  # That deal's.
    writes: list[Write] = field(default_factory=list)

    @property
    def guild_id(self) -> int:
        return self.progress.guild_id

    def further(self, database: Path) -> Self:
        """Takes seconds, so it is a job for a JobQueue."""
        with inspecting(database) as connection:
            connection.execute("BEGIN")
            self._go_on(connection)
        self.progress.pack(self.season)
        return self

    async def write(self, database: Database) -> None:
        """Raises Superseded."""
        while self.writes:
            await database.transact(partial(self._write, writes=self.writes[:_WRITES_AT_A_TIME]))
            del self.writes[:_WRITES_AT_A_TIME]

    async def finish(self, database: Database) -> bool:
        """False if too many deals are left for that. Raises Superseded."""

        def finish(connection: Connection) -> bool:
            if deals_finished(connection, self.guild_id) - self.reached > _DEALS_AT_THE_END:
                return False
            self._go_on(connection)
            self._write(connection, self.writes)
            done = "DELETE FROM recounts" if self.progress.all_time else "UPDATE recounts SET season_due = 0"
            connection.execute(f"{done} WHERE guild_id = ?", [self.guild_id])
            return True

        return await database.transact(finish)

    def _write(self, connection: Connection, writes: list[Write]) -> None:
        select = "SELECT 1 FROM recounts WHERE (guild_id, version) = (?, ?)"
        if not connection.execute(select, [self.guild_id, self.version]).fetchone():
            raise Superseded
        for statement, values in writes:
            connection.execute(statement, values)

    def _go_on(self, connection: Connection) -> None:
        latest, pars = deals_finished(connection, self.guild_id), 0
        last = min(latest, self.reached + _DEALS_A_JOB)
        for deal in scored_deals(connection, self.guild_id, self.reached + 1, last):
            if (pars := pars + deal.lacks_par) > _PARS_A_JOB:
                last = deal.number - 1
                break
            if self.season and deal.season != self.season:
                self.writes += self.progress.saving(only_season=self.season)
            self.season = deal.season
            self.writes += result_writes(deal, self.progress.count(with_par(connection, deal)))
        self.reached = last
        # Not much sooner, or people would be shown the ratings that they had long ago.
        if latest - last <= _DEALS_AT_THE_END:
            self.writes += self.progress.saving()


def ask_for_recount(connection: Connection, guild_id: int, *, season_due: bool) -> None:
    """`season_due` is whether the present season's ratings are among those that are out of date."""
    connection.execute(
        "INSERT INTO recounts (guild_id, season_due) VALUES (?, ?) ON CONFLICT (guild_id) "
        "DO UPDATE SET version = version + 1, season_due = season_due OR excluded.season_due",
        [guild_id, season_due],
    )


def next_recount(connection: Connection, passed_over: set[int]) -> Recount | None:
    """Every server's present season comes before any server's past."""
    due = connection.execute("SELECT guild_id, version, season_due FROM recounts ORDER BY season_due DESC")
    for guild_id, version, season_due in due.fetchall():
        if guild_id in passed_over:
            continue
        if season_due:
            earlier = _last_of_earlier_seasons(connection, guild_id)
            return Recount(version, Progress(guild_id, all_time=not earlier), reached=earlier)
        # The present season may end at any moment now, so its ratings must never be set back.
        return Recount(version, Progress(guild_id, settled_from=season_of(connection, guild_id)), reached=0)
    return None


def _last_of_earlier_seasons(connection: Connection, guild_id: int) -> int:
    select = "SELECT number FROM deals WHERE guild_id = ? AND number NOT NULL AND season < ? ORDER BY 1 DESC"
    row = connection.execute(f"{select} LIMIT 1", [guild_id, season_of(connection, guild_id)]).fetchone()
    return int(row[0]) if row else 0
