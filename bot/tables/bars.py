"""Keeps the members that an admin has barred away from a server's tables."""

from contextlib import suppress

from bot.runtime.background import Background, uninterrupted
from bot.storage.database import Database, StorageError
from bot.storage.markers import marker_key
from bot.storage.records import Phase, Presence
from bot.storage.rulings import Decided, bar_marker, load_bars, set_barred
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.runner import Tables
from bot.tables.steps.presence import leave
from bot.tables.table import Table


class Bars:
    """Held in memory too, since every step is checked against them."""

    def __init__(self, tables: Tables, database: Database, background: Background) -> None:
        self._tables = tables
        self._database = database
        self._background = background
        self._key = b""
        self._markers: dict[int, set[bytes]] = {}  # By server.
        tables.admit = self._admit
        tables.watchers.append(self._watch)

    async def load(self) -> None:
        self._key = await self._database.snapshot(marker_key)
        for guild_id, marker in await load_bars(self._database):
            self._markers.setdefault(guild_id, set()).add(marker)

    def drop(self, guild_id: int) -> None:
        """Once the database no longer has them."""
        self._markers.pop(guild_id, None)

    def is_barred(self, guild_id: int, user_id: int) -> bool:
        markers = self._markers.get(guild_id)
        return bar_marker(self._key, guild_id, user_id) in markers if markers else False

    def require_not_barred(self, guild_id: int, user_id: int) -> None:
        if self.is_barred(guild_id, user_id):
            raise TableRefusal(TableReason.BARRED)

    async def set(self, decided: Decided, user_id: int, *, barred: bool) -> None:
        async def save() -> None:
            await set_barred(self._database, decided, user_id, barred=barred)
            markers = self._markers.setdefault(decided.guild_id, set())
            (markers.add if barred else markers.discard)(bar_marker(self._key, decided.guild_id, user_id))

        await uninterrupted(save())
        for table in self._tables:
            self._watch(table)

    def _barred_at(self, table: Table | None) -> list[int]:
        """Not counting anyone whose seat a computer has taken over."""
        if table is None or not self._markers.get(table.guild_id) or table.phase is Phase.CLOSED:
            return []
        present = (seat.user_id for seat in table.seats if seat.presence is not Presence.AWAY)
        return [user_id for user_id in present if user_id and self.is_barred(table.guild_id, user_id)]

    def _admit(self, before: Table | None, after: Table) -> None:
        """Someone who was there already is left to `_watch`, or the others' steps would be refused."""
        for user_id in self._barred_at(after):
            if after.presence_of(user_id) is Presence.RESERVED:
                if before is None or before.seat_of(user_id) is None or after.game.by_invitation:
                    raise TableRefusal(TableReason.OPPONENT_BARRED)
            elif user_id not in self._barred_at(before):
                raise TableRefusal(TableReason.BARRED)

    def _watch(self, table: Table) -> None:
        if self._barred_at(table):
            self._background.start(self._take_off(table))

    async def _take_off(self, table: Table) -> None:
        """As if they had left, so the deal's penalty is still theirs."""

        def step(table: Table) -> Table:
            barred = self._barred_at(table)
            return leave(table, barred[0]) if barred else table

        with suppress(TableRefusal, StorageError):  # The table's next change brings another try.
            await self._tables.change(table, step)
