"""What the core offers to the work that goes on around its tables."""

from dataclasses import dataclass

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.runtime.jobs import JobQueue
from bot.runtime.load import Load
from bot.storage.database import Database
from bot.tables.auto_moves import AutoMoves
from bot.tables.bars import Bars
from bot.tables.focus import Focus
from bot.tables.runner import Tables
from bot.tables.second_tables import SecondTables
from bot.tables.settings import Settings
from bot.tables.table import Table


@dataclass(frozen=True, kw_only=True)
class Core:
    database: Database
    clock: Clock
    background: Background
    load: Load
    jobs: JobQueue
    settings: Settings
    tables: Tables
    focus: Focus
    bars: Bars
    second_tables: SecondTables
    auto_moves: AutoMoves


class Service:
    """Something that lasts as long as the bot. A handler gets one by its class, from `Context.service`."""

    def __init__(self, core: Core) -> None:
        self.core = core

    async def load(self) -> None:
        """At start-up, once the tables are back."""

    def watch(self, table: Table) -> None:
        """Told of each change to a table once it is committed."""

    async def before_zone_change(self, guild_id: int) -> None:
        """To settle whatever should still go by the server's old time zone."""

    async def deal_ruled_on(self, guild_id: int, table_id: int) -> None:
        """Told once that table's deal is struck or restored."""

    def bars_changed(self, guild_id: int) -> None:
        """Told once that is committed."""

    def someone_forgotten(self) -> None:
        """Told once that is committed."""
