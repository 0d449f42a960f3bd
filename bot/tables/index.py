"""The open tables, and the ways of finding one.

A personal table lasts for days, so one that nobody is looking at is *idle*: it is in the database only, and
is read back when it is looked for.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from bot.storage.personal import IdleTable
from bot.tables.mode import Mode
from bot.tables.table import Table


class TableIndex(ABC):
    def __init__(self) -> None:
        self.idle: dict[int, IdleTable] = {}
        self._by_id: dict[int, Table] = {}
        self._by_channel: dict[int, Table] = {}
        self._by_previous_id: dict[int, Table] = {}
        self._private: dict[int, dict[int, int]] = {}  # By person: each table's server, by the table's id.

    def __iter__(self) -> Iterator[Table]:
        """All but the idle."""
        return iter(list(self._by_id.values()))

    async def find(self, table_id: int) -> Table | None:
        if table_id in self.idle:
            await self._take_up(table_id)
        return self._by_id.get(table_id)

    async def private_tables(self, user_id: int, guild_id: int | None = None) -> list[Table]:
        """Those with no channel at which they have a seat: in one server, or in all."""
        servers = self._private.get(user_id, {})
        wanted = [table_id for table_id in servers if guild_id in (None, servers[table_id])]
        for table_id in wanted:
            await self.find(table_id)
        return [self._by_id[table_id] for table_id in wanted if table_id in self._by_id]

    async def private_table(self, user_id: int, guild_id: int, mode: Mode) -> Table | None:
        theirs = await self.private_tables(user_id, guild_id)
        return next((table for table in theirs if table.mode is mode), None)

    def has_private_table(self, user_id: int, guild_id: int) -> bool:
        return guild_id in self._private.get(user_id, {}).values()

    def is_open(self, table_id: int) -> bool:
        return table_id in self._by_id

    def in_channel(self, channel_id: int | None) -> Table | None:
        return self._by_channel.get(channel_id) if channel_id else None

    def in_place_of(self, table_id: int) -> Table | None:
        return self._by_previous_id.get(table_id)

    @abstractmethod
    async def _take_up(self, table_id: int) -> None: ...

    def _add(self, table: Table) -> None:
        self._by_id[table.id] = table
        if table.previous_id:
            self._by_previous_id[table.previous_id] = table
        if table.channel_id:
            self._by_channel[table.channel_id] = table
        for user_id in _private_to(table):
            self._private.setdefault(user_id, {})[table.id] = table.guild_id

    def _remove(self, table: Table) -> None:
        del self._by_id[table.id]
        self._by_previous_id.pop(table.previous_id or 0, None)
        self._by_channel.pop(table.channel_id or 0, None)
        for user_id in _private_to(table):
            self._remove_private(user_id, table.id)

    def _add_idle(self, idle: IdleTable) -> None:
        self.idle[idle.id] = idle
        self._private.setdefault(idle.user_id, {})[idle.id] = idle.guild_id

    def _remove_private(self, user_id: int, table_id: int) -> None:
        del self._private[user_id][table_id]
        if not self._private[user_id]:
            del self._private[user_id]


def _private_to(table: Table) -> list[int]:
    return [] if table.channel_id else [seat.person.id for seat in table.seats if seat.person]
