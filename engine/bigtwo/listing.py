"""Every play that some cards can make."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product
from operator import attrgetter

from engine.bigtwo.plays import Kind, Play, allows
from engine.bigtwo.rules import Rules
from engine.cards import Card, Rank, cards_in

_STRENGTH = attrgetter("strength")


def plays_in(cards: Iterable[Card], rules: Rules) -> tuple[Play, ...]:
    """Fewest cards first, and weakest first among those."""
    known = _known_plays(rules)
    return tuple(sorted([known[mask] for mask in sorted(_masks(cards, rules))], key=_STRENGTH))


def plays_beating(play: Play, listed: tuple[Play, ...]) -> tuple[Play, ...]:
    """`listed` is in the order of `plays_in`, so but for bombs those that beat `play` lie side by side."""
    if play.rules.bombs:
        return play.beaten_by(listed)
    start = bisect(listed, play.strength, key=_STRENGTH)
    if start == len(listed) or listed[start].strength > play.ceiling:
        return ()
    return listed[start : bisect(listed, play.ceiling, start, key=_STRENGTH)]


def _masks(cards: Iterable[Card], rules: Rules) -> list[int]:
    """Each play, as the sum of its cards' bits."""
    singles = []
    by_rank: dict[Rank, list[int]] = {}
    by_suit: list[list[int]] = [[], [], [], []]
    for card in cards:
        singles.append(card.bit)
        by_rank.setdefault(card.rank, []).append(card.bit)
        by_suit[card.suit].append(card.bit)

    pairs: list[int] = []
    triples: list[int] = []
    fours: list[int] = []
    for same_rank in by_rank.values():
        if len(same_rank) == 2:
            pairs.append(sum(same_rank))
        elif len(same_rank) > 2:
            pairs += map(sum, combinations(same_rank, 2))
            triples += map(sum, combinations(same_rank, 3))
            fours += map(sum, combinations(same_rank, 4))

    # A set, because a straight flush turns up as a straight and as a flush.
    fives = {triple + pair for triple in triples for pair in pairs if not triple & pair}
    fives.update([four + single for four in fours for single in singles if not four & single])
    for ranks in filter(set(by_rank).issuperset, rules.runs):
        fives.update(map(sum, product(*[by_rank[rank] for rank in ranks])))
    for same_suit in by_suit:
        if len(same_suit) >= 5 and allows(rules, Kind.FLUSH):
            fives.update(map(sum, combinations(same_suit, 5)))
    masks = [*singles, *pairs, *(triples if triples and allows(rules, Kind.TRIPLE) else ()), *fives]
    if allows(rules, Kind.TWO_PAIR):  # Two pairs of one rank are the quad.
        masks += {one + other for one, other in combinations(pairs, 2) if not one & other}
    elif fours and allows(rules, Kind.QUAD):
        masks += fours
    return masks


class _KnownPlays(dict[int, Play]):
    """By mask. A rule set has under 23,000 plays, and each is made only once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __missing__(self, mask: int) -> Play:
        play = self[mask] = Play(cards_in(mask), self._rules)
        return play


_known_plays = lru_cache(maxsize=4)(_KnownPlays)
