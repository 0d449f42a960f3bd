"""Puts ratings and streaks right in the background, after a deal has been struck or restored."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.runtime.background import Background
from bot.runtime.clock import MINUTE, Clock
from bot.runtime.jobs import JobFailed, JobQueue
from bot.storage.archive import finished_deal
from bot.storage.database import Database, StorageError
from bot.storage.recount import Superseded, recount_due, servers_to_recount
from bot.tables.refusal import TableRefusal
from bot.tables.runner import Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)


class Recounts:
    def __init__(
        self, tables: Tables, database: Database, jobs: JobQueue, clock: Clock, background: Background
    ) -> None:
        self._tables = tables
        self._database = database
        self._jobs = jobs
        self._clock = clock
        self._background = background
        self._one_at_a_time = asyncio.Lock()

    async def resume(self) -> None:
        """Those that were cut short when the bot last stopped."""
        for guild_id in await servers_to_recount(self._database):
            self.start(guild_id)

    def start(self, guild_id: int) -> None:
        self._background.start(self._keep_trying(guild_id))

    async def _keep_trying(self, guild_id: int) -> None:
        while True:
            try:
                async with self._one_at_a_time:
                    await self._recount(guild_id)
                    return await self._update_open_results(guild_id)
            except (StorageError, JobFailed) as error:
                log.warning("Ratings could not be worked out again, and will be in five minutes: %s", error)
            await self._clock.sleep(5 * MINUTE)

    async def _recount(self, guild_id: int) -> None:
        while recount := await recount_due(self._database, guild_id):
            with suppress(Superseded):
                while not await recount.finish(self._database):
                    recount = await self._jobs.do(partial(recount.further, self._database.path))
                    await recount.write(self._database)

    async def _update_open_results(self, guild_id: int) -> None:
        for table in self._tables:
            if table.guild_id == guild_id and table.deal and table.scored:
                stored = await finished_deal(self._database, guild_id, table.id)
                if stored and stored.deal.results != table.deal.results:
                    with suppress(TableRefusal):  # It has closed.
                        await self._tables.change(
                            table, partial(Table.with_results, results=stored.deal.results)
                        )
