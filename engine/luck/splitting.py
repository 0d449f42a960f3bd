"""A good way to split a hand into plays. Unlike `Planner` it tries only a few, so no hand takes long."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from engine.bigtwo.plays import Kind, Play, allows
from engine.bigtwo.rules import Rules
from engine.cards import Card, Rank

# Here a set of cards has the bit `rules.strength(card)` for each, so a rank is four bits side by side.
_RANKS = range(0, 52, 4)
_LOWEST_SUIT = sum(1 << rank for rank in _RANKS)

# A play costs a turn, less what it is worth to take the trick.
_COST_OF_FIVE = {
    Kind.STRAIGHT: 0.7,
    Kind.FLUSH: 0.45,
    Kind.FULL_HOUSE: 0.0,
    Kind.FOUR_OF_A_KIND: -0.7,
    Kind.STRAIGHT_FLUSH: -0.8,
}


def split(hand: Sequence[Card], rules: Rules) -> list[Play]:
    """Weakest first, within each size."""
    cards = {rules.strength(card): card for card in hand}
    left = sum(1 << place for place in cards)
    fives = _Splitter(rules).best(left)[1]
    left -= sum(fives)
    groups = [_places(five) for five in fives]
    for rank in _RANKS:
        places = _places(left & 15 << rank)
        for size in _costs(rules.triples)[rank][len(places)][1]:
            groups.append(places[:size])
            del places[:size]
    plays = [Play([cards[place] for place in group], rules) for group in groups]
    return sorted(plays, key=lambda play: play.strength)


class _Splitter:
    def __init__(self, rules: Rules) -> None:
        self._costs = _costs(rules.triples)
        self._runs = _runs(tuple(rules.runs))
        self._flushes = allows(rules, Kind.FLUSH)
        self._known: dict[int, tuple[float, tuple[int, ...]]] = {}

    def best(self, cards: int) -> tuple[float, tuple[int, ...]]:
        """The least cost of these cards, and the five-card plays that give it."""
        if cards not in self._known:
            counts = {rank: count for rank in _RANKS if (count := (cards >> rank & 15).bit_count())}
            options: list[tuple[float, tuple[int, ...]]]
            options = [(sum([self._costs[rank][count][0] for rank, count in counts.items()]), ())]
            if cards.bit_count() >= 5:
                for kind, five in self._fives(cards, counts):
                    cost, others = self.best(cards ^ five)
                    options.append((cost + _COST_OF_FIVE[kind], (five, *others)))
            self._known[cards] = min(options)
        return self._known[cards]

    def _fives(self, cards: int, counts: dict[int, int]) -> Iterator[tuple[Kind, int]]:
        """One of each straight, flush and set, filled with the cards that are least missed."""

        def loss(rank: int) -> float:
            return self._costs[rank][counts[rank] - 1][0] - self._costs[rank][counts[rank]][0]

        held = (cards | cards >> 1 | cards >> 2 | cards >> 3) & _LOWEST_SUIT
        runs = [run for run in self._runs if run & held == run]
        for run in runs:
            yield Kind.STRAIGHT, sum([_lowest(cards, rank) for rank in _places(run)])
        for suit in range(4):
            ranks = cards >> suit & _LOWEST_SUIT
            if ranks.bit_count() >= 5:
                yield from ((Kind.STRAIGHT_FLUSH, run << suit) for run in runs if run & ranks == run)
                if self._flushes:
                    yield Kind.FLUSH, sum([1 << rank + suit for rank in sorted(_places(ranks), key=loss)[:5]])
        for rank, count in counts.items():
            if count == 4:
                yield Kind.FOUR_OF_A_KIND, 15 << rank | _lowest(cards, min(counts.keys() - {rank}, key=loss))
            elif count == 3 and (pairs := [other for other in counts if other != rank and counts[other] > 1]):
                pair = min(pairs, key=counts.__getitem__)
                first = _lowest(cards, pair)
                yield Kind.FULL_HOUSE, cards & 15 << rank | first | _lowest(cards ^ first, pair)


@cache
def _costs(triples: bool) -> dict[int, list[tuple[float, tuple[int, ...]]]]:
    """By rank and by how many of it are held: the least cost, and the sizes of the plays that give it."""
    costs = {}
    for ranks_above, rank in enumerate(reversed(_RANKS)):
        holds = {1: 0.75 * 0.42**ranks_above, 2: 0.7**ranks_above, 3: 0.9**ranks_above}
        best: list[tuple[float, tuple[int, ...]]] = [(0, ())]
        for count in range(1, 5):
            rests = {size: best[count - size] for size in range(1, min(count, 3 if triples else 2) + 1)}
            options = [
                (cost + 1 - 1.8 * holds[size], (size, *sizes)) for size, (cost, sizes) in rests.items()
            ]
            best.append(min(options))
        costs[rank] = best
    return costs


@cache
def _runs(runs: Iterable[tuple[Rank, ...]]) -> list[int]:
    return [sum(1 << 4 * (rank - Rank.THREE) for rank in run) for run in runs]


def _lowest(cards: int, rank: int) -> int:
    same_rank = cards & 15 << rank
    return same_rank & -same_rank


def _places(cards: int) -> list[int]:
    places = []
    while cards:
        places.append((cards & -cards).bit_length() - 1)
        cards &= cards - 1
    return places
