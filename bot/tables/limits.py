"""Ceilings on open tables, far above real use, so that one server or person can't crowd out the rest."""

from collections.abc import Iterable

from bot.storage.records import Phase
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table

TABLES_A_SERVER = 200
TABLES_A_PERSON = 10
PRIVATE_A_PERSON = 10  # In all servers. In each, they can have one of each personal mode.


def require_room(guild_id: int, user_id: int, others: Iterable[Table]) -> None:
    counted = (table for table in others if table.mode.has_host and not table.mode.is_personal)
    busy = [table for table in counted if table.phase is not Phase.RESULT]
    if sum(table.opened_by == user_id for table in busy) >= TABLES_A_PERSON:
        raise TableRefusal(TableReason.PERSON_LIMIT)
    if sum(table.guild_id == guild_id for table in busy) >= TABLES_A_SERVER:
        raise TableRefusal(TableReason.SERVER_LIMIT)


def require_room_in_private(theirs: Iterable[Table]) -> None:
    unfinished = [table for table in theirs if table.mode.is_personal and table.phase is not Phase.RESULT]
    if len(unfinished) >= PRIVATE_A_PERSON:
        raise TableRefusal(TableReason.PRIVATE_LIMIT)
