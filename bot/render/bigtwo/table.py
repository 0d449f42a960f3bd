"""A deal as everyone may see it. Names come in ready to show."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.locales import _
from bot.render.bigtwo.hand import action_text
from bot.render.bigtwo.places import out_text
from bot.render.figures import net_text
from bot.render.names import SEAT_MARKS
from bot.render.words import card_count, card_lines, cards_text
from engine import Card, Kind, Move, Play, View


class SeatScore(NamedTuple):
    name: str
    cards_left: tuple[Card, ...]
    penalty: int
    total: int | None = None
    rating: int | None = None
    rating_change: int | None = None
    par: float | None = None
    hinted: bool = False
    net: Sequence[int] = ()  # In each deal at these seats.


def to_beat_text(view: View) -> str:
    # Any opening card is still in a hand, so it isn't named here.
    if view.to_beat:
        return "-# " + _("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards))
    return "-# " + (_("New round: nothing to beat") if view.history else _("New deal"))


def winning_play(view: View) -> Play:
    """When a deal is played for places, others are made after it."""
    return next(move.play for move in reversed(view.history) if move.play and move.seat == view.out[0])


def winning_text(view: View, *, pictured: bool) -> list[str]:
    """Five cards and their name don't fit one line of a phone, so a picture stands in for the cards."""
    play = winning_play(view)
    name, cards = _five_card_names().get(play.kind), cards_text(play.cards)
    line = _("Winning play: **{play}**").format(play=name or cards)
    return [line, cards] if name and not pictured else [line]


def _five_card_names() -> dict[Kind, str]:
    return {
        Kind.STRAIGHT: _("straight"),
        Kind.FLUSH: _("flush"),
        Kind.FULL_HOUSE: _("full house"),
        Kind.FOUR_OF_A_KIND: _("four of a kind"),
        Kind.STRAIGHT_FLUSH: _("straight flush"),
    }


def seats_text(view: View, names: Sequence[str], stood_in_for: Collection[int]) -> str:
    lines = []
    for seat, name in enumerate(names):
        count = "**1** ⚠️" if view.counts[seat] == 1 else str(view.counts[seat] or out_text(view, seat))
        parts = [f"**{name}**", f"{count} 👈"] if seat == view.turn else [name, count]
        if seat == view.played_by and view.to_beat and view.to_beat.kind in _five_card_names():
            parts.append(action_text(view.to_beat))
        elif seat in stood_in_for and view.counts[seat]:
            parts.append(_("away"))
        elif seat in view.passed:
            parts.append(_("passed"))
        elif seat == view.played_by:
            parts.append(_("played"))
        lines.append(f"{SEAT_MARKS[seat]} " + " · ".join(parts))
    return "\n".join(lines)


def move_text(move: Move, names: Sequence[str]) -> str:
    if move.play is None:
        return _("{name} passed").format(name=names[move.seat])
    return _("{name} played {play}").format(name=names[move.seat], play=cards_text(move.play.cards))


def last_card_text(name: str) -> str:
    return "⚠️ " + _("**{name}** has one card left!").format(name=name)


def result_text(scores: Sequence[SeatScore], view: View) -> str:
    last_plays = {move.seat: move.play for move in view.history if move.play}
    lines = ["### 🏆 " + _("{name} wins").format(name=scores[view.out[0]].name)]
    for seat, score in sorted(enumerate(scores), key=lambda entry: entry[1].penalty):
        penalty = _("penalty **{points}**").format(points=score.penalty)
        if left := len(score.cards_left):
            each = _("{cards}, {points} each").format(cards=card_count(left), points=score.penalty // left)
            last = _("Last, with {cards}").format(cards=card_count(left))
            details = [last if view.rules.for_places else each, *card_lines(score.cards_left)]
        else:
            details = [_("Went out with {cards}").format(cards=cards_text(last_plays[seat].cards))]
        if score.hinted:
            details[0] += " · 💡 " + _("used a hint")
        if score.net:
            details.append(net_text(score.net, score.par))
        lines.append(f"{SEAT_MARKS[seat]} **{score.name}** · {penalty}")
        lines += [*(f"-# {detail}" for detail in details), *_footnotes(score)]
    return "\n".join(lines)


def _footnotes(score: SeatScore) -> list[str]:
    notes = []
    if score.total is not None:
        notes.append(_("Season: {points}").format(points=score.total))
    if score.rating_change is not None:
        change = f"{score.rating_change:+}".replace("-", "−")
        notes.append(_("Rating {points} ({change})").format(points=score.rating, change=change))
    return [f"-# {' · '.join(notes)}"] if notes else []
