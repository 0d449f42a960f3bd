"""Takes one tournament as far as it can go just now.

It works out what is to be done from the database and the open tables, so it can be cut short anywhere.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from sqlite3 import Connection
from typing import Protocol

from bot.features.tournament import dealing, entries, rounds, seating, starting, store
from bot.features.tournament.mode import BETWEEN_DEALS, TOURNAMENT, spot_of
from bot.features.tournament.rounds import TICK, DealsReached
from bot.features.tournament.scores import scores_at
from bot.features.tournament.store import Scoreboard, Step
from bot.features.tournament.tournament import Status, Tournament, TournamentStage, Why
from bot.runtime.clock import MINUTE
from bot.storage.records import Ending, Person
from bot.tables import runner
from bot.tables.core import Core
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import TURN_CAP
from bot.tables.steps import groups, removing, timing
from bot.tables.table import Table

_AT_ONCE = 0.0
_LONGEST_WITHOUT_THREADS = 30 * MINUTE


class Threads(Protocol):
    def is_locked(self, thread_id: int) -> bool: ...

    async def make(self, tournament: Tournament, number: int) -> int | None:
        """The id of a new one for the table with that number. None if Discord wouldn't make it."""


def rules_of(core: Core, tournament: Tournament) -> str:
    chosen = tournament.rules or BIG_TWO.presets.get(tournament.plan.rules)
    return chosen or core.settings.server_rules(tournament.guild_id, BIG_TWO)


