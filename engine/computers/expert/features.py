"""What the network is told about a decision. Of the hands, it reads only that of the seat to move.

The weights were trained on exactly these columns, in this order. New ones go at the end, so that training can
start from a network that lacks them.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.computers.expert import catalogue as at
from engine.computers.expert.arrays import (
    RANKS,
    WHOLE_DECK,
    Array,
    Floats,
    Ints,
    card_grid,
    columns,
    highest_card,
    one_hot,
    rank_counts,
    starts_of,
)
from engine.computers.expert.deals import Deals, Plays
from engine.computers.expert.plans import best_after, ways_to_split
from engine.computers.expert.threats import threats

_OPPONENTS = 3
_EVERY_RANK = np.arange(RANKS)
_USUAL_SIZES = slice(at.SIZES - 1)
# By level. Two pair shows as a pair and a bare four as four of a kind, until later columns tell them apart.
_KIND_SHOWN = one_hot(np.array([0, 1, 2, 3, 2, 7, 4, 5, 6, 7, 8])[at.KIND], 9)
_FOUR_CARD_KIND = at.KIND[:, None] == at.KIND[[at.TWO_PAIR, at.QUAD]]
_HEIGHT_OR_NONE = np.append(at.HEIGHT, np.float32(1.25))


class Features(NamedTuple):
    state: Floats  # A row for each decision.
    moves: Floats  # A row for each move.
    owners: Ints  # For each move, the row of its decision.


def features(deals: Deals, moves: Plays) -> Features:
    decisions = _Decisions(deals, moves)
    return Features(
        columns(*decisions.position(), *decisions.background(), *decisions.under_rarer_rules()),
        columns(*decisions.each_move(), *decisions.what_each_move_leaves(), *decisions.what_comes_next()),
        decisions.owners,
    )


def switches(deals: Deals) -> list[bool]:
    """The rules that the levels of plays don't already express."""
    rules = deals.rules
    return [
        *(deals.seats == 2, deals.seats == 3, not rules.triples, rules.bombs, rules.match_kind),
        *(rules.lock_out, rules.last_card_guard, rules.flushes == "none"),
        *(rules.scoring == scoring for scoring in ("hong-kong", "taiwan", "flat")),
    ]


def rarer_switches(deals: Deals) -> list[bool]:
    rules = deals.rules
    four_cards = (rules.four_cards != "none", rules.four_cards == "two-pair")
    return [*four_cards, rules.scoring == "steep", rules.for_places]


