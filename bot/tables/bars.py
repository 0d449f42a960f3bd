"""The members that an admin has barred, for whom no step may find a seat."""

from bot.runtime.background import uninterrupted
from bot.storage.database import Database
from bot.storage.markers import marker_key
from bot.storage.records import Phase, Presence
from bot.storage.rulings import Decided, bar_marker, load_bars, set_barred
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps.waiting import stop_waiting
from bot.tables.table import Table


class Bars:
    """A `Guard`. The bars are held in memory too, since every step is checked against them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._key = b""
        self._markers: dict[int, set[bytes]] = {}  # By server.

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

    def seated_at(self, table: Table | None) -> list[int]:
        """Not counting anyone whose seat a computer has taken over."""
        if table is None or not self._markers.get(table.guild_id) or table.phase is Phase.CLOSED:
            return []
        present = (seat.user_id for seat in table.seats if seat.presence is not Presence.AWAY)
        return [user_id for user_id in present if user_id and self.is_barred(table.guild_id, user_id)]

    def waiting_at(self, table: Table) -> list[int]:
        return [person.id for person in table.group.waiting if self.is_barred(table.guild_id, person.id)]

    def prepare(self, table: Table) -> Table:
        """Before any step, so that none can give them a seat."""
        barred = self.waiting_at(table)
        return stop_waiting(table, *barred) if barred else table

    def admit(self, before: Table | None, after: Table) -> None:
        """Someone who had a seat already is left to `Barring`, or the others' steps would be refused."""
        if self.waiting_at(after):
            raise TableRefusal(TableReason.BARRED)
        for user_id in self.seated_at(after):
            if after.presence_of(user_id) is Presence.RESERVED:
                if after.game.by_invitation:
                    raise TableRefusal(TableReason.OPPONENT_BARRED)
            elif user_id not in self.seated_at(before):
                raise TableRefusal(TableReason.BARRED)
