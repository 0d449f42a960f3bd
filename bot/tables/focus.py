"""The one rule for which table a command or a button means."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.database import Database, StorageError
from bot.storage.loading import mode_name_of
from bot.storage.records import Ending, Phase
from bot.storage.visits import load_visits, save_visit
from bot.tables.mode import ORDINARY_MODE, Mode
from bot.tables.refusal import TableReason
from bot.tables.runner import Tables
from bot.tables.table import Table

_REPEAT_SECONDS = 5  # A command that comes this soon after the last may be the same one, sent twice.


class Meant(Enum):
    OWN = auto()  # Of their place in this channel and their private tables, the last that they visited.
    OWN_TO_CHANGE = auto()  # The same, but a repeat doesn't pass on from a table that they have just left.
    CHANNELS = auto()
    NAMED = auto()  # The one in the button's id, and no other.
    PRESENT = auto()  # That, or else whichever is in its place by now.


class Asker(NamedTuple):
    user_id: int
    guild_id: int
    channel_id: int


class Found(NamedTuple):
    table: Table | None
    mode: Mode = ORDINARY_MODE  # Of the table that was meant, should that have closed.
    refusal: TableReason | None = None  # Why nothing may be done there, though its panel may be shown.


class Focus:
    """To *visit* a table is to call up its panel or to tap it."""

    def __init__(self, tables: Tables, database: Database, clock: Clock, background: Background) -> None:
        self._tables = tables
        self._database = database
        self._clock = clock
        self._background = background
        self._visits: dict[int, dict[int, int]] = {}  # By table and person. A later one has a greater number.
        self._latest: dict[int, int] = {}  # By person, while that visit's table is open.
        self._last_number = 0
        self._just_changed: dict[Asker, tuple[int, float]] = {}  # A table's id, and until when.

    async def load(self) -> None:
        for table_id, user_id, number in await load_visits(self._database):
            self._visits.setdefault(table_id, {})[user_id] = number
            self._last_number = max(self._last_number, number)

    def watch(self, table: Table) -> None:
        """Memory follows what `move_visits` has stored."""
        if table.previous_id in self._visits:
            self._visits[table.id] = self._visits.pop(table.previous_id)
        if table.phase is Phase.CLOSED and table.ending is not Ending.REPLACED:
            for user_id in self._visits.pop(table.id, {}):
                self._latest.pop(user_id, None)

    def visit(self, asker: Asker, table: Table) -> None:
        """Only a change of order is stored, so nothing is for someone who has no private table."""
        user_id = asker.user_id
        if table.phase is Phase.CLOSED or not table.has_place(user_id):
            return
        if asker in self._just_changed and self._just_changed[asker][0] != table.id:
            del self._just_changed[asker]
        is_latest = self._number(table.id, user_id) == self._latest.get(user_id)
        if not is_latest and self._tables.has_private_table(user_id, table.guild_id):
            self._last_number += 1
            self._latest[user_id] = self._visits.setdefault(table.id, {})[user_id] = self._last_number
            self._background.start(self._save(table.id, user_id, self._last_number))

    def needs_naming(self, table: Table, user_id: int) -> bool:
        """Whether an answer about it could be taken for one about another of their tables."""
        return not table.channel_id or self._tables.has_private_table(user_id, table.guild_id)

    async def own_tables(self, asker: Asker) -> list[Table]:
        """The last visited first; and of those never visited, the channel's, and then the newest."""
        tables = await self._tables.private_tables(asker.user_id, asker.guild_id)
        public = self._tables.in_channel(asker.channel_id)
        if public and public.has_place(asker.user_id):
            tables.append(public)
        tables.sort(key=lambda table: (self._number(table.id, asker.user_id), table is public, table.id))
        return tables[::-1]

    async def find(self, meant: Meant, asker: Asker, table_id: int = 0) -> Found:
        if meant in (Meant.NAMED, Meant.PRESENT):
            return await self._named(asker, table_id, exactly=meant is Meant.NAMED)
        own = [] if meant is Meant.CHANNELS else await self.own_tables(asker)
        if not own:  # For someone with no table, the channel's can say how to get a seat.
            return found_or_not(self._tables.in_channel(asker.channel_id))
        if meant is Meant.OWN_TO_CHANGE and self._is_passing_on(asker, own[0]):
            return Found(None, refusal=TableReason.JUST_LEFT)
        return found_or_not(own[0])

    async def _named(self, asker: Asker, table_id: int, *, exactly: bool) -> Found:
        table = await self._tables.find(table_id) or self._tables.in_place_of(table_id)
        if not (table and _may_reach(asker, table)):
            mode = self._tables.modes.get(await mode_name_of(self._database, table_id), ORDINARY_MODE)
            table = self._tables.in_channel(asker.channel_id)
            if mode.is_personal and not (table := await self._tables.private_table(*asker[:2], mode)):
                return Found(None, mode, TableReason.OLD_TABLE)
        if table and exactly and table.id != table_id:
            return Found(table, table.mode, TableReason.OLD_TABLE)
        return found_or_not(table)

    def _is_passing_on(self, asker: Asker, table: Table) -> bool:
        now = self._clock.now()
        self._just_changed = {who: last for who, last in self._just_changed.items() if last[1] > now}
        if asker in self._just_changed and self._just_changed[asker][0] not in (table.id, table.previous_id):
            return True
        self._just_changed[asker] = table.id, now + _REPEAT_SECONDS
        return False

    def _number(self, table_id: int, user_id: int) -> int:
        return self._visits.get(table_id, {}).get(user_id, 0)

    async def _save(self, table_id: int, user_id: int, number: int) -> None:
        with suppress(StorageError):  # The order is then right until a restart.
            await save_visit(self._database, table_id, user_id, number)


def found_or_not(table: Table | None) -> Found:
    return Found(table, table.mode) if table else Found(None, refusal=TableReason.NO_TABLE)


def _may_reach(asker: Asker, table: Table) -> bool:
    return table.guild_id == asker.guild_id and (bool(table.channel_id) or table.has_place(asker.user_id))
