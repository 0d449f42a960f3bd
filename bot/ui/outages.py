"""Which servers can reach the bot just now. The clocks of the others stand still."""

import discord

from bot.tables.runner import Tables

_SECONDS_TO_NOTICE_A_DEAD_LINE = 60


class Connections:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self.shards_up: set[int] = set()
        self.servers_down: set[int] = set()
        self._client = client

    def is_reachable(self, guild_id: int) -> bool:
        shard_id = (guild_id >> 22) % (self._client.shard_count or 1)  # Discord's own formula.
        return shard_id in self.shards_up and guild_id not in self.servers_down


class Outages:
    def __init__(self, connections: Connections, tables: Tables) -> None:
        self._connections = connections
        self._tables = tables

    def shard_up(self, shard_id: int) -> None:
        self._connections.shards_up.add(shard_id)
        self._tables.start_clocks()

    def shard_down(self, shard_id: int) -> None:
        self._connections.shards_up.discard(shard_id)
        self._tables.stop_unreachable_clocks()

    def server_up(self, guild_id: int) -> None:
        if guild_id in self._connections.servers_down:
            self._connections.servers_down.remove(guild_id)
            self._tables.start_clocks()

    def servers_down(self, *guild_ids: int) -> None:
        self._connections.servers_down.update(guild_ids)
        self._tables.stop_unreachable_clocks()

    def machine_woke(self, asleep_since: float) -> None:
        """Its connections may have died unnoticed, so the clocks wait to hear."""
        self._tables.stop_all_clocks(since=asleep_since)
        self._tables.start_clocks(after=_SECONDS_TO_NOTICE_A_DEAD_LINE)
