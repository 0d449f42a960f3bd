"""Whom a table is waiting for, what for, and until when."""

from enum import Enum, auto
from typing import NamedTuple

from bot.storage.records import Phase
from bot.tables.steps import hosts, matches, waiting
from bot.tables.table import Table


class Need(Enum):
    MOVE = auto()
    SEAT = auto()  # That is reserved for them.
    DEAL = auto()
    NEXT_DEAL = auto()


class Wait(NamedTuple):
    need: Need
    user_ids: tuple[int, ...]
    until: float


def wait_at(table: Table) -> Wait | None:
    """A table waits for one thing at a time."""
    if table.phase is Phase.PLAYING:
        to_move = (table.seats[seat].user_id for seat in table.people_to_act)
        wait = Wait(Need.MOVE, tuple(filter(None, to_move)), table.deadline)
    elif matches.is_between_deals(table):
        unready = (seat.user_id for seat in table.seats if seat.attended and not seat.ready)
        wait = Wait(Need.NEXT_DEAL, (*filter(None, unready), *matches.asked_in(table)), table.deadline)
    elif table.phase is not Phase.LOBBY:
        return None
    elif owing := waiting.owing_an_answer(table):
        wait = Wait(Need.SEAT, tuple(owing), table.arrangements.reserved_until or table.deadline)
    elif table.arrangements.host_due:
        wait = Wait(Need.DEAL, (table.host_id,), hosts.handover_time(table) or table.deadline)
    else:
        return None
    return wait if wait.user_ids else None
