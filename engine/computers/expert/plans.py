"""The fewest plays that empty a hand: some five-card plays, and the rest rank by rank."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from engine.bigtwo.rules import Rules
from engine.computers.expert.arrays import (
    EACH_RANK,
    Array,
    Ints,
    best_of_each,
    count_cards,
    join,
    packed_rank_counts,
)
from engine.computers.expert.catalogue import PASS

# A long suit makes over a thousand flushes. Only the most promising are tried, which bounds the work.
_MOST_TRIED = 64
_ACES_AND_TWOS = 255 << 44


class Plans(NamedTuple):
    owner: Ints
    spare: Ints  # The cards that are in none of its five-card plays.
    fives: Ints
    weakest_five: Ints
    strongest_five: Ints

    def only(self, which: Array) -> Plans:
        return Plans(*(part[which] for part in self))

    def plays(self, rules: Rules) -> Ints:
        counts = packed_rank_counts(self.spare)
        in_two_plays = _ranks_with(4 if rules.triples else 3, counts)
        if rules.four_cards != "none":
            in_two_plays ^= _ranks_with(4, counts)
        plays = self.fives + count_cards(_ranks_with(1, counts)) + count_cards(in_two_plays)
        if rules.four_cards == "two-pair":
            plays -= count_cards(_ranks_with(2, counts) ^ _ranks_with(3, counts) | in_two_plays) // 2
        return plays

    def cost(self, rules: Rules) -> Ints:
        """Of plans with equally few plays, the best has few lone low cards and keeps its high ones spare."""
        counts = packed_rank_counts(self.spare & ~_ACES_AND_TWOS)
        lone = count_cards(_ranks_with(1, counts) ^ _ranks_with(2, counts))
        return 32 * self.plays(rules) + 2 * lone - count_cards(self.spare & _ACES_AND_TWOS)


def ways_to_split(hands: Ints, owners: Ints, masks: Ints, levels: Ints, rules: Rules) -> Plans:
    """Plans for `hands`, sorted by owner, given the five-card plays in them."""
    none = np.full(len(hands), PASS)
    found = [Plans(np.arange(len(hands)), hands, np.zeros_like(none), none, none)]
    ones = _most_promising(Plans(owners, hands[owners] ^ masks, np.ones_like(owners), levels, levels), rules)
    masks = hands[ones.owner] ^ ones.spare
    latest = ones
    while len(latest.owner):
        found.append(latest)
        roomy = latest.only(count_cards(latest.spare) >= 5)
        plan, five = join(roomy.owner, ones.owner)
        # Taking them weakest first finds most sets of plays only once.
        fits = (masks[five] & ~roomy.spare[plan] == 0) & (
            ones.weakest_five[five] >= roomy.strongest_five[plan]
        )
        base, five = roomy.only(plan[fits]), five[fits]
        longer = base._replace(
            spare=base.spare ^ masks[five], fives=base.fives + 1, strongest_five=ones.weakest_five[five]
        )
        latest = _most_promising(longer, rules)
    plans = Plans(*map(np.concatenate, zip(*found, strict=True)))
    return plans.only(np.argsort(plans.owner, kind="stable"))


def best_after(plans: Plans, owners: Ints, masks: Ints, rules: Rules) -> Plans:
    """For each move, the best plan for the cards that it leaves."""
    move, plan = join(owners, plans.owner)
    fits = masks[move] & ~plans.spare[plan] == 0
    move, left = move[fits], plans.only(plan[fits])
    left = left._replace(spare=left.spare ^ masks[move])
    return left.only(best_of_each(-left.cost(rules), move))


def _most_promising(plans: Plans, rules: Rules) -> Plans:
    plans = plans.only(np.argsort(plans.owner * 1024 + plans.cost(rules), kind="stable"))
    place = np.arange(len(plans.owner)) - np.searchsorted(plans.owner, plans.owner)
    return plans.only(place < _MOST_TRIED)


def _ranks_with(at_least: int, packed_counts: Ints) -> Ints:
    """A bit for each such rank: the sum carries into its group's top bit only if the count is enough."""
    return packed_counts + (8 - at_least) * EACH_RANK & 8 * EACH_RANK
