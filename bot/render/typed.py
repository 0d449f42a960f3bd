"""Reading a move as people type it."""

from collections import Counter
from itertools import chain, combinations, product

from bot.locales import LANGUAGES, _, speaking
from bot.render.bigtwo.menu import play_title
from bot.render.notation import Description, Mention, describe, normal, without_chatter, words_in
from bot.render.vocabulary import PASSES
from engine import Card, Kind, Play, Reason, Refusal, View
from engine.bigtwo.listing import plays_in
from engine.bigtwo.plays import SIZES
from engine.cards import mask_of

Cards = tuple[Card, ...]


class Ambiguous(Exception):
    """A text that the hand allows several readings of, with the legal ones first."""

    def __init__(self, readings: list[Cards]) -> None:
        self.readings = readings


def is_pass(text: str) -> bool:
    said = set(words_in(without_chatter(text))) - {"na"}  # Too much a part of other phrases to be chatter.
    return bool(said) and said <= {*PASSES, "skip", normal(_("Pass"))}


def read_move(text: str, view: View) -> Play | None:
    """The play that the text names, or None for a pass. The engine still has to judge it."""
    if is_pass(text):
        return None
    readings = _titled(text, view) or _readings_of(text, view)
    legal = {play.mask for play in view.legal_plays}
    if len(readings) > 1 and any(mask_of(cards) in legal for cards in readings):
        raise Ambiguous(sorted(readings, key=lambda cards: mask_of(cards) not in legal))
    # If no reading is legal, there is no point in asking which. The best gets the fairest refusal.
    plays = [Play(cards, view.rules) for cards in readings if Play.is_valid(cards, view.rules)]
    return max(plays, key=lambda play: play.strength) if plays else Play(readings[0], view.rules)


def read_card(text: str, hand: Cards) -> Card:
    """For Duel, where suits don't matter, so any card of a bare rank will do."""
    typed = describe(text)
    if len(typed.mentions) != 1 or typed.kinds not in ((), (Kind.SINGLE,)):
        raise Refusal(Reason.UNREADABLE, text=text)
    return _readings(typed.mentions, hand)[0][0]


def _titled(text: str, view: View) -> list[Cards]:
    """Discord sometimes sends a suggestion's title in place of its cards."""
    cards, _dot, name = text.partition(" · ")
    if not name or not describe(name).kinds:
        return []
    readings = _readings(describe(cards).mentions, view.hand)
    for language in LANGUAGES:
        with speaking(language):
            if normal(play_title(Play(readings[0], view.rules))) == normal(text):
                return readings
    raise Refusal(Reason.UNREADABLE, text=text)


def _readings_of(text: str, view: View) -> list[Cards]:
    typed = describe(text)
    if not typed.kinds:
        return _readings(typed.mentions, view.hand)
    plays = plays_in(view.hand, view.rules)
    fitting = list(filter(typed.fits, plays))
    if not fitting and typed.kinds in ((Kind.STRAIGHT,), (Kind.FLUSH,)) and _is_spelt_out(typed):
        fitting = list(filter(typed._replace(kinds=(Kind.STRAIGHT_FLUSH,)).fits, plays))
    if fitting:
        return [play.cards for play in _bare_if_meant(fitting, typed, view)]
    readings = _readings(typed.mentions, view.hand)  # Refuses by name any card that isn't held.
    if _is_spelt_out(typed) and not any(Play.is_valid(cards, view.rules) for cards in readings):
        return readings  # To be told why they are no play.
    raise Refusal(Reason.NOT_IN_HAND)


def _bare_if_meant(fitting: list[Play], typed: Description, view: View) -> list[Play]:
    """Where four of a rank may go with a fifth card or without, the same words can name both."""
    quads = [play for play in fitting if play.kind is Kind.QUAD]
    legal = {play.kind for play in fitting if play in view.legal_plays}
    bare = Kind.FOUR_OF_A_KIND not in legal or (typed.kinds[0] is Kind.QUAD and Kind.QUAD in legal)
    return quads if quads and bare else fitting


def _is_spelt_out(typed: Description) -> bool:
    return any(len(typed.mentions) == SIZES[kind] for kind in typed.kinds)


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
