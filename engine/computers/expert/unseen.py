"""Dealing out the cards that a player hadn't seen."""

import numpy as np

from engine.bigtwo.view import View
from engine.computers.expert.arrays import Ints
from engine.computers.expert.catalogue import catalogue_for


def possible_hands(view: View, samples: int, chance: np.random.Generator) -> Ints:
    catalogue = catalogue_for(view.rules)
    unseen = 1 << np.array(sorted(map(view.rules.strength, view.unseen)))
    if view.must_include:  # The opener holds the lowest card that was dealt.
        unseen = unseen[unseen > catalogue.mask_of([view.must_include])]
    decks = chance.permuted(np.tile(unseen, (samples, 1)), axis=1)
    counts = [count * (seat != view.turn) for seat, count in enumerate(view.counts)]
    hands = np.column_stack([cards.sum(axis=1) for cards in np.split(decks, np.cumsum(counts), axis=1)[:-1]])
    hands[:, view.turn] = catalogue.mask_of(view.hand)
    return hands
