"""What a player's decisions cost, judged from their own view at the time.

The cards that they hadn't seen are dealt out many times, to fit how the others had played. Each time, the
expert's network plays the deal out from both moves, and the cost is the mean difference in points.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.bigtwo.plays import Play
from engine.bigtwo.view import View
from engine.computers.expert.arrays import Ints, best_of_each, starts_of
from engine.computers.expert.deals import Deals
from engine.computers.expert.features import features
from engine.computers.expert.player import Expert, move_scores, trained_network
from engine.computers.expert.unseen import possible_hands
from engine.computers.manners import keeps_guard, with_guard
from engine.puzzles import obvious_moves

MOST_SHOWN = 3
_MOVES_A_BATCH = 1000  # Each takes some kilobytes while it is scored.
_FIRST_LOOK, SECOND_LOOK, _LOOKED_AT_AGAIN = 96, 384, 4
# A clear mistake costs this many points at least, and this many standard errors.
LEAST_COST, LEAST_ERRORS = 0.75, 2.5


class Doubt(NamedTuple):
    view: View
    played: Play | None
    preferred: Play | None


class Cost(NamedTuple):
    doubt: Doubt
    points: float
    error: float

    @property
    def clear(self) -> bool:
        return self.points >= max(LEAST_COST, LEAST_ERRORS * self.error)


class Review(NamedTuple):
    mistakes: list[Cost]  # The clear ones, costliest first.
    choices: int
    sound: int  # Of those: the expert's own, or not clearly worse.
    best: View | None  # The choice in which the expert's move mattered most, and they made it.


def review(decisions: Sequence[tuple[View, Play | None]], seed: int = 0) -> Review:
    expert = Expert()
    choices = [(view, played) for view, played in decisions if len(view.legal_moves) > 1]
    # Someone who didn't feed a player on one card is compared with an expert who wouldn't either.
    doubts = [
        Doubt(view, played, expert.choose(with_guard(view) if keeps_guard(view, played) else view))
        for view, played in choices
    ]
    checked, rest = _costs([doubt for doubt in doubts if doubt.played != doubt.preferred], seed)
    sound = len(choices) - sum(cost.clear for cost in (*checked, *rest))
    best = max((doubt for doubt in doubts if doubt.played == doubt.preferred), key=_merit, default=None)
    return Review(_shown(checked), len(choices), sound, best.view if best else None)


def costliest(doubts: Sequence[Doubt], seed: int) -> list[Cost]:
    return _shown(_costs(doubts, seed)[0])


def _costs(doubts: Sequence[Doubt], seed: int) -> tuple[list[Cost], list[Cost]]:
    """The largest few, measured closely, and the rest."""
    chance = np.random.default_rng(seed)
    rough = sorted((_cost(doubt, _FIRST_LOOK, chance) for doubt in doubts), key=lambda cost: -cost.points)
    # Fresh samples, since the largest rough figures are partly the luckiest.
    checked = [_cost(cost.doubt, SECOND_LOOK, chance) for cost in rough[:_LOOKED_AT_AGAIN]]
    return checked, rough[_LOOKED_AT_AGAIN:]


def _shown(costs: list[Cost]) -> list[Cost]:
    return sorted((cost for cost in costs if cost.clear), key=lambda cost: -cost.points)[:MOST_SHOWN]


def _merit(choice: Doubt) -> tuple[bool, float]:
    """A move that isn't the obvious one comes first; and then by how far the network puts it ahead."""
    view, scores = choice.view, move_scores(choice.view, trained_network())
    rejected = next(move for move in (*view.legal_plays, None) if move != choice.played)
    return choice.played not in obvious_moves(view), scores[choice.played] - scores[rejected]


def _cost(doubt: Doubt, samples: int, chance: np.random.Generator) -> Cost:
    deals = after_both_moves(doubt, possible_hands(doubt.view, samples, chance))
    play_out(deals)
    preferred, played = deals.points()[:, doubt.view.turn].reshape(2, samples)
    gains = preferred - played
    return Cost(doubt, float(gains.mean()), float(gains.std(ddof=1) / samples**0.5))


def after_both_moves(doubt: Doubt, hands: Ints) -> Deals:
    """Each row of `hands` after the preferred move, and then each after the one that was played."""
    deals = Deals.seen_from(doubt.view, np.tile(hands, (2, 1)))
    masks = [deals.catalogue.mask_of(play.cards if play else ()) for play in (doubt.preferred, doubt.played)]
    legal = deals.legal_moves()
    deals.apply(legal.only(legal.mask == np.repeat(masks, len(hands))[legal.deal]))
    return deals


def play_out(deals: Deals) -> None:
    while not deals.finished:
        legal = deals.legal_moves()
        made = starts_of(legal.deal)
        free = np.flatnonzero(np.bincount(legal.deal)[legal.deal] > 1)
        for some in _in_batches(free, legal.deal[free]):
            seen = features(deals, legal.only(some))
            best = some[best_of_each(trained_network().scores(seen), seen.owners)]
            made[np.searchsorted(legal.deal[made], legal.deal[best])] = best
        deals.apply(legal.only(made))


def _in_batches(moves: Ints, deal_of_each: Ints) -> list[Ints]:
    """A deal's moves stay together."""
    starts = np.unique(np.searchsorted(deal_of_each, deal_of_each[::_MOVES_A_BATCH]))
    return np.split(moves, starts)[1:]
