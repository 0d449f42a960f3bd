"""What each seat is called."""

from itertools import count

from bot.render.names import computer_name, safe_name
from bot.storage.archive import FinishedDeal
from bot.tables.table import Table


def seat_names(table: Table | FinishedDeal) -> list[str]:
    computers = count()
    return [
        safe_name(seat.person.name) if seat.person else computer_name(next(computers)) for seat in table.seats
    ]
