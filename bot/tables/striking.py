"""Takes a strike, or its undoing, to a match's winners and to the totals that open tables carry."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.storage.archive import FinishedDeal, deals_up_to
from bot.storage.database import StorageError
from bot.storage.matches import recount_match
from bot.storage.records import Tally
from bot.storage.rulings import last_deals_ruled_on
from bot.tables.core import Core, Service
from bot.tables.refusal import TableRefusal
from bot.tables.steps import groups, matches
from bot.tables.table import Table

log = logging.getLogger(__name__)


class Striking(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._one_at_a_time = asyncio.Lock()

    async def load(self) -> None:
        """In case the bot stopped just after a ruling."""
        for guild_id, table_id in await last_deals_ruled_on(self.core.database):
            self.core.background.start(self.deal_ruled_on(guild_id, table_id))

    async def deal_ruled_on(self, guild_id: int, table_id: int) -> None:
        try:
            async with self._one_at_a_time:
                await recount_match(self.core.database, table_id)
                await self._recount_open_tables(guild_id)
        except StorageError as error:
            log.warning("A strike could not be taken to the tables, and will be at the next start: %s", error)

    async def _recount_open_tables(self, guild_id: int) -> None:
        tables, done = self.core.tables, set[int]()
        # One may hand its totals on meanwhile, so look again after each.
        while table := next((t for t in tables if t.guild_id == guild_id and t.id not in done), None):
            done.add(table.id)
            deals = await deals_up_to(self.core.database, table.id, table.group_id, len(table.earlier))
            if _recounted(table, deals) != table:
                with suppress(TableRefusal):  # It has closed.
                    await tables.change(table, partial(_recounted, deals=deals))


def _recounted(table: Table, deals: Sequence[FinishedDeal]) -> Table:
    """`deals` are its own and those that led to it, as they are stored."""
    before = [each for each in deals if each.table_id != table.id]
    earlier = list(table.earlier)
    for back, each in enumerate(before[::-1][: len(earlier)], 1):
        earlier[-back] = matches.points_of(table, each.deal.results, struck=each.struck)
    stored = {t.user_id: t for t in groups.evening_of(d for d in before if d.table_id >= table.group_id)}
    # The people stay as the table has them, in case one has just been forgotten.
    evening = tuple(Tally(t.person, *stored.get(t.user_id, t)[1:]) for t in table.group.evening)
    struck = any(each.struck for each in deals if each.table_id == table.id)
    return replace(table, earlier=tuple(earlier), struck=struck).with_group(evening=evening)
