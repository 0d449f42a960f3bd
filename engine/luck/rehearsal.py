"""A rough run through a deal, in which each seat keeps close to the way that its hand was split."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bigtwo.plays import Kind, Play


class Style(NamedTuple):
    worth_of_size: float  # In ranks for each card: how much sooner a large play is led than a small one.
    saves_best: int  # It keeps its highest single while it has more plays than this.
    breaks_sets: int  # It breaks a set to follow a single once another seat is down to this many cards.


STYLES = (Style(0, 18, 18), Style(3, 18, 3), Style(1, 4, 5), Style(3, 3, 1))


class _Part(NamedTuple):
    sort: Kind | int
    strength: int  # For a single, the card's own.
    is_bomb: bool
    cards: tuple[int, ...]  # Their strengths, lowest first.
    top: int


def parts_of(plays: Sequence[Play]) -> list[_Part]:
    parts = []
    for play in plays:
        cards = tuple(map(play.rules.strength, play.cards))
        strength = play.strength if len(cards) > 1 else cards[0]
        parts.append(_Part(play.sort, strength, play.is_bomb, cards, play.rules.strength(play.top)))
    return parts


def rehearse(splits: Sequence[list[_Part]], opener: int, opening: int | None, style: Style) -> list[int]:
    """The cards that each seat holds when the first goes out. `opening` must be in the first play."""
    hands = [list(parts) for parts in splits]
    counts = [sum(len(part.cards) for part in parts) for parts in splits]
    turn = leader = opener
    to_beat: _Part | None = None
    part: _Part | None
    while True:
        hand = hands[turn]
        if to_beat is None and opening is not None:
            part = next(part for part in hand if opening in part.cards)
        elif to_beat is None or turn == leader:
            part = _lead(hands, counts, turn, style)
        else:
            part = _follow(hand, to_beat, min(counts[:turn] + counts[turn + 1 :]), style)
        if part:
            hand.remove(part)
            counts[turn] -= len(part.cards)
            if not hand:
                return counts
            to_beat, leader = part, turn
        turn = (turn + 1) % len(hands)


def _lead(hands: list[list[_Part]], counts: list[int], turn: int, style: Style) -> _Part:
    hand = hands[turn]
    if 1 in counts or len(hand) == 2:
        return hand[-1] if len(hand[-1].cards) > 1 or 1 in counts or hand[-1].top >= 44 else hand[0]
    return min(hand, key=lambda part: part.top - 4 * style.worth_of_size * len(part.cards))


def _follow(hand: list[_Part], to_beat: _Part, fewest: int, style: Style) -> _Part | None:
    sort, strength = to_beat.sort, to_beat.strength
    if sort == 1 and fewest == 1:
        strength = max(strength, max([part.strength for part in hand if part.sort == 1], default=0) - 1)
    for part in hand:
        if part.strength > strength and part.sort == sort:
            if part.top >= 48 and len(hand) > style.saves_best and fewest > 5:
                return None
            return part
        if part.is_bomb and part.strength > strength and (len(hand) <= 3 or fewest <= 5):
            return part
    if sort == 1:
        top, part = (
            max((part.cards[-1], part) for part in hand if len(part.cards) < 5)
            if len(hand[0].cards) < 5
            else (0, hand[0])
        )
        if top > strength and 1 < len(part.cards) < 5 and (fewest <= style.breaks_sets or top >= 44):
            hand.remove(part)
            hand += [_Part(1, card, False, (card,), card) for card in part.cards]
            hand.sort(key=lambda part: part.strength)
            return _Part(1, top, False, (top,), top)
    return None
