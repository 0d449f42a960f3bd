"""A description of all the hands, for the critic that judges moves in training. No player reads it."""

import numpy as np

from engine.bigtwo.rules import SEATS
from engine.computers.expert import catalogue as at
from engine.computers.expert.arrays import (
    Array,
    Floats,
    Ints,
    columns,
    highest_card,
    one_hot,
    rank_counts,
)
from engine.computers.expert.deals import Deals
from engine.computers.expert.features import rarer_switches, switches
from engine.computers.expert.plans import best_after, ways_to_split

_HAND_COLUMNS, _TOP_CARDS = 60, 8
SEAT_COLUMNS = _HAND_COLUMNS + _TOP_CARDS + at.SIZES + 4
COLUMNS = SEATS * SEAT_COLUMNS + at.KINDS + 16


class Oracle:
    def __init__(self, deals: Deals, carelessness: Floats) -> None:
        self.deals, self.carelessness = deals, carelessness
        self._described = np.zeros_like(deals.hands)
        self._hands = np.zeros((*deals.hands.shape, _HAND_COLUMNS), np.float32)
        self._best = np.zeros((*deals.hands.shape, at.SIZES), np.int64)

    def describe(self, deal: Ints) -> Floats:
        """A row for each of these deals: every seat, from the one to move, and then the table."""
        self._describe_changed_hands()
        deals = self.deals
        seats = deal[:, None], (deals.turn[deal, None] + np.arange(deals.seats)) % deals.seats
        best, to_beat = self._best[seats], deals.to_beat[deal]
        each_seat: list[Array] = [
            self._hands[seats],
            _holds_top_cards(deals.hands[seats]),
            (best == best.max(axis=1, keepdims=True)) & (best > 0),
            deals.catalogue.beats[best, to_beat[:, None, None]].any(axis=2, keepdims=True),
            (seats[1] == deals.played_by[deal, None])[..., None],
            deals.passed[seats][..., None],
            np.log(self.carelessness[seats])[..., None],
        ]
        return columns(
            np.concatenate(each_seat, axis=2, dtype=np.float32),
            np.zeros((len(deal), (SEATS - deals.seats) * SEAT_COLUMNS), bool),
            one_hot(at.KIND[to_beat], at.KINDS),
            at.HEIGHT[to_beat],
            np.tile(switches(deals) + rarer_switches(deals), (len(deal), 1)),
        )

    def _describe_changed_hands(self) -> None:
        deals, rules = self.deals, self.deals.rules
        changed = (deals.hands != self._described) & deals.going_on[:, None]
        if not changed.any():
            return
        self._described = deals.hands.copy()
        held = deals.held.only(np.flatnonzero(changed[deals.held.deal, deals.held.seat]))
        owners = changed.cumsum().reshape(changed.shape)[held.deal, held.seat] - 1
        hands, counts = deals.hands[changed], deals.counts[changed]

        best = np.zeros(len(hands) * at.SIZES, np.int64)
        np.maximum.at(best, owners * at.SIZES + at.SIZE[held.level], held.level)
        self._best[changed] = best = best.reshape(-1, at.SIZES)

        five = held.level >= at.STRAIGHT
        plans = ways_to_split(hands, owners[five], held.mask[five], held.level[five], rules)
        plan = best_after(plans, np.arange(len(hands)), np.zeros_like(hands), rules)
        fewest, spare = plan.plays(rules), rank_counts(plan.spare)
        self._hands[changed] = columns(
            rank_counts(hands) / 2,
            spare == 1,
            spare > 1,
            plan.fives,
            at.HEIGHT[plan.strongest_five],
            at.HEIGHT[best],
            fewest / 4,
            fewest[:, None] > np.arange(1, 6),
            counts / 8,
            counts[:, None] > np.array([1, 2, 3, 5, 9]),
            deals.penalties(counts, deals.played[changed], hands) / 16,
            (counts == 0) * (3 - deals.out_before[changed]),
        )


def _holds_top_cards(hands: Ints) -> Array:
    """By deal and seat: which of the highest cards still in play it holds."""
    left, held = hands.sum(axis=1, keepdims=True), []
    for _ in range(_TOP_CARDS):
        top = left & 1 << np.maximum(highest_card(left), 0)
        held.append(hands & top != 0)
        left ^= top
    return np.stack(held, axis=2)
