"""Puts ratings and careers right in the background, after a strike, a forget-me or an upgrade."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.features.standings.recount import Recount, Superseded, next_recount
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
        """Those that an upgrade asked for, or that were cut short when the bot last stopped."""
        self.start()

    def someone_forgotten(self) -> None:
        self.start()

    def start(self) -> None:
        self.core.background.start(self._keep_trying())

    async def _keep_trying(self) -> None:
        while not await self._do_all():
            await self.core.clock.sleep(5 * MINUTE)

    async def _do_all(self) -> bool:
        """False if any failed. One server's trouble holds up no other."""
        failed: set[int] = set()
        async with self._one_at_a_time:
            with suppress(StorageError):
                while recount := await self.core.database.snapshot(partial(next_recount, passed_over=failed)):
                    try:
                        await self._do(recount)
                    except (StorageError, JobFailed) as error:
                        log.warning("Ratings could not be worked out, and will be in five minutes: %s", error)
                        failed.add(recount.guild_id)
                return not failed
        return False

    async def _do(self, recount: Recount) -> None:
        database = self.core.database
        with suppress(Superseded):
            while not await recount.finish(database):
                recount = await self.core.jobs.do_as_upkeep(partial(recount.further, database.path))
                await recount.write(database)
            await self._update_open_results(recount.guild_id)

    async def _update_open_results(self, guild_id: int) -> None:
        for table in self.core.tables:
            if table.guild_id == guild_id and table.deal and table.scored:
                stored = await finished_deal(self.core.database, guild_id, table.id)
                if stored and stored.deal.results != table.deal.results:
                    with suppress(TableRefusal):  # It has closed.
                        step = partial(Table.with_results, results=stored.deal.results)
                        await self.core.tables.change(table, step)
