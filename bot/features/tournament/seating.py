"""Who sits with whom: evenly, and with as few people met before as a short search can find."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from random import Random

from bot.features.tournament.tournament import SEATS

Tables = list[list[int]]
Met = Counter[tuple[int, int]]

_FRESH_STARTS = 20
# Multiplication in the field of four elements. With it, sixteen people play five rounds and never meet twice.
_TIMES = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def table_sizes(people: int) -> list[int]:
    """The largest first."""
    tables = -(-people // SEATS)
    return [len(range(table, people, tables)) for table in range(tables)]


def seat(
    people: Sequence[int], earlier: Sequence[Sequence[Sequence[int]]], chance: Random, *, final: bool
) -> Tables:
    """`earlier` has each round's tables. `people` are best first, since in a final the leaders meet."""
    sizes = table_sizes(len(people))
    if final and earlier:
        return [list(people[: sizes[0]]), *seat(people[sizes[0] :], earlier, chance, final=False)]
    met = Met(pair for tables in earlier for table in tables for pair in permutations(table, 2))
    best = _improved(_rotated(people, earlier, sizes, chance), met)
    for _ in range(_FRESH_STARTS):
        if not repeats(best, met):
            break
        other = _improved(_shared_out(chance.sample(people, len(people)), sizes), met)
        best = min(best, other, key=lambda tables: repeats(tables, met))
    return [chance.sample(table, len(table)) for table in sorted(best, key=len, reverse=True)]


def repeats(tables: Tables, met: Met) -> int:
    """A third meeting counts twice."""
    return sum(met[pair] for table in tables for pair in combinations(table, 2))


def _shared_out(people: Sequence[int], sizes: Sequence[int]) -> Tables:
    return [list(people[table :: len(sizes)]) for table in range(len(sizes))]


def _rotated(
    people: Sequence[int], earlier: Sequence[Sequence[Sequence[int]]], sizes: Sequence[int], chance: Random
) -> Tables:
    """From the first round's tables, with each seat moving on by its own number of tables a round.

    A search alone can find a perfect round that leaves none for the next.
    """
    first = earlier[0] if earlier else ()
    where = {person: (seat, table) for table, each in enumerate(first) for seat, person in enumerate(each)}
    in_order = sorted(chance.sample(people, len(people)), key=lambda person: where.get(person, (SEATS, 0)))
    tables: Tables = [[] for _ in sizes]
    for table, sitting in enumerate(_shared_out(in_order, sizes)):
        for seat, person in enumerate(sitting):
            if len(sizes) == len(_TIMES):
                tables[table ^ _TIMES[seat][len(earlier) % len(_TIMES)]].append(person)
            else:
                tables[(table + seat * len(earlier)) % len(sizes)].append(person)
    return tables


def _improved(tables: Tables, met: Met) -> Tables:
    """By swapping two people, for as long as that helps."""

    def clashes(person: int, table: list[int], in_place_of: int) -> int:
        return sum(met[person, other] for other in table if other != in_place_of)

    swapped = True
    while swapped:
        swapped = False
        for here, there in combinations(tables, 2):
            for mine in range(len(here)):
                for theirs in range(len(there)):
                    one, other = here[mine], there[theirs]
                    before = clashes(one, here, one) + clashes(other, there, other)
                    if before and clashes(one, there, other) + clashes(other, here, one) < before:
                        here[mine], there[theirs], swapped = other, one, True
    return tables