class _Decisions:
    def __init__(self, deals: Deals, moves: Plays) -> None:
        self.deals, self.moves, self.rules = deals, moves, deals.rules
        self.deal = moves.deal[starts_of(moves.deal)]
        self.rows = np.arange(len(self.deal))
        row_of = np.full(len(deals.turn), -1)
        row_of[self.deal] = self.rows
        self.owners = row_of[moves.deal]

        self.own = self.deal, deals.turn[self.deal]
        self.others = self.deal[:, None], deals.others(self.deal)
        self.hand = deals.hands[self.own]
        self.unseen = WHOLE_DECK ^ self.hand ^ deals.played[self.deal].sum(axis=1)
        self.counts = self.padded(deals.counts[self.others])
        self.threats = threats(deals.catalogue, self.unseen, self.counts)

        held = deals.held.only(np.flatnonzero(deals.held.level >= at.STRAIGHT))
        fives = held.only((held.seat == deals.turn[held.deal]) & (row_of[held.deal] >= 0))
        plans = ways_to_split(self.hand, row_of[fives.deal], fives.mask, fives.level, self.rules)
        self.plan = best_after(plans, self.rows, np.zeros_like(self.rows), self.rules)
        self.plan_after = best_after(plans, self.owners, moves.mask, self.rules)
        self.fewest, self.fewest_after = self.plan.plays(self.rules), self.plan_after.plays(self.rules)

    def padded(self, by_opponent: Array) -> Array:
        """Opponents come in playing order, and seats that are empty or have gone out are zeros."""
        full = np.zeros((len(by_opponent), _OPPONENTS, *by_opponent.shape[2:]), by_opponent.dtype)
        full[:, : by_opponent.shape[1]] = by_opponent
        if self.rules.for_places:
            full[:, : by_opponent.shape[1]][self.deals.counts[self.others] == 0] = 0
        return full

    def position(self) -> list[Array]:
        hand, to_beat = card_grid(self.hand), self.deals.to_beat[self.deal]
        counts = np.column_stack([self.deals.counts[self.own], self.counts])
        above = np.log1p(self.threats[:, at.SINGLE : at.PAIR]) / 3
        return [
            hand.reshape(-1, 52) * (1.25 - above),
            rank_counts(self.hand) / 2,
            rank_counts(self.unseen) / 2,
            counts / 8,
            counts[:, :, None] > np.array([1, 2, 3, 4, 5, 7, 9, 12]),
            _KIND_SHOWN[to_beat],
            at.STEP[to_beat][:, None] > _EVERY_RANK[:-1],
            at.HEIGHT[to_beat],
            self.padded(self.others[1] == self.deals.played_by[self.deal, None]),
            self.fewest / 4,
            self.fewest[:, None] > np.arange(1, 7),
        ]

    def background(self) -> list[Array]:
        """What the opponents have played and passed on, the stakes, and the rules."""
        deals, others = self.deals, self.others
        played, unseen = deals.played[others], card_grid(self.unseen)
        return [
            self.padded(rank_counts(played)) / 2,
            *self._shown(_USUAL_SIZES),
            self.padded(deals.passed[others]),
            self.padded(deals.penalties(deals.counts[others], played, np.zeros_like(played))) / 16,
            unseen[:, -2:],
            unseen.sum(axis=1) / 8,
            np.log1p(self.threats[self.rows, deals.to_beat[self.deal]]) / 2,
            one_hot(rank_counts(self.plan.spare), 3)[:, :, 1:],
            self.plan.fives,
            np.tile(switches(deals), (len(self.rows), 1)),
        ]

    def under_rarer_rules(self) -> list[Array]:
        deals = self.deals
        return [
            *self._shown(at.SIZE[at.TWO_PAIR]),
            _FOUR_CARD_KIND[deals.to_beat[self.deal]],
            one_hot(deals.out_before[self.own], 3)[:, 1:],
            np.tile(rarer_switches(deals), (len(self.rows), 1)),
        ]

    def each_move(self) -> list[Array]:
        level, owners = self.moves.level, self.owners
        beaten_by = self.threats[owners, level]
        cards_left = self.deals.counts[self.own][owners] - at.CARDS[level]
        return [
            at.CARDS[level] / 3,
            _KIND_SHOWN[level],
            2 * at.HEIGHT[level],
            np.log1p(beaten_by) / 2,
            (beaten_by == 0) & (level != at.PASS),
            rank_counts(self.hand[owners] ^ self.moves.mask) / 2,
            self.fewest_after / 4,
            self.fewest_after - self.fewest[owners],
            (self.counts[owners] == at.CARDS[level][:, None]) & (level != at.PASS)[:, None],
            cards_left >= 10,
        ]

    def what_each_move_leaves(self) -> list[Array]:
        """The best plan for the rest of the hand, and how well its plays would hold a trick."""
        deals, owners, plan, (_, _, mask, level) = self.deals, self.owners, self.plan_after, self.moves
        left, played = self.hand[owners] ^ mask, deals.played[self.own][owners] | mask
        spare = rank_counts(plan.spare)
        is_size = [spare == 1, spare == 2, spare > 2]
        risks = self._risk_by_rank[owners[:, None], spare, _EVERY_RANK]
        five_risks = self._risk(owners[:, None], np.column_stack([plan.weakest_five, plan.strongest_five]))
        five_risks[:, 0] *= plan.fives > 1
        all_risks = np.sort(np.column_stack([risks, five_risks]), axis=1)
        beatable = np.count_nonzero(all_risks, axis=1)
        best = highest_card(left)
        next_best = highest_card(left & ~(1 << np.maximum(best, 0)))
        refused = self.padded(at.LEVELS - deals.weakest_passed_on[self.others])[owners, :, at.SIZE[level]]
        ones = np.ones(RANKS, np.float32)
        return [
            is_size[0],
            is_size[1],
            *(sized @ ones / 2 for sized in is_size),
            *((sized * risks) @ ones / 2 for sized in is_size),
            plan.fives,
            five_risks,
            at.HEIGHT[plan.strongest_five],
            all_risks[:, -3:],
            beatable / 4,
            beatable <= 1,
            self.fewest_after <= 1,
            left == 0,
            self._risk(owners, level),
            self._risk(owners[:, None], at.SINGLE + np.column_stack([best, next_best])),
            refused >= at.LEVELS - level[:, None],  # That opponent has passed on no more than this.
            deals.penalties(deals.counts[self.own][owners] - at.CARDS[level], played, left) / 16,
        ]

    def what_comes_next(self) -> list[Array]:
        """How the rest of the hand could get the lead back, and how this move ranks among those like it."""
        owners, level = self.owners, self.moves.level
        left = rank_counts(self.hand[owners] ^ self.moves.mask)
        top_ranks = [((left >= size) * (_EVERY_RANK + 1)).max(axis=1) - 1 for size in (2, 3)]
        risk_by_rank = self._risk_by_rank
        group = owners * at.SIZES + at.SIZE[level]
        weakest, strongest = (
            np.full(len(self.rows) * at.SIZES, at.LEVELS),
            np.zeros_like(self.rows).repeat(at.SIZES),
        )
        np.minimum.at(weakest, group, np.where(level == at.PASS, at.LEVELS, level))
        np.maximum.at(strongest, group, level)
        fewest_possible = np.minimum.reduceat(
            np.where(level == at.PASS, 99, self.fewest_after), starts_of(owners)
        )
        return [
            _FOUR_CARD_KIND[level],
            *((top >= 0) * (1 - risk_by_rank[owners, size, top]) for size, top in enumerate(top_ranks, 2)),
            level == weakest[group],
            level == strongest[group],
            (self.fewest_after - fewest_possible[owners]).clip(-2, 2),
        ]

    def _shown(self, sizes: slice | int) -> list[Array]:
        """What each opponent has led, followed with and passed on, among plays of these sizes."""
        deals, others = self.deals, self.others
        return [
            self.padded(np.minimum(deals.times[others][..., sizes], 4)) / 2,
            self.padded(at.HEIGHT[deals.latest[others][..., sizes]]),
            self.padded(1.25 - _HEIGHT_OR_NONE[deals.weakest_passed_on[others][..., sizes]]),
        ]

    def _risk(self, rows: Ints, levels: Ints) -> Floats:
        """From 0, for a play that can't be beaten, towards 1."""
        found = self.threats[rows, levels]
        return found / (found + 2)

    @cached_property
    def _risk_by_rank(self) -> Floats:
        """By row, number of cards and rank, for a play that includes the hand's best card of the rank."""
        best = 4 * _EVERY_RANK + np.maximum(highest_card(self.hand[:, None] >> 4 * _EVERY_RANK & 15), 0)
        pair = at.PAIR + best
        more = np.broadcast_to(at.TRIPLE + _EVERY_RANK, best.shape) if self.rules.triples else pair
        four = more if self.rules.four_cards == "none" else np.broadcast_to(at.QUAD + _EVERY_RANK, best.shape)
        levels = np.stack([np.full_like(best, at.PASS), at.SINGLE + best, pair, more, four], axis=1)
        return self._risk(self.rows[:, None, None], levels)
