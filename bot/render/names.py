"""People's names, made safe to put in a message."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from bot.locales import _

SEAT_MARKS = "🟠🔵⚪🔴"  # The colours of the seats in the picture.
_WIDEST = 13  # In columns, so that a line with a name in it fits a phone.
_WIDEST_ENDING = 8
_JOINER = "\u200d"  # Holds many emojis together, so it is the one invisible character that stays.
_AS_EMOJI = "\ufe0f"
# Letters that are drawn as nothing, and U+FE0E, which would have a suit coloured like a card's.
_DROPPED = "\u034f\u115f\u1160\u2800\u3164\uffa0\ufe0e"
_VERY_WIDE = "\ufdfd\u2e3a\u2e3b\ua9c5\U00012219\U0001242b"  # Unicode calls these narrow.
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТХУІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧονlL10", "ABEKMHOPCTXYIJSaeopcyxijsABEZHIKMNOPTYXoviiio"
)
_UNNOTICED = re.compile(f"[ .{_JOINER}\ufe00-{_AS_EMOJI}]")
_MARKUP = re.compile(r"[\\*_~`|<>#\-+\[\]():]")
# No backslash stops a mention or a bare link, but a zero-width space does.
_STARTS_MENTION_OR_LINK = re.compile(r"[@.]")


def safe_name(name: str) -> str:
    """Short, on one line, and unable to format, link, ping or pass for a card."""
    return distinct_names([name])[0]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Safe names, of which no two look alike. Of equal ones the first stays, and the rest are numbered."""
    return list(_distinct(tuple(names), _("Someone")))


def computer_name(number: int) -> str:
    return _("Computer {letter}").format(letter="ABCD"[number])


def display_width(text: str) -> int:
    """In columns: a Chinese character or an emoji takes two."""
    return sum(map(_columns, text))


@lru_cache(maxsize=8192)
def _distinct(names: tuple[str, ...], nameless: str) -> tuple[str, ...]:
    whole = [_visible(name) or nameless for name in names]
    looks = [_look(_cut(name, _WIDEST)) for name in whole]
    wanted = [
        _shortened(name, [other for other, its in zip(whole, looks, strict=True) if its == look])
        for name, look in zip(whole, looks, strict=True)
    ]
    shown: dict[str, str] = {}
    reserved = set(map(_look, wanted))
    for name in wanted:
        if _look(name) in shown:
            numbered = (_cut(name, _WIDEST - len(f" #{n}")) + f" #{n}" for n in count(2))
            name = next(other for other in numbered if _look(other) not in reserved | shown.keys())
        shown[_look(name)] = name
    return tuple(map(_escaped, shown.values()))


def _visible(name: str) -> str:
    kept = "".join(
        c
        for c in " ".join(name.split())
        if c == _JOINER or (c not in _DROPPED and unicodedata.category(c) not in ("Cc", "Cf"))
    )
    return " ".join(kept.split()) if display_width(kept.replace(" ", "").replace(_AS_EMOJI, "")) else ""


def _look(name: str) -> str:
    """The same for names that a reader would take for each other."""
    return _UNNOTICED.sub("", unicodedata.normalize("NFKC", name)).translate(_LOOK_ALIKES).casefold()


def _shortened(name: str, alike: list[str]) -> str:
    """Loses its end, or else its middle if the end is what tells it from the names that begin alike."""
    shared = [_first_difference(name, other) for other in alike if _look(other) != _look(name)]
    if display_width(name) <= _WIDEST or not shared or max(shared) >= len(name):
        return _cut(name, _WIDEST)
    differs = max(shared)
    word = name.rfind(" ", 0, differs + 1) + 1
    start = word if display_width(name[word : differs + 1]) < _WIDEST_ENDING else differs
    ending = _cut(name[start:], _WIDEST_ENDING)
    return _beginning(name[:start], _WIDEST - 1 - display_width(ending)) + "…" + ending


def _first_difference(name: str, other: str) -> int:
    places = (n for n, (a, b) in enumerate(zip(name, other, strict=False)) if _look(a) != _look(b))
    return next(places, min(len(name), len(other)))


def _cut(text: str, columns: int) -> str:
    return text if display_width(text) <= columns else _beginning(text, columns - 1) + "…"


def _beginning(text: str, columns: int) -> str:
    while display_width(text) > columns:
        text = text[:-1]
    return text.rstrip(f" …{_JOINER}")


def _columns(character: str) -> int:
    if character == _AS_EMOJI:
        return 1  # It widens the character before it.
    if character in _VERY_WIDE:
        return 8
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def _escaped(name: str) -> str:
    escaped = _STARTS_MENTION_OR_LINK.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", name))
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return f"\u2068{escaped}\u2069"  # Or a right-to-left name would drag the numbers beside it along.
    return escaped
