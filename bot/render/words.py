"""The words that players use for cards, plays and lengths of time."""

from collections.abc import Iterable, Sequence

from bot.locales import _, ngettext
from engine import Card, Kind, Play, Rank

# Keeps a suit in the colour of the text. As emojis, ♠ and ♣ vanish on a dark background.
AS_TEXT = "\ufe0e"
_CARDS_A_LINE = 7


def card_text(card: Card) -> str:
    return f"{card}{AS_TEXT}"


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def card_lines(cards: Sequence[Card]) -> list[str]:
    """Each fits a phone, which would otherwise break a line between a rank and its suit's emoji."""
    return [cards_text(cards[start : start + _CARDS_A_LINE]) for start in range(0, len(cards), _CARDS_A_LINE)]


def hand_text(cards: Iterable[Card]) -> str:
    return _("Your hand: {cards}").format(cards=cards_text(cards))


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count)


def play_name(play: Play) -> str:
    """As on a button: "pair of 9s"."""
    return _names(play)[0]


def play_phrase(play: Play) -> str:
    """As in a sentence: "a pair of 9s"."""
    return _names(play)[1]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def duration(seconds: int) -> str:
    if seconds % 3600 == 0:
        return ngettext("{count} hour", "{count} hours", seconds // 3600)
    if seconds % 60 == 0 and seconds > 60:
        return ngettext("{count} minute", "{count} minutes", seconds // 60)
    return ngettext("{count} second", "{count} seconds", seconds)


def countdown(when: float) -> str:
    """Discord shows this as "in 40 seconds", and keeps it running."""
    return f"<t:{int(when)}:R>"


def level_name(level: str) -> str:
    return {
        "random": _("Random"),
        "beginner": _("Beginner"),
        "easy": _("Easy"),
        "normal": _("Normal"),
        "expert": _("Expert"),
    }[level]


def _names(play: Play) -> tuple[str, str]:
    name, phrase = {
        Kind.SINGLE: ("{card}", "{card}"),
        Kind.PAIR: (_("pair of {ranks}"), _("a pair of {ranks}")),
        Kind.TRIPLE: (_("triple {ranks}"), _("a triple of {ranks}")),
        Kind.TWO_PAIR: (_("two pair ({card})"), _("two pair ({card} high)")),
        Kind.QUAD: (_("quad {ranks}"), _("a quad of {ranks}")),
        Kind.STRAIGHT: (_("straight ({card})"), _("a straight ({card} high)")),
        Kind.FLUSH: (_("flush ({card})"), _("a flush ({card} high)")),
        Kind.FULL_HOUSE: (_("full house ({ranks})"), _("a full house ({ranks})")),
        Kind.FOUR_OF_A_KIND: (_("four {ranks}"), _("four of a kind ({ranks})")),
        Kind.STRAIGHT_FLUSH: (_("straight flush"), _("a straight flush ({card} high)")),
    }[play.kind]
    parts = {"card": card_text(play.top), "ranks": _plural(play.top.rank)}
    return name.format(**parts), phrase.format(**parts)


def _plural(rank: Rank) -> str:
    faces = {Rank.JACK: _("Jacks"), Rank.QUEEN: _("Queens"), Rank.KING: _("Kings"), Rank.ACE: _("Aces")}
    return faces.get(rank) or _("{number}s").format(number=rank)
