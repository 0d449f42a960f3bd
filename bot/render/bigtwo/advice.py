"""The expert's hints, in words."""

from collections.abc import Sequence

from bot.locales import _, ngettext
from bot.render.words import cards_text, play_name
from engine import Play

_CARDS_IN_A_SENTENCE = 2
_CARD_WIDTH, _DOT_WIDTH, _ROOM_BESIDE_THE_HEADING, _LINE_WIDTH = 34, 10, 80, 266  # In a phone's pixels.


def suggestion_text(move: Play | None) -> str:
    """It fits one small line, so more than two cards go by their name."""
    if move is None:
        return "-# 💡 " + _("The expert would **pass**")
    named = cards_text(move.cards) if len(move) <= _CARDS_IN_A_SENTENCE else play_name(move)
    return "-# 💡 " + _("The expert would play **{cards}**").format(cards=named)


def split_lines(plays: Sequence[Play]) -> list[str]:
    """Each fits a phone, which would otherwise break a line between a rank and its suit's emoji."""
    heading = ngettext("Your hand in {count} play:", "Your hand in {count} plays:", len(plays))
    lines: list[list[Play]] = [[]]
    room = _ROOM_BESIDE_THE_HEADING
    for play in sorted(plays, key=len):
        width = len(play) * _CARD_WIDTH + _DOT_WIDTH
        if width > room:
            lines.append([])
            room = _LINE_WIDTH
        lines[-1].append(play)
        room -= width
    first, *rest = (" · ".join(cards_text(play.cards) for play in line) for line in lines)
    return [f"-# {line}" for line in (f"{heading} {first}".strip(), *rest)]
