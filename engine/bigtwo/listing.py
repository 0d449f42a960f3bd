"""Every play that some cards can make."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product

from engine.bigtwo.plays import Play
from engine.bigtwo.rules import Rules
from engine.cards import Card, Rank, Suit


def plays_in(cards: Iterable[Card], rules: Rules) -> tuple[Play, ...]:
    """Fewest cards first, and weakest first among those."""
    # Keyed by mask, because a straight flush turns up as a straight and as a flush.
    plays = {play.mask: play for play in (Play(group, rules) for group in _groups(list(cards), rules))}
    return tuple(sorted(plays.values(), key=lambda play: (play.strength, play.mask)))


def _groups(cards: list[Card], rules: Rules) -> Iterator[Sequence[Card]]:
    by_rank: dict[Rank, list[Card]] = defaultdict(list)
    by_suit: dict[Suit, list[Card]] = defaultdict(list)
    for card in cards:
        by_rank[card.rank].append(card)
        by_suit[card.suit].append(card)

    for same_rank in by_rank.values():
        for size in (1, 2, 3) if rules.triples else (1, 2):
            yield from combinations(same_rank, size)
        if len(same_rank) == 4:
            yield from ([*same_rank, card] for card in cards if card not in same_rank)

    for threes, twos in permutations([group for group in by_rank.values() if len(group) > 1], 2):
        yield from (triple + pair for triple, pair in product(combinations(threes, 3), combinations(twos, 2)))

    for sequence in rules.runs:
        yield from product(*(by_rank.get(rank, ()) for rank in sequence))

    if rules.flushes != "none":
        for same_suit in by_suit.values():
            yield from combinations(same_suit, 5)
