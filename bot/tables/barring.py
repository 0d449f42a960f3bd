"""Takes a barred member off the tables that they are at."""

from contextlib import suppress

from bot.storage.database import StorageError
from bot.storage.rulings import Decided
from bot.tables.core import Service
from bot.tables.refusal import TableRefusal
from bot.tables.steps import presence
from bot.tables.table import Table


class Barring(Service):
    async def set(self, decided: Decided, user_id: int, *, barred: bool) -> None:
        await self.core.bars.set(decided, user_id, barred=barred)
        for table in await self.core.tables.private_tables(user_id, decided.guild_id):
            self.watch(table)
        for table in self.core.tables:
            if table.channel_id:
                self.watch(table)

    def watch(self, table: Table) -> None:
        if self.core.bars.seated_at(table) or self.core.bars.waiting_at(table):
            self.core.background.start(self._take_off(table))

    async def _take_off(self, table: Table) -> None:
        """As if they had left, so the deal's penalty is still theirs."""

        def step(table: Table) -> Table:
            barred = self.core.bars.seated_at(table)
            return presence.leave(table, barred[0]) if barred else table

        with suppress(TableRefusal, StorageError):  # The table's next change brings another try.
            await self.core.tables.change(table, step)
