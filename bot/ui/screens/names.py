"""What each seat is called."""

from bot.render.names import computer_name, distinct_names
from bot.storage.archive import FinishedDeal
from bot.tables.table import Table


def seat_names(table: Table | FinishedDeal) -> list[str]:
    people = [seat.person.name for seat in table.seats if seat.person]
    computers = [computer_name(number) for number in range(len(table.seats) - len(people))]
    # Computers go first, so that a person who takes one's name is the one to be numbered.
    names = distinct_names(computers + people)
    of_computers, of_people = iter(names), iter(names[len(computers) :])
    return [next(of_people if seat.person else of_computers) for seat in table.seats]
