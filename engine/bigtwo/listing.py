"""Every play that some cards can make."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, permutations, product
from operator import attrgetter

from engine.bigtwo.plays import Play
from engine.bigtwo.rules import Rules
from engine.cards import ALL_CARDS, Card, Rank, Suit


def plays_in(cards: Iterable[Card], rules: Rules) -> tuple[Play, ...]:
    """Fewest cards first, and weakest first among those."""
    # A set, because a straight flush turns up as a straight and as a flush.
    masks = sorted(set(map(sum, _groups(cards, rules))))
    return tuple(sorted(map(_known_plays(rules).__getitem__, masks), key=attrgetter("strength")))


def _groups(cards: Iterable[Card], rules: Rules) -> list[tuple[int, ...]]:
    """Each play, as the bits of its cards."""
    by_rank: dict[Rank, list[int]] = defaultdict(list)
    by_suit: dict[Suit, list[int]] = defaultdict(list)
    for card in cards:
        by_rank[card.rank].append(card.bit)
        by_suit[card.suit].append(card.bit)
    singles = [(bit,) for same_suit in by_suit.values() for bit in same_suit]
    sets = [same_rank for same_rank in by_rank.values() if len(same_rank) > 1]

    groups: list[tuple[int, ...]] = [*singles]
    for same_rank in sets:
        groups += combinations(same_rank, 2)
        if rules.triples:
            groups += combinations(same_rank, 3)
        if len(same_rank) == 4:
            groups += [(*same_rank, bit) for (bit,) in singles if bit not in same_rank]

    for threes, twos in permutations(sets, 2):
        for triple in combinations(threes, 3):
            groups += [triple + pair for pair in combinations(twos, 2)]

    for ranks in filter(set(by_rank).issuperset, rules.runs):
        groups += product(*[by_rank[rank] for rank in ranks])

    if rules.flushes != "none":
        for same_suit in by_suit.values():
            groups += combinations(same_suit, 5)
    return groups


class _KnownPlays(dict[int, Play]):
    """By mask. A rule set has under 20,000 plays, and each is made only once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __missing__(self, mask: int) -> Play:
        play = self[mask] = Play([card for card in ALL_CARDS if card.bit & mask], self._rules)
        return play


_known_plays = lru_cache(maxsize=4)(_KnownPlays)