class Proceedings:
    def __init__(self, core: Core, tournament_id: int, threads: Threads) -> None:
        self._core = core
        self._id = tournament_id
        self._threads = threads
        self._now = core.clock.now
        self._news: dict[int, Table] = {}  # By id, tables whose comings and goings aren't yet in the entries.
        self._cut_short: dict[tuple[int, int, int], Table] = {}  # By round, table and deal.

    def note(self, table: Table) -> None:
        self._news[table.id] = table
        if table.ending is Ending.CHANNEL_GONE and not table.scored:
            spot = TOURNAMENT.state_of(table)
            self._cut_short[spot.round, spot.table, spot.deal] = table

    def tables(self) -> list[Table]:
        spots = ((table, spot_of(table)) for table in self._core.tables)
        return [table for table, spot in spots if spot and spot.tournament_id == self._id]

    async def change(self, step: Step, newcomer: Person | None = None) -> Tournament:
        """After what has happened at the tables, which a step that is refused must not undo."""
        while self._news:
            table = self._news.pop(next(iter(self._news)))
            await self._commit(partial(rounds.following_table, table=table))
        return await self._commit(step, newcomer)

    async def read(self) -> Scoreboard:
        return await self._core.database.snapshot(partial(store.read_scoreboard, tournament_id=self._id))

    async def advance(self) -> float | None:
        """Returns when to look again, if nothing happens before then."""
        tournament = await self.change(self._as_of_now)
        await self._take_off_the_removed(tournament)
        match tournament.stage:
            case TournamentStage.SIGN_UP:
                return starting.roll_call_time(tournament)
            case TournamentStage.ROUND:
                return await self._run_round()
            case TournamentStage.BREAK if self._now() >= tournament.due:
                return await self._begin_round()
            case TournamentStage.BREAK | TournamentStage.ROLL_CALL:
                return self._next_tick(tournament.due)
        for table in self.tables():
            await self._step(table, partial(_closed_if_scored, ending=Ending.ENDED))
        return None

    def _as_of_now(self, tournament: Tournament) -> Tournament:
        tournament = entries.following_bars(
            tournament, partial(self._core.bars.is_barred, tournament.guild_id)
        )
        tournament = starting.capped(tournament, int(self._core.settings.get(tournament.guild_id, TURN_CAP)))
        tournament = rounds.with_lost_time_given_back(tournament, self._now())
        return starting.time_passes(tournament, self._now(), rules_of(self._core, tournament))

    async def _take_off_the_removed(self, tournament: Tournament) -> None:
        for table in self.tables():
            for user_id in tournament.who(Status.REMOVED):
                if table.seat_of(user_id) is not None and not groups.is_removed(table, user_id):
                    await self._step(table, partial(removing.taken_off, user_id=user_id))

    async def _begin_round(self) -> float:
        board = await self.read()
        tournament, chance = board.tournament, Random(self._core.tables.fresh().seed)
        best_first = [
            row.user_id for row in board.standings if tournament.status_of(row.user_id) is Status.IN
        ]
        if not best_first:
            await self.change(lambda latest: latest.called_off(Why.EVERYONE_LEFT))
            return _AT_ONCE
        earlier = [[each.people for each in seatings] for seatings in tournament.rounds]
        is_final = tournament.round + 1 == tournament.plan.rounds
        tables = await asyncio.to_thread(seating.seat, best_first, earlier, chance, final=is_final)
        for number in range(1, len(tables) + 1):
            if not await self._find_thread(tournament, number):
                if self._now() > tournament.due + _LONGEST_WITHOUT_THREADS:
                    await self.change(lambda latest: latest.called_off(Why.NO_THREADS))
                return self._now() + TICK

        def begin(latest: Tournament) -> Tournament:
            # Discord posts a line in the channel for each new thread, and those bury the message.
            reposts = latest.reposts + (latest.threads != tournament.threads or not earlier)
            return replace(rounds.begin(latest, tables, self._now()), reposts=reposts)

        await self.change(begin)
        return _AT_ONCE

    async def _run_round(self) -> float:
        # The tables first: a deal that ends in between must not look as if it had never begun.
        open_tables = self.tables()
        board = await self.read()
        present = {
            spot.table: table
            for table in open_tables
            if (spot := TOURNAMENT.state_of(table)).round == board.tournament.round
        }
        progress = {
            number: _progress(board, number, present.get(number)) for number in board.tournament.seatings
        }
        tournament = await self.change(lambda latest: rounds.after_progress(latest, progress, self._now()))
        if tournament.stage is not TournamentStage.ROUND or tournament.rounds != board.tournament.rounds:
            return _AT_ONCE
        times = [
            await self._run_table(tournament, number, present.get(number), progress[number].begun + 1)
            for number in tournament.seatings
        ]
        for table in open_tables:
            if table not in present.values():  # The last round's, in a thread that this one doesn't need.
                await self._step(table, partial(_closed_if_scored, ending=Ending.EXPIRED))
        return min([self._next_tick(tournament.due), *(when for when in times if when is not None)])

    async def _run_table(
        self, tournament: Tournament, number: int, table: Table | None, deal: int
    ) -> float | None:
        """`deal` is its next. Returns when that should be looked at again."""
        is_time_up = self._now() >= tournament.due
        if table and is_time_up:
            await self._step(table, dealing.time_up)
        has_deal_to_come = deal <= tournament.plan.deals and tournament.playing_at(
            tournament.seatings[number]
        )
        if (table and not table.scored) or not has_deal_to_come:
            return None
        if is_time_up:
            await self._let_computers_play(number, deal)
            return _AT_ONCE
        if table and self._now() < (when := timing.idle_since(table) + BETWEEN_DEALS):
            return when
        return await self._deal(number, deal) if await self._find_thread(tournament, number) else None

    async def _deal(self, number: int, deal: int) -> float | None:
        board = await self.read()  # Afresh, since someone may have been forgotten while Discord was asked.
        tournament, now = board.tournament, self._now()
        new = dealing.undealt(tournament, number, deal, board.people, self._core.tables.fresh())
        step: runner.OpeningStep = partial(dealing.next_deal, new=new, now=now)
        cut_short = self._cut_short.pop((tournament.round, number, deal), None)
        if cut_short and all(seat.user_id in (None, *board.people) for seat in cut_short.seats):
            step = partial(dealing.resumed, new=new, now=now, cut_short=cut_short)
        if tournament.is_over or not new.channel_id:
            return _AT_ONCE
        try:
            await self._core.tables.open(new.channel_id, step)
        except TableRefusal as refusal:
            if refusal.reason is TableReason.ALREADY_OPEN:  # Someone has started a table of their own there.
                await self.change(partial(rounds.without_thread, thread_id=new.channel_id))
            return now + 1
        return None

    async def _let_computers_play(self, number: int, deal: int) -> None:
        board = await self.read()
        new = dealing.undealt(board.tournament, number, deal, board.people, self._core.tables.fresh())
        scores = await asyncio.to_thread(lambda: scores_at(dealing.played_by_computers(new)))

        def save(connection: Connection) -> None:
            known = store.read(connection, self._id).entries  # Someone may have been forgotten meanwhile.
            store.add_scores(connection, self._id, [score for score in scores if score.user_id in known])

        await self._core.database.transact(save)

    async def _find_thread(self, tournament: Tournament, number: int) -> bool:
        """Whether that table has one now."""
        if number in tournament.threads and not self._threads.is_locked(tournament.threads[number]):
            return True
        made = await self._threads.make(tournament, number)
        added = {number: made} if made else {}
        await self.change(
            lambda latest: replace(latest, threads={**latest.threads, **added}, lacks_threads=not made)
        )
        return bool(made)

    def _next_tick(self, due: float) -> float:
        now = self._now()
        return min(now + TICK, due) if due > now else now + TICK

    async def _step(self, table: Table, step: runner.Step) -> None:
        with suppress(TableRefusal):  # It has closed.
            await self._core.tables.change(table, step)

    async def _commit(self, step: Step, newcomer: Person | None = None) -> Tournament:
        return await self._core.database.transact(
            partial(store.change, tournament_id=self._id, step=step, newcomer=newcomer)
        )


def _progress(board: Scoreboard, number: int, table: Table | None) -> DealsReached:
    if table:
        deal = TOURNAMENT.state_of(table).deal
        return DealsReached(begun=deal, finished=deal if table.scored else deal - 1)
    here = (board.tournament.round, number)
    scored = [score.deal for score in board.scores if (score.round, score.table_number) == here]
    finished = max([board.tournament.seatings[number].first_deal - 1, *scored])
    return DealsReached(finished, finished)


def _closed_if_scored(table: Table, ending: Ending) -> Table:
    return table.closed(ending) if table.scored else table
