"""People's names, made safe to put in a message."""

import re
import unicodedata
from functools import lru_cache

from bot.locales import _

SEAT_MARKS = "🟠🔵🟣🟤"  # The colours of the seats in the picture.
_LONGEST = 14
_JOINER = "\u200d"  # Holds many emojis together, so it is the one invisible character that stays.
_MARKUP = re.compile(r"[\\*_~`|<>#\-+\[\]():]")
# No backslash stops a mention or a bare link, but a zero-width space does.
_STARTS_MENTION_OR_LINK = re.compile(r"[@.]")


def safe_name(name: str) -> str:
    """Short, on one line, and unable to format, link or ping."""
    return _made_safe(name) or _("Someone")


@lru_cache(maxsize=4096)
def _made_safe(name: str) -> str:
    spaced = " ".join(name.split())
    visible = "".join(
        c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf")
    ).strip()
    if len(visible) > _LONGEST:
        visible = visible[: _LONGEST - 1].rstrip() + "…"
    escaped = _STARTS_MENTION_OR_LINK.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", visible))
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in visible):
        return f"\u2068{escaped}\u2069"  # Or a right-to-left name would drag the numbers beside it along.
    return escaped


def computer_name(number: int) -> str:
    return _("Computer {letter}").format(letter="ABCD"[number])
