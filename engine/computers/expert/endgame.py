"""Exact play for a hand that can go out whatever the others hold.

Nothing scores more: the others never play another card, so their penalties are as high as they can be.
"""

import numpy as np

from engine.bigtwo.listing import plays_in
from engine.bigtwo.plays import Play
from engine.bigtwo.view import View
from engine.cards import mask_of
from engine.computers.expert.catalogue import catalogue_for
from engine.computers.expert.threats import threats
from engine.computers.planning import Planner


def sure_run(view: View) -> Play | None:
    """The first play of a run in which none but the last can be beaten."""
    if not view.legal_plays:
        return None
    hand = mask_of(view.hand)
    if last := next((play for play in view.legal_plays if play.mask == hand), None):
        return last
    plays = plays_in(view.hand, view.rules)
    unbeatable = _unbeatable(plays, view)
    # Only one play of a run can be beatable, so more than five cards that are in no other rule it out.
    if len(set(view.hand).difference(*(play.cards for play in plays if play.mask in unbeatable))) > 5:
        return None
    planner = Planner(plays, lambda play: play.mask not in unbeatable)
    for play in reversed(view.legal_plays):
        if play.mask in unbeatable:
            rest = planner.plan(hand ^ play.mask)
            if rest.cost <= 1 and _guard_allows(rest.plays, unbeatable, view):
                return play
    return None


def _guard_allows(run: tuple[Play, ...], unbeatable: set[int], view: View) -> bool:
    """Under the last-card guard, no single can come before a last play that holds a higher card."""
    if not (view.rules.last_card_guard and view.counts[view.next_seat] == 1):
        return True
    singles = [play.top for play in run if len(play) == 1 and play.mask in unbeatable]
    last = [card for play in run if play.mask not in unbeatable for card in play.cards]
    return all(view.rules.strength(one) > view.rules.strength(other) for one in singles for other in last)


def _unbeatable(plays: tuple[Play, ...], view: View) -> set[int]:
    catalogue = catalogue_for(view.rules)
    unseen = catalogue.mask_of(view.unseen)
    counts = [count for seat, count in enumerate(view.counts) if seat != view.seat]
    [beaten_by] = threats(catalogue, np.array([unseen]), np.array([counts]))
    levels = catalogue.levels_of(np.array([catalogue.mask_of(play.cards) for play in plays]))
    return {play.mask for play, threat in zip(plays, beaten_by[levels].tolist(), strict=True) if not threat}
