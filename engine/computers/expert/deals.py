"""Many deals under one rule set, played in step. The tests hold it to `GameController`."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from engine.bigtwo.rules import LARGEST_HAND, Rules
from engine.bigtwo.view import View
from engine.cards import ALL_CARDS
from engine.computers.expert.arrays import Array, Ints, count_cards, highest_card
from engine.computers.expert.catalogue import (
    CARDS,
    LEVELS,
    PASS,
    SINGLE,
    SIZE,
    SIZES,
    catalogue_for,
    poker_strength,
)

LED, FOLLOWED, PASSED_ON = range(3)
_TWOS = 15 << 48


class Plays(NamedTuple):
    """A list of plays, sorted by deal and seat. A pass has no cards."""

    deal: Ints
    seat: Ints
    mask: Ints
    level: Ints

    def only(self, which: Array) -> Plays:
        return Plays(self.deal[which], self.seat[which], self.mask[which], self.level[which])


class Deals:
    """The first axis of each array is the deal, and the second the seat."""

    def __init__(self, rules: Rules, hands: Ints) -> None:
        deals, self.seats = hands.shape
        self.rules, self.catalogue = rules, catalogue_for(rules)
        self.hands = hands.copy()
        self.counts = count_cards(hands)
        self.played = np.zeros_like(hands)
        lowest = np.where(hands, hands & -hands, 1 << 52)
        self.turn = lowest.argmin(axis=1)
        self.must_include = lowest.min(axis=1) * rules.open_with_lowest
        self.to_beat = np.full(deals, PASS)
        self.cards_to_beat = np.zeros(deals, np.int64)
        self.played_by = np.full(deals, -1)
        self.passed = np.zeros(hands.shape, bool)
        self.out_before = np.zeros_like(hands)  # How many seats went out before this one.

        # What each seat has shown: by what it did, and the size of the play.
        self.times = np.zeros((*hands.shape, 3, SIZES), np.int64)
        self.latest = np.full_like(self.times, PASS)
        self.weakest_passed_on = np.full((*hands.shape, SIZES), LEVELS)

        places = [self.catalogue.within(hand) for hand in hands.ravel().tolist()]
        deal, seat = np.divmod(np.repeat(np.arange(hands.size), [len(found) for found in places]), self.seats)
        every = np.concatenate(places)
        self.held = Plays(deal, seat, self.catalogue.masks[every], self.catalogue.levels[every])

    @classmethod
    def seen_from(cls, view: View, hands: Ints | None = None) -> Deals:
        """The position of the seat to move, once for each row of `hands`, or once with the others empty."""
        catalogue = catalogue_for(view.rules)
        if hands is None:
            hands = np.zeros((1, len(view.counts)), np.int64)
            hands[0, view.turn] = catalogue.mask_of(view.hand)
        deals = cls(view.rules, hands)
        deals.counts[:], deals.turn[:] = view.counts, view.turn
        deals.must_include[:] = catalogue.mask_of([view.must_include] if view.must_include else [])
        deals.passed[:, list(view.passed)] = True
        deals.out_before[:] = len(view.out)
        deals.out_before[:, list(view.out)] = range(len(view.out))

        masks = [catalogue.mask_of(move.play.cards) if move.play else 0 for move in view.history]
        top, maker = PASS, -1
        passed: set[int] = set()
        levels = catalogue.levels_of(np.array(masks, np.int64)).tolist()
        for (seat, _), mask, level in zip(view.history, masks, levels, strict=True):
            leads = seat == maker or seat in passed  # The second, when the maker has gone out.
            deals._note(slice(None), seat, mask, level, PASS if leads else top)
            if not mask:
                passed.add(seat)
                continue
            top, maker = level, seat
            if leads or not view.rules.lock_out:
                passed.clear()
        if view.to_beat:
            deals.to_beat[:], deals.played_by[:] = top, maker
            deals.cards_to_beat[:] = catalogue.mask_of(view.to_beat.cards)
        return deals

    @property
    def finished(self) -> bool:
        return not len(self.held.deal)

    @property
    def going_on(self) -> Array:
        holding: Ints = np.count_nonzero(self.counts, axis=1)
        return holding > (1 if self.rules.for_places else self.seats - 1)

    def others(self, deal: Ints) -> Ints:
        """By deal, the seats after the one to move, in playing order. Any that have gone out come last."""
        seats: Ints = (self.turn[deal, None] + np.arange(1, self.seats)) % self.seats
        if not self.rules.for_places:
            return seats
        gone_out = self.counts[deal[:, None], seats] == 0
        in_order: Ints = np.take_along_axis(seats, gone_out.argsort(axis=1, kind="stable"), axis=1)
        return in_order

    def legal_moves(self) -> Plays:
        """For the seat to move in each deal that goes on."""
        held = self.held.only(np.flatnonzero(self.held.seat == self.turn[self.held.deal]))
        to_beat, opening = self.to_beat[held.deal], self.must_include[held.deal]
        legal = self.catalogue.may_follow[held.level, to_beat] & (held.mask & opening == opening)
        if self.rules.flushes == "poker":
            stronger = poker_strength(held.mask) > poker_strength(self.cards_to_beat[held.deal])
            legal &= (held.level != to_beat) | stronger
        if self.rules.last_card_guard:
            guarding = (self.counts[held.deal, self.others(held.deal)[:, 0]] == 1) & (opening == 0)
            highest = SINGLE + highest_card(self.hands[held.deal, held.seat])
            too_low = (CARDS[held.level] == 1) & (held.level != highest)
            shirks = (held.level == PASS) & self.catalogue.beats[highest, to_beat]
            legal &= ~(guarding & (too_low | shirks))
        return held.only(np.flatnonzero(legal))

    def apply(self, moves: Plays) -> None:
        """One legal move for each deal that goes on."""
        deal, seat, mask, level = moves
        self._note(deal, seat, mask, level, self.to_beat[deal])
        self.hands[deal, seat] ^= mask
        self.counts[deal, seat] -= CARDS[level]
        self.must_include[deal] = 0
        went_out = deal[self.counts[deal, seat] == 0]
        self.out_before[went_out] += self.counts[went_out] > 0

        plays = moves.only(level != PASS)
        self.to_beat[plays.deal], self.played_by[plays.deal] = plays.level, plays.seat
        self.cards_to_beat[plays.deal] = plays.mask
        self.passed[deal, seat] = level == PASS
        if not self.rules.lock_out:
            self.passed[plays.deal] = False
        self._next_turn(deal)

        gone = self.played.sum(axis=1)
        kept = (self.held.mask & gone[self.held.deal] == 0) & self.going_on[self.held.deal]
        self.held = self.held.only(np.flatnonzero(kept))

    def penalties(self, counts: Ints, played: Ints, known: Ints) -> Ints:
        """For hands of `counts` cards, `known` among them, if the deal ended now and cards were scored."""
        factors = [self.rules.penalty_factor(ALL_CARDS[:1], 1 + gone) for gone in range(LARGEST_HAND + 1)]
        twos = count_cards(known & _TWOS) * (self.rules.scoring == "taiwan")
        penalties: Ints = counts * np.array(factors)[count_cards(played)] << twos
        return penalties

    def points(self) -> Ints:
        """Once finished: a loser scores minus their penalty, and the winner the sum of them."""
        by_cards = self.penalties(self.counts, self.played, self.hands)
        penalties = self.out_before if self.rules.for_places else by_cards
        return np.where(penalties, -penalties, penalties.sum(axis=1, keepdims=True))

    def _note(
        self, deal: Ints | slice, seat: Ints | int, mask: Ints | int, level: Ints | int, faced: Ints | int
    ) -> None:
        # Sums of truth values stand for if and else, so that one move or an array of them will do.
        passes = level == PASS
        deed = passes * PASSED_ON + (level != PASS) * (faced != PASS) * FOLLOWED
        shown = level + passes * faced  # The play, or the one that was passed on.
        self.played[deal, seat] |= mask
        self.times[deal, seat, deed, SIZE[shown]] += 1
        self.latest[deal, seat, deed, SIZE[shown]] = shown
        place = deal, seat, SIZE[shown]
        self.weakest_passed_on[place] = np.minimum(
            self.weakest_passed_on[place], shown + LEVELS * (1 - passes)
        )

    def _next_turn(self, deal: Ints) -> None:
        waiting = deal
        while len(waiting):
            self.turn[waiting] = (self.turn[waiting] + 1) % self.seats
            seats = waiting, self.turn[waiting]
            skipped = self.passed[seats] | (self.counts[seats] == 0)
            waiting = waiting[skipped & (self.turn[waiting] != self.played_by[waiting])]
        won = deal[self.turn[deal] == self.played_by[deal]]
        self.to_beat[won], self.played_by[won], self.passed[won] = PASS, -1, False
        if self.rules.for_places:
            handed_on = won[self.counts[won, self.turn[won]] == 0]
            self.turn[handed_on] = self.others(handed_on)[:, 0]
