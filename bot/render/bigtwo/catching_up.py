"""What has been played while someone was away."""

from collections.abc import Iterable

from bot.locales import _
from bot.render.bigtwo.hand import in_rows
from bot.render.names import SEAT_MARKS
from bot.render.words import cards_text
from engine import Play, View

_ON_A_LINE = 9  # Cards and seats' marks, in small print on a phone.
_LINES_ABOVE_NO_CARDS, _LINES_FOR_A_ROW = 10, 2


def catch_up_lines(view: View, since: int, *, whole: bool) -> list[str]:
    """From that move on, without the passes. Unless `whole`, only the latest that fit with the cards."""
    lines = plays_in_lines((SEAT_MARKS[seat], play) for seat, play in view.history[since:] if play)
    shown = lines if whole else lines[-(_LINES_ABOVE_NO_CARDS - _LINES_FOR_A_ROW * len(in_rows(view.hand))) :]
    title = _("**Since your last turn**") if shown == lines else _("**Since your last turn** (all in More)")
    return [f"-# {title}", *shown] if lines else []


def plays_in_lines(plays: Iterable[tuple[str, Play]]) -> list[str]:
    """In small print, each after the mark or the word for whoever makes it."""
    lines: list[str] = []
    room = 0
    for who, play in plays:
        if 1 + len(play) > room:
            lines.append("-#")
            room = _ON_A_LINE
        lines[-1] += f" {who}\u00a0{cards_text(play.cards)}"
        room -= 1 + len(play)
    return lines
