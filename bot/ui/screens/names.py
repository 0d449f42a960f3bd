"""What each seat is called."""

from bot.render.names import computer_name, distinct_names
from bot.storage.archive import FinishedDeal
from bot.tables.options import GOAL, ONE_DEAL
from bot.tables.table import Table


def computer_names(table: Table | FinishedDeal) -> list[str]:
    """In a match they are named by seat, so that a name keeps its score whoever comes and goes."""
    seats = [number for number, seat in enumerate(table.seats) if not seat.person]
    goal = GOAL.of(table) if isinstance(table, Table) else table.goal
    numbers = range(len(seats)) if goal in (None, ONE_DEAL) else [(n - 1) % len(table.seats) for n in seats]
    return [computer_name(number) for number in numbers]


def seat_names(table: Table | FinishedDeal) -> list[str]:
    people = [seat.person.name for seat in table.seats if seat.person]
    computers = computer_names(table)
    # Computers go first, so that a person who takes one's name is the one to be numbered.
    names = distinct_names(computers + people)
    of_computers, of_people = iter(names), iter(names[len(computers) :])
    return [next(of_people if seat.person else of_computers) for seat in table.seats]
