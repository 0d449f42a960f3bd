"""Reading a move as people type it."""

import re
import unicodedata
from collections import Counter
from itertools import chain, combinations, product
from typing import NamedTuple

from bot.locales import _
from bot.render.bigtwo.menu import play_title
from engine import Card, Play, Rank, Reason, Refusal, Suit, View
from engine.cards import mask_of

Cards = tuple[Card, ...]

PASS_WORDS = ("pass", "p", "過", "过", "過牌", "过牌", "不要", "不出", "要不起")
_RANKS = {str(rank).lower(): rank for rank in Rank} | {"t": Rank.TEN}
_SPELLINGS = {
    Suit.DIAMONDS: ":diamonds: 方塊 方块 方片 階磚 阶砖 ♦ ♢ d",
    Suit.CLUBS: ":clubs: 梅花 草花 ♣ ♧ c",
    Suit.HEARTS: ":hearts: 紅心 红心 紅桃 红桃 ♥ ♡ ❤ h",
    Suit.SPADES: ":spades: 黑桃 葵扇 ♠ ♤ s",
}
_SUITS = {spelling: suit for suit, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_RANK_FIRST, _SUIT_FIRST = re.compile(f"{_RANK}{_SUIT}?"), re.compile(f"{_SUIT}?{_RANK}")
_SEPARATORS = re.compile(r"[\s,、;+/.。·\-]+")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))


class Mention(NamedTuple):
    rank: Rank
    suit: Suit | None

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in (None, card.suit)


class Ambiguous(Exception):
    """Bare ranks that the hand allows several readings of, with the legal ones first."""

    def __init__(self, readings: list[Cards]) -> None:
        self.readings = readings


def read_move(text: str, view: View) -> Play | None:
    """The play that the text names, or None for a pass. The engine still has to judge it."""
    if _normal(text) in (*PASS_WORDS, _normal(_("Pass"))):
        return None
    # Discord sometimes sends a suggestion's title in place of its cards.
    titled = {_normal(play_title(play)): play for play in view.legal_plays}
    if play := titled.get(_normal(text)):
        return play
    readings = _readings(mentions(text), view.hand)
    legal = {play.mask for play in view.legal_plays}
    if len(readings) > 1 and any(mask_of(cards) in legal for cards in readings):
        raise Ambiguous(sorted(readings, key=lambda cards: mask_of(cards) not in legal))
    # If no reading is legal, there is no point in asking which. The best gets the fairest refusal.
    plays = [Play(cards, view.rules) for cards in readings if Play.is_valid(cards, view.rules)]
    return max(plays, key=lambda play: play.strength) if plays else Play(readings[0], view.rules)


def read_card(text: str, hand: Cards) -> Card:
    """For Duel, where suits don't matter, so any card of a bare rank will do."""
    if len(typed := mentions(text)) != 1:
        raise Refusal(Reason.UNREADABLE, text=text)
    return _readings(typed, hand)[0][0]


def mentions(text: str) -> list[Mention]:
    words = [word for word in _SEPARATORS.split(_normal(text)) if word]
    try:
        return [mention for word in words for mention in _read_word(word)]
    except Refusal:
        if not any(word in _SUITS for word in words):
            raise
        return _read_word("".join(words))  # "3 ♦": a phone puts a space before an emoji.


def could_mean(typed: list[Mention], cards: Cards) -> bool:
    """Whether `cards` has all that has been typed so far."""
    left = list(cards)
    for mention in sorted(typed, key=lambda mention: mention.suit is None):
        if (card := next(filter(mention.fits, left), None)) is None:
            return False
        left.remove(card)
    return True


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).strip().lower()


def _read_word(word: str) -> list[Mention]:
    pattern = _SUIT_FIRST if word.startswith(tuple(_SUITS)) else _RANK_FIRST
    found = list(pattern.finditer(word))
    if "".join(match[0] for match in found) != word:
        raise Refusal(Reason.UNREADABLE, text=word)
    return [Mention(_RANKS[match["rank"]], _SUITS.get(match["suit"])) for match in found]


def _readings(typed: list[Mention], hand: Cards) -> list[Cards]:
    named = [Card(rank, suit) for rank, suit in typed if suit is not None]
    if repeated := [card for card, times in Counter(named).items() if times > 1]:
        raise Refusal(Reason.REPEATED_CARD, repeated)
    if missing := [card for card in named if card not in hand]:
        raise Refusal(Reason.NOT_IN_HAND, missing)
    choices = []
    for rank, wanted in Counter(rank for rank, suit in typed if suit is None).items():
        spare = [card for card in hand if card.rank == rank and card not in named]
        if len(spare) < wanted:
            raise Refusal(Reason.NOT_IN_HAND, text=" ".join(str(m.rank) for m in typed if m.rank == rank))
        choices.append(combinations(spare, wanted))
    return [tuple(sorted(chain(named, *picked))) for picked in product(*choices)]
