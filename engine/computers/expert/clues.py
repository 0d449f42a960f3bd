"""What each seat's moves hint about the ranks that it still holds.

`unseen.json` has weights for exactly these columns, in this order. `make train-unseen` makes them.
"""

from collections.abc import Iterator

import numpy as np

from engine.bigtwo.plays import Play
from engine.bigtwo.view import View
from engine.computers.expert.arrays import RANKS, Array

_RANK = np.arange(RANKS)
_HEIGHT = _RANK / (RANKS - 1)
_CURVES = np.stack([np.ones(RANKS), _HEIGHT, _HEIGHT**2, _RANK == RANKS - 2, _RANK == RANKS - 1], axis=1)
# By a card's strength, and then by rank.
_ABOVE = ((4 * _RANK + 3 - np.arange(52)[:, None]) / 4).clip(0, 1)  # The share of the rank that beats it.
_SAME = np.arange(52)[:, None] // 4 == _RANK
_BELOW = np.arange(52)[:, None] // 4 > _RANK

# How often a rank would have beaten what the seat passed on, was lower than its lead, lay between a play and
# its answer, and was played. Each is counted apart for singles, pairs and larger plays.
_REFUSED, _UNDER_LEAD, _SKIPPED, _PLAYED = range(4)


def clues(view: View) -> Array:
    """By seat, rank and clue."""
    seats = len(view.counts)
    marks, passes = np.zeros((seats, 4, 3, RANKS)), np.zeros((seats, 3))
    refused_lately = np.zeros((seats, RANKS))
    for seat, play, faced in _moves(view):
        if play:
            cards = [view.rules.strength(card) for card in play.cards]
            size = min(len(play), 3) - 1
            marks[seat, _PLAYED, size] += _SAME[cards].sum(axis=0)
            if not faced:
                marks[seat, _UNDER_LEAD, size] += _BELOW[min(cards)]
            elif len(faced) <= 3:
                marks[seat, _SKIPPED, size] += _ABOVE[_top(view, faced)] * _BELOW[min(cards)]
        elif faced:
            size = min(len(faced), 3) - 1
            passes[seat, size] += 1
            if len(faced) <= 3:
                marks[seat, _REFUSED, size] += _ABOVE[_top(view, faced)]
            if len(faced) == 1:
                refused_lately[seat] = _ABOVE[_top(view, faced)]

    counts = np.array(view.counts)
    about_seat = np.column_stack(
        [np.ones(seats), counts / 13, counts <= 2, np.log1p(passes), marks[:, _PLAYED].sum(axis=2) / 5]
    )
    by_rank = np.log1p(np.concatenate([marks.reshape(seats, -1, RANKS), refused_lately[:, None]], axis=1))
    by_rank = by_rank.transpose(0, 2, 1)
    curved = (about_seat[:, None, :, None] * _CURVES[:, None]).reshape(seats, RANKS, -1)
    scales = 1, _HEIGHT[:, None], counts[:, None, None] / 13
    return np.concatenate([curved, *(by_rank * scale for scale in scales)], axis=2)


def _moves(view: View) -> Iterator[tuple[int, Play | None, Play | None]]:
    """Each move's seat and play, and the play that it faced."""
    top, maker = None, None
    passed: set[int] = set()
    for seat, play in view.history:
        leads = seat == maker or seat in passed  # The second, when the maker has gone out.
        yield seat, play, None if leads else top
        if not play:
            passed.add(seat)
            continue
        top, maker = play, seat
        if leads or not view.rules.lock_out:
            passed.clear()


def _top(view: View, play: Play) -> int:
    return max(map(view.rules.strength, play.cards))
