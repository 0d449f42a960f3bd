"""The one rule for which table a command or a button means."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.database import Database, StorageError
from bot.storage.loading import private_tables_mode
from bot.storage.records import Ending, Phase
from bot.storage.visits import load_visits, save_visit
from bot.tables.mode import ORDINARY_MODE, Mode
from bot.tables.refusal import TableReason
from bot.tables.runner import Tables
from bot.tables.table import Table

_SECONDS_TO_NOTICE = 10  # That a table is over. A command sent sooner was most likely meant for it.


class Meant(Enum):
    OWN = auto()  # Of their place in this channel and their private tables, the last that they visited.
    OWN_TO_CHANGE = auto()  # The same, but none if that would have been one which is only just over for them.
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
        # A later visit has a greater number.
        self._visits: dict[int, dict[int, int]] = {}  # By person, and then by table.
        self._visitors: dict[int, set[int]] = {}  # By table.
        self._just_over: dict[int, tuple[int, float]] = {}  # By person: that table's number, and until when.
        self._last_number = 0

    async def load(self) -> None:
        for table_id, user_id, number in await load_visits(self._database):
            self._note(table_id, user_id, number)

    def watch(self, table: Table) -> None:
        for user_id in self._visitors.pop(table.previous_id or 0, ()):  # As `move_visits` has stored.
            self._note(table.id, user_id, self._visits[user_id].pop(table.previous_id or 0))
        if table.ending is not Ending.REPLACED:
            for user_id in [*self._visitors.get(table.id, ())]:
                if table.phase is Phase.CLOSED or not table.has_place(user_id):
                    self._drop(table.id, user_id)

    def visit(self, table: Table, user_id: int) -> None:
        """Only a change of order is stored, and nothing until they have had a private table to choose."""
        if not (self._tables.is_open(table.id) and table.has_place(user_id)):
            return
        self._just_over.pop(user_id, None)
        theirs = self._visits.get(user_id, {})
        is_latest = table.id in theirs and theirs[table.id] == max(theirs.values())
        if not is_latest and (theirs or self._tables.has_private_table(user_id, table.guild_id)):
            self._note(table.id, user_id, self._last_number + 1)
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
        if meant is Meant.OWN_TO_CHANGE and self._was_meant_elsewhere(asker.user_id, own[0]):
            return Found(None, refusal=TableReason.JUST_LEFT)
        return found_or_not(own[0])

    async def _named(self, asker: Asker, table_id: int, *, exactly: bool) -> Found:
        table = await self._tables.find(table_id) or self._tables.in_place_of(table_id)
        if not (table and _may_reach(asker, table)):
            table = self._tables.in_channel(asker.channel_id)
            if name := await private_tables_mode(self._database, table_id):
                mode = self._tables.modes.get(name, ORDINARY_MODE)
                if not (table := await self._tables.private_table(asker.user_id, asker.guild_id, mode)):
                    return Found(None, mode, TableReason.OLD_TABLE)
        if table and exactly and table.id != table_id:
            return Found(table, table.mode, TableReason.OLD_TABLE)
        return found_or_not(table)

    def _was_meant_elsewhere(self, user_id: int, table: Table) -> bool:
        number, until = self._just_over.get(user_id, (0, 0))
        return self._clock.now() < until and number > self._number(table.id, user_id)

    def _note(self, table_id: int, user_id: int, number: int) -> None:
        self._visits.setdefault(user_id, {})[table_id] = number
        self._visitors.setdefault(table_id, set()).add(user_id)
        self._last_number = max(self._last_number, number)

    def _drop(self, table_id: int, user_id: int) -> None:
        now = self._clock.now()
        self._just_over = {other: over for other, over in self._just_over.items() if over[1] > now}
        self._just_over[user_id] = self._visits[user_id].pop(table_id), now + _SECONDS_TO_NOTICE
        self._visitors[table_id].remove(user_id)
        for index, key in ((self._visits, user_id), (self._visitors, table_id)):
            if not index[key]:
                del index[key]
        self._background.start(self._save(table_id, user_id, None))

    def _number(self, table_id: int, user_id: int) -> int:
        return self._visits.get(user_id, {}).get(table_id, 0)

    async def _save(self, table_id: int, user_id: int, number: int | None) -> None:
        with suppress(StorageError):  # The order is then right until a restart.
            await save_visit(self._database, table_id, user_id, number)


def found_or_not(table: Table | None) -> Found:
    return Found(table, table.mode) if table else Found(None, refusal=TableReason.NO_TABLE)


def _may_reach(asker: Asker, table: Table) -> bool:
    return table.guild_id == asker.guild_id and (bool(table.channel_id) or table.has_place(asker.user_id))
