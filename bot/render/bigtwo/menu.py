"""Lists of plays, cut down to what one of Discord's menus can hold."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache

from bot.locales import language
from bot.render.words import cards_text, play_name, sentence
from engine import Card, Kind, Play, Rules, View
from engine.bigtwo.listing import plays_in
from engine.cards import card_codes

LONGEST_MENU = 25


def menu_titles(view: View) -> Mapping[str, str]:
    """By their cards: the legal plays. While waiting, all of them, so that others' moves change nothing."""
    if view.turn == view.seat:
        return _titles(view.legal_plays)
    return _whole_hand(view.hand, view.rules, language.get())


def shortlist(plays: Sequence[Play], room: int = LONGEST_MENU) -> Sequence[Play]:
    """Weakest first. A single is one tap anyway, so those go first; then plays that differ in little."""
    if len(plays) > room:
        plays = [play for play in plays if len(play) > 1]
    for likeness in (_but_for_kickers, _but_for_suits):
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


def _weakest_of_each(plays: Sequence[Play], likeness: Callable[[Play], Hashable]) -> list[Play]:
    first: dict[Hashable, Play] = {}
    for play in plays:
        first.setdefault(likeness(play), play)
    return list(first.values())


def _titles(plays: Sequence[Play]) -> dict[str, str]:
    return dict(_entry(play, language.get()) for play in shortlist(plays))


@lru_cache(maxsize=4096)
def _entry(play: Play, _language: str) -> tuple[str, str]:
    return card_codes(play.cards), play_title(play)


@lru_cache(maxsize=2048)
def _whole_hand(hand: tuple[Card, ...], rules: Rules, _language: str) -> dict[str, str]:
    return _titles(plays_in(hand, rules))
