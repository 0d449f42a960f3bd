"""A deal as everyone may see it. Names come in ready to show."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.locales import _
from bot.render.names import SEAT_MARKS
from bot.render.words import card_count, cards_left, cards_text, play_phrase
from engine import Card, Move, View

_RECENT_MOVES = 3


class Score(NamedTuple):
    name: str
    cards_left: tuple[Card, ...]
    penalty: int
    total: int | None = None
    rating: int | None = None
    rating_change: int | None = None
    hinted: bool = False


def to_beat_text(view: View, names: Sequence[str]) -> str:
    if view.to_beat and view.played_by is not None:
        maker = _("{name} played {play}").format(name=names[view.played_by], play=play_phrase(view.to_beat))
        return f"### {cards_text(view.to_beat.cards)}\n{maker}"
    # Any opening card is still in a hand, so it isn't named here.
    lead = _("{name} leads anything") if view.history else _("{name} opens")
    heading = _("New trick") if view.history else _("New deal")
    return f"### {heading}\n{lead.format(name=names[view.turn])}"


def seats_text(view: View, names: Sequence[str], stood_in_for: Collection[int]) -> str:
    lines = []
    for seat, name in enumerate(names):
        notes = [cards_left(view.counts[seat])]
        if seat == view.turn:
            name = f"**{name}**"
            notes[0] += " 👈"
        if seat in view.passed:
            notes.append(_("passed"))
        if seat in stood_in_for:
            notes.append(_("away"))
        lines.append(" · ".join([f"{SEAT_MARKS[seat]} {name}", *notes]))
    return "\n".join(lines)


def move_text(move: Move, names: Sequence[str]) -> str:
    if move.play is None:
        return _("{name} passed").format(name=names[move.seat])
    return _("{name} played {play}").format(name=names[move.seat], play=cards_text(move.play.cards))


def recent_moves_text(view: View, names: Sequence[str]) -> str:
    moves = [move_text(move, names) for move in view.history[-_RECENT_MOVES:]]
    return "\n".join(f"-# {line}" for line in moves or [_("No moves yet")])


def last_card_text(name: str) -> str:
    return "⚠️ " + _("**{name}** has one card left!").format(name=name)


def result_text(scores: Sequence[Score], last_move: Move) -> str:
    assert last_move.play
    lines = ["## 🏆 " + _("{name} wins").format(name=scores[last_move.seat].name)]
    for seat, score in sorted(enumerate(scores), key=lambda entry: entry[1].penalty):
        parts = [
            f"{SEAT_MARKS[seat]} **{score.name}**",
            _("penalty **{points}**").format(points=score.penalty),
        ]
        if score.total is not None:
            parts.append(_("total {points}").format(points=score.total))
        if left := len(score.cards_left):
            detail = f"{card_count(left)} × {score.penalty // left} · {cards_text(score.cards_left)}"
        else:
            detail = _("Went out with {cards}").format(cards=cards_text(last_move.play.cards))
        lines += [" · ".join(parts), f"-# {detail}", *_footnotes(score)]
    return "\n".join(lines)


def _footnotes(score: Score) -> list[str]:
    notes = ["💡 " + _("used a hint")] if score.hinted else []
    if score.rating_change is not None:
        change = f"{score.rating_change:+}".replace("-", "−")
        notes.insert(0, _("Rating {points} ({change})").format(points=score.rating, change=change))
    return [f"-# {' · '.join(notes)}"] if notes else []
