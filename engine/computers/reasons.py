"""What can truly be said for one move against another, from one seat's view.

A reason is a fact that holds for the one and not for the other. It is not what any computer was thinking.
"""

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from engine.bigtwo.listing import plays_in
from engine.bigtwo.outlook import threats_to
from engine.bigtwo.plays import Play
from engine.bigtwo.view import View
from engine.cards import Card, Rank, mask_of
from engine.computers.planning import Planner
from engine.puzzles import prove

_FEW_CARDS = 5  # So few can go in one play.


class Merit(Enum):
    NOTHING_BEATS_IT = auto()
    ONLY_MOVE = auto()
    GOES_OUT = auto()
    SURE_WIN = auto()
    BLOCKS = auto()  # Someone has one card, and it can't be played on this.
    BLOCKS_BETTER = auto()  # Someone has one card, and fewer of the unseen cards beat this.
    KEEPS_A_SET = auto()
    UNBEATABLE = auto()
    SAVES_A_CARD = auto()
    CHALLENGES = auto()  # Someone who has few cards, or no more than the player.
    FEWER_PLAYS = auto()
    SHEDS_THE_LOWEST = auto()
    SHEDS_A_LONE_CARD = auto()
    LOWER_WILL_DO = auto()
    KEEPS_THE_ONLY = auto()  # Play of its size.
    SHEDS_MORE = auto()
    HARDER_TO_BEAT = auto()


class Because(NamedTuple):
    merit: Merit
    kept: Play | None = None
    card: Card | None = None
    numbers: tuple[int, ...] = ()  # The move's, and then the rejected one's.


def reason_for(view: View, move: Play | None) -> Because | None:
    """Against the first of the other moves that there is: the weakest play, or else a pass."""
    others = [each for each in view.legal_moves if each != move]
    if others:
        return reason_against(view, move, others[0])
    if move is None:
        return Because(Merit.NOTHING_BEATS_IT)
    return Because(Merit.GOES_OUT if len(move) == len(view.hand) else Merit.ONLY_MOVE)


def reason_against(view: View, move: Play | None, rejected: Play | None) -> Because | None:
    """`view` is that of the seat to move. It gives the weightiest reason, if there is a simple one."""
    if move == rejected:
        return None
    facts = _Facts(view)
    for find in (_to_win, _to_block, _to_keep_a_set, _to_keep_control, _to_shed, _last_resort):
        if because := find(facts, move, rejected):
            return because
    return None


class _Facts:
    def __init__(self, view: View) -> None:
        self.view = view
        self.plays = plays_in(view.hand, view.rules)
        self._planner = Planner(self.plays)

    def left_after(self, move: Play | None) -> list[Play]:
        return [play for play in self.plays if not (move and play.mask & move.mask)]

    def split_after(self, move: Play | None) -> tuple[Play, ...]:
        """Into the fewest plays."""
        return self._planner.plan(mask_of(self.view.hand) ^ (move.mask if move else 0)).plays

    def is_unbeatable(self, move: Play | None) -> bool:
        return move is not None and not move.beaten_by(self._threats)

    def ways_out(self, move: Play | None) -> int:
        """With how many of the unseen cards someone who has one card could go out, before any other play."""
        view, standing = self.view, move or self.view.to_beat
        on_one = [s for s, count in enumerate(view.counts) if count == 1 and s != view.seat]
        if move is None and view.played_by in on_one:  # They would lead.
            return len(view.unseen)
        can_answer = [seat for seat in on_one if not (view.rules.lock_out and seat in view.passed)]
        if not can_answer or standing is None or len(standing) > 1:
            return 0
        return sum(view.rules.strength(card) > view.rules.strength(standing.top) for card in view.unseen)

    @cached_property
    def _threats(self) -> list[Play]:
        return threats_to(self.view)


def _to_win(facts: _Facts, move: Play | None, rejected: Play | None) -> Because | None:
    held = len(facts.view.hand)
    if rejected and len(rejected) == held:
        return None
    if move and len(move) == held:
        return Because(Merit.GOES_OUT)
    proof = prove(facts.view)
    is_thrown_away = proof and move in proof.sure_moves and rejected not in proof.sure_moves
    return Because(Merit.SURE_WIN) if is_thrown_away else None


def _to_block(facts: _Facts, move: Play | None, rejected: Play | None) -> Because | None:
    ways, more_ways = facts.ways_out(move), facts.ways_out(rejected)
    if ways >= more_ways:
        return None
    return Because(Merit.BLOCKS_BETTER if ways else Merit.BLOCKS, numbers=(ways, more_ways))


