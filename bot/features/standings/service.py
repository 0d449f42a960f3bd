"""Puts ratings and streaks right in the background, after a deal has been struck or restored."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.features.standings.recount import Superseded, recount_due, servers_to_recount
from bot.runtime.clock import MINUTE
from bot.runtime.jobs import JobFailed
from bot.storage.archive import finished_deal
from bot.storage.database import StorageError
from bot.tables.core import Core, Service
from bot.tables.refusal import TableRefusal
from bot.tables.table import Table

log = logging.getLogger(__name__)


class Recounts(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._one_at_a_time = asyncio.Lock()

    async def load(self) -> None:
        """Those that were cut short when the bot last stopped."""
        for guild_id in await servers_to_recount(self.core.database):
            self.start(guild_id)

    def start(self, guild_id: int) -> None:
        self.core.background.start(self._keep_trying(guild_id))

    async def _keep_trying(self, guild_id: int) -> None:
        while True:
            try:
                async with self._one_at_a_time:
                    await self._recount(guild_id)
                    return await self._update_open_results(guild_id)
            except (StorageError, JobFailed) as error:
                log.warning("Ratings could not be worked out again, and will be in five minutes: %s", error)
            await self.core.clock.sleep(5 * MINUTE)

    async def _recount(self, guild_id: int) -> None:
        while recount := await recount_due(self.core.database, guild_id):
            with suppress(Superseded):
                while not await recount.finish(self.core.database):
                    recount = await self.core.jobs.do(partial(recount.further, self.core.database.path))
                    await recount.write(self.core.database)

    async def _update_open_results(self, guild_id: int) -> None:
        for table in self.core.tables:
            if table.guild_id == guild_id and table.deal and table.scored:
                stored = await finished_deal(self.core.database, guild_id, table.id)
                if stored and stored.deal.results != table.deal.results:
                    with suppress(TableRefusal):  # It has closed.
                        step = partial(Table.with_results, results=stored.deal.results)
                        await self.core.tables.change(table, step)
