"""What can truly be said for a move, from one seat's view. It is not what any computer was thinking."""

from enum import Enum, auto
from typing import NamedTuple

from engine.bigtwo.listing import plays_in
from engine.bigtwo.outlook import visibly_cannot_answer
from engine.bigtwo.plays import Kind, Play
from engine.bigtwo.view import View
from engine.cards import Rank, mask_of
from engine.computers.planning import Planner


class Merit(Enum):
    NOTHING_BEATS_IT = auto()
    GOES_OUT = auto()
    BLOCKS = auto()  # Someone has one card, and no unseen card is higher.
    BEST_BLOCK = auto()  # Someone has one card, and this is the hand's highest.
    TOO_MANY_FOR_ONE_CARD = auto()
    UNBEATABLE = auto()
    KEEPS_A_SET = auto()
    SAVES_HIGH_CARDS = auto()
    FIVE_AT_ONCE = auto()
    SHEDS_THE_LOWEST = auto()
    LOWEST_THAT_WILL_DO = auto()
    IN_NO_SET = auto()


class Because(NamedTuple):
    merit: Merit
    kept: Kind | None = None


def reason_for(view: View, move: Play | None) -> Because | None:
    """`view` is that of the seat to move. None if there is nothing simple to say."""
    if not view.legal_plays:
        return Because(Merit.NOTHING_BEATS_IT)
    if move and (merit := _pressing_merit(view, move)):
        return Because(merit)
    if kept := _set_kept(view, move):
        return Because(Merit.KEEPS_A_SET, kept.kind)
    merit = _plain_merit(view, move)
    return Because(merit) if merit else None


def _pressing_merit(view: View, move: Play) -> Merit | None:
    if len(move) == len(view.hand):
        return Merit.GOES_OUT
    out = view.passed if view.rules.lock_out else ()
    others = [seat for seat, count in enumerate(view.counts) if count and seat not in (view.seat, *out)]
    # With the hand left in the view, its cards don't count among those that the others might hold.
    unbeatable = all(
        visibly_cannot_answer(view._replace(seat=None, turn=seat, to_beat=move)) for seat in others
    )
    if any(view.counts[seat] == 1 for seat in others):
        if len(move) == 1 and unbeatable:
            return Merit.BLOCKS
        if move.cards == view.hand[-1:]:
            return Merit.BEST_BLOCK
        if len(move) > 1 and view.to_beat is None:
            return Merit.TOO_MANY_FOR_ONE_CARD
    return Merit.UNBEATABLE if unbeatable else None


def _set_kept(view: View, move: Play | None) -> Play | None:
    """The largest that the obvious move would break up, at the cost of a further play."""
    obvious, hand = view.legal_plays[0], mask_of(view.hand)
    if view.to_beat is None or move == obvious:
        return None
    planner = Planner(plays_in(view.hand, view.rules))
    rest = planner.plan(hand ^ move.mask if move else hand)
    if 1 + planner.plan(hand ^ obvious.mask).cost <= rest.cost + bool(move):
        return None
    broken = [play for play in rest.plays if play.mask & obvious.mask and play.mask & ~obvious.mask]
    still_there = {play.kind for play in planner.plan(hand ^ obvious.mask).plays if len(play) == 5}
    return max((play for play in broken if play.kind not in still_there), key=len, default=None)


def _plain_merit(view: View, move: Play | None) -> Merit | None:
    if move is None:
        all_high = all(play.cards[-1].rank >= Rank.KING for play in view.legal_plays)
        return Merit.SAVES_HIGH_CARDS if all_high else None
    if len(move) == 5:
        return Merit.FIVE_AT_ONCE
    if view.hand[0] in move.cards:
        return Merit.SHEDS_THE_LOWEST
    if view.to_beat and move == view.legal_plays[0]:
        return Merit.LOWEST_THAT_WILL_DO
    in_a_set = any(len(play) > 1 and play.mask & move.mask for play in plays_in(view.hand, view.rules))
    return None if in_a_set else Merit.IN_NO_SET