def _to_keep_a_set(facts: _Facts, move: Play | None, rejected: Play | None) -> Because | None:
    """The largest that the rejected move would break up, at the cost of a further play."""
    if rejected is None:
        return None
    whole = [*([move] if move else []), *facts.split_after(move)]
    if 1 + len(facts.split_after(rejected)) <= len(whole):
        return None
    return _broken(facts, whole, rejected)


def _broken(facts: _Facts, sets: list[Play], rejected: Play) -> Because | None:
    """The largest of them that it takes a part of, leaving none like it."""

    def name(play: Play) -> object:
        return play.kind if len(play) == 5 else (play.kind, play.top.rank)

    still_there = set(map(name, [rejected, *facts.left_after(rejected)]))
    broken = (play for play in sets if play.mask & rejected.mask and play.mask & ~rejected.mask)
    kept = max((play for play in broken if name(play) not in still_there), key=len, default=None)
    return Because(Merit.KEEPS_A_SET, kept) if kept else None


def _to_keep_control(facts: _Facts, move: Play | None, rejected: Play | None) -> Because | None:
    view = facts.view
    if facts.is_unbeatable(move) and not facts.is_unbeatable(rejected):
        return Because(Merit.UNBEATABLE)
    if (card := _card_saved(view, move, rejected)) and card.rank >= Rank.KING:
        return Because(Merit.SAVES_A_CARD, card=card)
    return _to_challenge(view, _FEW_CARDS) if rejected is None else None


def _to_challenge(view: View, most_cards: int) -> Because | None:
    """Against a pass."""
    held = 0 if view.played_by is None else view.counts[view.played_by]
    return Because(Merit.CHALLENGES, numbers=(held,)) if 0 < held <= most_cards else None


def _card_saved(view: View, move: Play | None, rejected: Play | None) -> Card | None:
    """The highest that only the rejected move has, if it is higher than any that only the move has."""
    own, others = set(move.cards if move else ()), set(rejected.cards if rejected else ())
    highest = max(own ^ others, key=view.rules.strength)
    return highest if highest in others else None


def _to_shed(facts: _Facts, move: Play | None, rejected: Play | None) -> Because | None:
    if move is None:
        return None
    view, spent = facts.view, rejected.cards if rejected else ()
    plays_left = len(facts.split_after(move)), len(facts.split_after(rejected))
    if plays_left[0] < plays_left[1]:
        return Because(Merit.FEWER_PLAYS, numbers=plays_left)
    if view.hand[0] in move.cards and view.hand[0] not in spent:
        return Because(Merit.SHEDS_THE_LOWEST, card=view.hand[0])
    in_a_set = mask_of({card for play in facts.plays if len(play) > 1 for card in play.cards})
    is_a_burden = move.top.rank < Rank.KING and not move.mask & in_a_set
    if is_a_burden and (rejected is None or rejected.mask & in_a_set):
        return Because(Merit.SHEDS_A_LONE_CARD, card=move.top)
    if view.to_beat and rejected and rejected.beats(move):
        return Because(Merit.LOWER_WILL_DO)
    return None


def _last_resort(facts: _Facts, move: Play | None, rejected: Play | None) -> Because | None:
    if rejected is None:
        return _to_challenge(facts.view, len(facts.view.hand))
    sizes_left = [{len(play) for play in facts.left_after(each)} for each in (move, rejected)]
    if len(rejected) in (2, 3, 5) and len(rejected) in sizes_left[0] - sizes_left[1]:
        return Because(Merit.KEEPS_THE_ONLY, rejected)
    if move and len(move) > len(rejected):
        return Because(Merit.SHEDS_MORE, numbers=(len(move), len(rejected)))
    untouched = [play for play in facts.left_after(move) if 1 < len(play) < 5]
    if len(rejected) == 1 and (because := _broken(facts, untouched, rejected)):
        return because
    if move and len(move) == len(rejected) <= 2:
        theirs = [play for play in _small_plays(facts.view) if len(play) == len(move)]
        beaten = len(move.beaten_by(theirs)), len(rejected.beaten_by(theirs))
        if beaten[0] < beaten[1]:
            return Because(Merit.HARDER_TO_BEAT, numbers=beaten)
    card = _card_saved(facts.view, move, rejected)
    return Because(Merit.SAVES_A_CARD, card=card) if card else None


def _small_plays(view: View) -> list[Play]:
    """Those of one rank that the unseen cards make."""
    by_rank = ([card for card in view.unseen if card.rank is rank] for rank in Rank)
    return [play for same in by_rank for play in plays_in(same, view.rules)]
