"""The open tables, and the ways of finding one."""

from collections.abc import Iterator

from bot.tables.table import Table


class TableIndex:
    def __init__(self) -> None:
        self._by_id: dict[int, Table] = {}
        self._by_channel: dict[int, Table] = {}
        self._by_previous_id: dict[int, Table] = {}
        self._private: dict[int, Table] = {}

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._by_id.values()))

    def get(self, table_id: int) -> Table | None:
        return self._by_id.get(table_id)

    def in_channel(self, channel_id: int | None) -> Table | None:
        return self._by_channel.get(channel_id) if channel_id else None

    def meant_by(self, user_id: int, guild_id: int, channel_id: int, table_id: int = 0) -> Table | None:
        """The table named, or the one that took its place.

        Failing that, the channel's; but their latest private one if they don't sit at the channel's.
        """
        named = self._by_id.get(table_id) or self._by_previous_id.get(table_id)
        if named and named.guild_id == guild_id and (named.kind is None or named.host_id == user_id):
            return named
        public = self._by_channel.get(channel_id)
        if public and public.seat_of(user_id) is not None:
            return public
        theirs = (
            table
            for table in self._private.values()
            if table.guild_id == guild_id and table.seat_of(user_id) is not None
        )
        return max(theirs, key=lambda table: table.id, default=public)

    def last_alone(self, user_id: int, guild_id: int) -> Table | None:
        """Of their tables that have a kind, which `meant_by` gives only by name: the one to change last."""
        theirs = (t for t in reversed(self._by_id.values()) if t.kind and t.host_id == user_id)
        return next((table for table in theirs if table.guild_id == guild_id), None)

    def _add(self, table: Table) -> None:
        self._by_id[table.id] = table
        for index, key in self._keys(table):
            index[key] = table

    def _remove(self, table: Table) -> None:
        del self._by_id[table.id]
        for index, key in self._keys(table):
            del index[key]

    def _keys(self, table: Table) -> Iterator[tuple[dict[int, Table], int]]:
        if table.kind is None:
            yield (self._by_channel, table.channel_id) if table.channel_id else (self._private, table.id)
        if table.previous_id:
            yield self._by_previous_id, table.previous_id
