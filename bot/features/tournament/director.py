"""Keeps each tournament going: it wakes the proceedings when something happens, and then the message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from bot.features.tournament import starting, store
from bot.features.tournament.message import ChannelMessage, Wanted
from bot.features.tournament.mode import TOURNAMENT, spot_of
from bot.features.tournament.proceedings import Proceedings
from bot.features.tournament.store import Posted, Scoreboard, Step
from bot.features.tournament.threads import TableThreads
from bot.features.tournament.tournament import Tournament, Why
from bot.locales import speaking
from bot.runtime.clock import MINUTE, Timer
from bot.storage.database import StorageError
from bot.storage.records import Person, Phase
from bot.storage.rulings import last_deals_ruled_on
from bot.tables.core import Core, Service
from bot.tables.refusal import TableRefusal
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.messages.messages import Messages
from bot.ui.zones import zone_of

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_AFTER_A_BUG = MINUTE
_LONGEST_SLEEP = 5 * MINUTE  # A sleep doesn't count the time for which the machine was asleep.


class _Running:
    """What memory holds of one tournament."""

    def __init__(self, proceedings: Proceedings) -> None:
        self.proceedings = proceedings
        self.message: ChannelMessage | None = None
        self.task: asyncio.Task[None] | None = None
        self.timer: Timer | None = None
        self.has_news = self.is_over = False
        self.answering = asyncio.Lock()  # Held while its first message is on its way, as a command's answer.


class Director(Service):
    def __init__(self, messages: Messages, draw: Callable[[Core, Scoreboard], Wanted]) -> None:
        super().__init__(messages.core)
        self._services = messages.services
        self._events = messages.events
        self._draw = draw
        self._running: dict[int, _Running] = {}
        self._seen: dict[int, object] = {}  # By open table: as much of it as matters here.

    async def load(self) -> None:
        for table in self.core.tables:
            self.watch(table)
        for tournament_id in await self.core.database.snapshot(store.unfinished):
            self.wake(tournament_id)
        for guild_id, table_id in await last_deals_ruled_on(self.core.database):
            await self.deal_ruled_on(guild_id, table_id)  # In case the bot stopped just after.

    def watch(self, table: Table) -> None:
        if (spot := spot_of(table)) is None:
            return
        before, now = self._seen.pop(table.id, None), (table.phase, table.away)
        if table.phase is not Phase.CLOSED:
            self._seen[table.id] = now
        # One that closed before a restart is shown again, and is no news.
        if now != before and (before or table.phase is not Phase.CLOSED):
            self.proceedings(spot.tournament_id).note(table)
            self.wake(spot.tournament_id)

    async def deal_ruled_on(self, guild_id: int, table_id: int) -> None:
        def recount(connection: Connection) -> int | None:
            if tournament_id := store.tournament_of_deal(connection, table_id, TOURNAMENT.name):
                store.award_titles(connection, tournament_id)
            return tournament_id

        try:
            if tournament_id := await self.core.database.transact(recount):
                self.wake(tournament_id)
        except StorageError as error:
            log.warning(
                "A strike could not be taken to a tournament, and will be at the next start: %s", error
            )

    def bars_changed(self, guild_id: int) -> None:
        self.someone_forgotten()

    def someone_forgotten(self) -> None:
        for tournament_id in list(self._running):
            self.wake(tournament_id)

    def proceedings(self, tournament_id: int) -> Proceedings:
        return self._of(tournament_id).proceedings

    async def open(self, new: Tournament, answer: Callable[[Scoreboard], Awaitable[int]]) -> Tournament:
        """Returns the server's open one. If that is `new`, `answer` has posted it, and given the id."""
        try:
            async with self._of(new.id).answering:
                opened = await self.core.database.transact(partial(store.add, new=new))
                if opened.id == new.id:
                    posted = Posted(await answer(Scoreboard(opened, [], {})))
                    await self.core.database.transact(
                        partial(store.save_posted, tournament_id=new.id, posted=posted)
                    )
                return opened
        finally:
            self.wake(new.id)

    async def change(self, tournament_id: int, step: Step, newcomer: Person | None = None) -> Tournament:
        try:
            return await self.proceedings(tournament_id).change(step, newcomer)
        finally:
            self.wake(tournament_id)

    def check_message(self, tournament_id: int) -> None:
        if message := self._of(tournament_id).message:
            message.doubt()
        self.wake(tournament_id)

    def wake(self, tournament_id: int) -> None:
        running = self._of(tournament_id)
        running.has_news = True
        running.task = running.task or self.core.background.start(self._catch_up(tournament_id, running))

    def _of(self, tournament_id: int) -> _Running:
        if tournament_id not in self._running:
            proceedings = Proceedings(self.core, tournament_id, TableThreads(self._services))
            self._running[tournament_id] = _Running(proceedings)
        return self._running[tournament_id]

    async def _catch_up(self, tournament_id: int, running: _Running) -> None:
        clock = self.core.clock
        due = None
        while running.has_news:
            running.has_news = False
            try:
                async with running.answering:
                    due = await self._look(tournament_id, running)
            except TableRefusal:  # It is no longer stored.
                due, running.is_over = None, True
            except StorageError as error:
                log.warning("A tournament could not be saved: %s", error)
                due = clock.now() + _RETRY_SECONDS
            except Exception:
                log.exception("A tournament could not go on")
                due = clock.now() + _AFTER_A_BUG
            running.has_news |= due is not None and due <= clock.now()
        if running.timer:
            running.timer.cancel()
        running.task = running.timer = None
        if due is not None:
            seconds = min(due - clock.now(), _LONGEST_SLEEP)
            running.timer = clock.call_later(seconds, partial(self.wake, tournament_id))
        self._drop_if_finished(tournament_id)

    async def _look(self, tournament_id: int, running: _Running) -> float | None:
        database = self.core.database
        guild_id = (await database.snapshot(partial(store.read, tournament_id=tournament_id))).guild_id
        if not self.core.tables.is_reachable(guild_id):
            return self.core.clock.now() + _RETRY_SECONDS
        due = await running.proceedings.advance()
        board = await running.proceedings.read()
        tournament = board.tournament
        if running.message is None:
            posted, is_shown = await database.snapshot(
                partial(store.read_posted, tournament_id=tournament_id)
            )
            running.message = ChannelMessage(
                self._services,
                tournament,
                posted,
                may_post=not is_shown,
                on_posted=partial(self._events.chat_posted, tournament.channel_id),
                on_gone=partial(self._channel_gone, tournament_id),
                on_idle=partial(self._drop_if_finished, tournament_id),
            )
        with speaking(language_of(self.core.settings, guild_id, tournament.locale)):
            running.message.show(tournament, self._draw(self.core, board))
        if tournament.is_over and tournament.weekly:
            await self._repeat(tournament)
        running.is_over = tournament.is_over
        return due

    async def _repeat(self, ended: Tournament) -> None:
        zone = zone_of(self.core.settings, ended.guild_id)
        following = starting.next_week(ended, self.core.tables.fresh().id, self.core.clock.now(), zone)

        def hand_on(connection: Connection) -> Tournament:
            store.change(connection, ended.id, lambda latest: replace(latest, weekly=False))
            return store.add(connection, following)

        self.wake((await self.core.database.transact(hand_on)).id)

    async def _channel_gone(self, tournament_id: int) -> None:
        with suppress(TableRefusal, StorageError):
            await self.change(tournament_id, lambda latest: latest.called_off(Why.CHANNEL_GONE))

    def _drop_if_finished(self, tournament_id: int) -> None:
        running = self._running.get(tournament_id)
        if not running or not running.is_over or running.task or running.timer:
            return
        if running.message is None or running.message.finished:
            del self._running[tournament_id]
            self.core.background.start(self._note_shown(tournament_id))

    async def _note_shown(self, tournament_id: int) -> None:
        with suppress(StorageError):  # That costs one edit at the next start.
            await self.core.database.transact(partial(store.note_shown, tournament_id=tournament_id))
