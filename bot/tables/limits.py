"""Ceilings on open tables, far above real use, so that one server or person can't crowd out the rest."""

from collections.abc import Iterable

from bot.storage.records import Phase
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.table import Table

TABLES_A_SERVER = 200
TABLES_A_PERSON = 10
ALONE_A_PERSON = 10  # In all servers. In each, they can have one of each kind.


def require_room(guild_id: int, user_id: int, others: Iterable[Table]) -> None:
    busy = [table for table in others if table.phase is not Phase.RESULT and not table.kind]
    if sum(table.opened_by == user_id for table in busy) >= TABLES_A_PERSON:
        raise TableRefusal(TableReason.PERSON_LIMIT)
    if sum(table.guild_id == guild_id for table in busy) >= TABLES_A_SERVER:
        raise TableRefusal(TableReason.SERVER_LIMIT)


def require_room_alone(user_id: int, others: Iterable[Table]) -> None:
    theirs = [table for table in others if table.kind and table.host_id == user_id]
    if sum(table.phase is not Phase.RESULT for table in theirs) >= ALONE_A_PERSON:
        raise TableRefusal(TableReason.ALONE_LIMIT)
