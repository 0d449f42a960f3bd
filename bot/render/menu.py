"""Lists of plays, cut down to what one of Discord's menus can hold."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from bot.render.words import cards_text, play_name, sentence
from engine import Card, Kind, Play, Rules, View
from engine.bigtwo.listing import plays_in

LONGEST_MENU = 25


def menu_plays(view: View) -> Sequence[Play]:
    """The legal plays; or while waiting, all that the hand holds, which others' moves don't change."""
    return shortlist(view.legal_plays) if view.turn == view.seat else _whole_hand(view.hand, view.rules)


def shortlist(plays: Sequence[Play], room: int = LONGEST_MENU) -> Sequence[Play]:
    """Weakest first. A single is one tap anyway, so those go first; then plays that differ in little."""
    if len(plays) > room:
        plays = [play for play in plays if len(play) > 1]
    for likeness in _LIKENESSES:
        if len(plays) > room:
            plays = _weakest_of_each(plays, likeness)
    if len(plays) > room:
        plays = [plays[place * (len(plays) - 1) // (room - 1)] for place in range(room)]
    return plays


def play_title(play: Play) -> str:
    cards = cards_text(play.cards)
    return cards if play.kind is Kind.SINGLE else f"{cards} · {sentence(play_name(play))}"


def _but_for_kickers(play: Play) -> Hashable:
    # A2345 and 23456 are equally strong, but leave different hands.
    return play.strength, tuple(card.rank for card in play.cards) if "straight" in play.kind else ()


def _but_for_suits(play: Play) -> Hashable:
    return play.kind, play.top.rank


_LIKENESSES = (_but_for_kickers, _but_for_suits)


def _weakest_of_each(plays: Sequence[Play], likeness: Callable[[Play], Hashable]) -> list[Play]:
    first: dict[Hashable, Play] = {}
    for play in plays:
        first.setdefault(likeness(play), play)
    return list(first.values())


@lru_cache(maxsize=1024)
def _whole_hand(hand: tuple[Card, ...], rules: Rules) -> Sequence[Play]:
    return shortlist(plays_in(hand, rules))
