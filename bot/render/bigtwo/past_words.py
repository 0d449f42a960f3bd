"""A moment in a finished deal of Big Two, in words. Names come in ready to show."""

from collections.abc import Sequence

from bot.locales import _
from bot.render.bigtwo.places import out_text
from bot.render.words import card_count, cards_text
from engine import Card, View

_CARDS_A_LINE = 7
_BLANK = "\u200b"  # Discord drops a line that is empty.


def to_beat_line(view: View) -> str:
    if view.to_beat:
        return _("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards))
    return _("Nothing to beat") if view.history else _("New deal")


def seat_note(view: View, seat: int) -> str:
    """How many cards it holds, and its latest move if that still matters."""
    notes = [card_count(view.counts[seat]) if view.counts[seat] else out_text(view, seat)]
    just_moved = bool(view.history) and view.history[-1].seat == seat
    if just_moved or seat == view.played_by or seat in view.passed:
        play = next(move.play for move in reversed(view.history) if move.seat == seat)
        move = cards_text(play.cards) if play else _("passed")
        notes.append(f"**{move}**" if just_moved else move)
    return " · ".join(notes)


def hand_lines(hand: Sequence[Card], dealt: int) -> list[str]:
    """As many lines as the hand took when it was dealt."""
    starts = range(0, dealt, _CARDS_A_LINE)
    return [f"-# {cards_text(hand[start : start + _CARDS_A_LINE]) or _BLANK}" for start in starts]
