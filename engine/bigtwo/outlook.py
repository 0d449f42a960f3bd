"""What the cards that haven't been seen could beat."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations, product

from engine.bigtwo.plays import Kind, Play, allows, play_sizes
from engine.bigtwo.rules import Rules
from engine.bigtwo.view import View
from engine.cards import Card, Rank, Suit

_Cards = tuple[Card, ...]
_ByRank = dict[Rank, list[Card]]


def visibly_cannot_answer(view: View) -> bool:
    """Whether no hand of its size, made from the unplayed cards, would give the seat to move a play.

    `view` is a spectator's. The last-card guard changes nothing: if any single would do, so does the highest.
    """
    if view.seat is not None:
        raise ValueError("only a spectator's view shows what everyone can see")
    to_beat, held = view.to_beat, view.counts[view.turn]
    if to_beat is None or view.finished:
        return False
    if held < len(to_beat):
        return True
    unplayed = view.unseen_highest_first
    sizes = {len(to_beat), 5} if view.rules.bombs and held >= 5 else {len(to_beat)}
    return not any(
        play.beats(to_beat) for size in sorted(sizes) for play in _contenders(unplayed, size, view.rules)
    )


def threats_to(view: View) -> list[Play]:
    """A few plays that the others might hold. Whatever none of these beats, nothing can."""
    unseen = view.unseen_highest_first
    most = max(count for seat, count in enumerate(view.counts) if seat != view.seat)
    sizes = [size for size in play_sizes(view.rules) if size <= most]
    return [play for size in sizes for play in _contenders(unseen, size, view.rules)]


def _contenders(cards: list[Card], size: int, rules: Rules) -> Iterator[Play]:
    """A few plays of that size, among them the best of each kind. `cards` run from the highest down."""
    if size == 1:
        yield Play(cards[:1], rules)
        return
    by_rank: _ByRank = {}
    for card in cards:
        by_rank.setdefault(card.rank, []).append(card)
    sets = [same for same in by_rank.values() if len(same) > 1]
    if size < 5:
        yield from _first((tuple(same[:size]) for same in sets if len(same) >= size), rules)
        if size == 4 and allows(rules, Kind.TWO_PAIR):
            yield from _first(((*one[:2], *other[:2]) for one, other in combinations(sets, 2)), rules)
        return
    fours = ((*same, card) for same in sets if len(same) == 4 for card in cards if card.rank != same[0].rank)
    yield from _first(fours, rules)
    houses = ((*three[:3], *two[:2]) for three, two in permutations(sets, 2) if len(three) >= 3)
    yield from _first(houses, rules)
    yield from _runs(by_rank, rules)
    if allows(rules, Kind.FLUSH):
        for suit in Suit:
            yield from _first(combinations([c for c in cards if c.suit == suit], 5), rules, Kind.FLUSH)


def _runs(by_rank: _ByRank, rules: Rules) -> Iterator[Play]:
    """Every straight flush, and each sequence's best straight."""
    for run in reversed(rules.runs.values()):
        if all(rank in by_rank for rank in run.ranks):
            choices = [by_rank[run.decider], *(by_rank[rank] for rank in run.ranks if rank != run.decider)]
            yield from _first(product(*choices), rules, Kind.STRAIGHT)
            for top in choices[0]:
                suited = [card for same in choices for card in same if card.suit == top.suit]
                if len(suited) == 5:
                    yield Play(suited, rules)


def _first(groups: Iterable[_Cards], rules: Rules, kind: Kind | None = None) -> Iterator[Play]:
    """`kind` skips straight flushes, which don't answer a straight or a flush where kinds must match."""
    for group in groups:
        play = Play(group, rules)
        if kind in (None, play.kind):
            yield play
            return
