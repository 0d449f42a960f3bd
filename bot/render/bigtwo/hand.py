"""What a player is told above their cards."""

from collections.abc import Sequence
from typing import TypeVar

from bot.locales import _
from bot.render.words import AS_TEXT, card_count, card_text, cards_left, cards_text, play_name
from engine import Card, Play, Refusal, View

_CARDS_A_ROW = 4  # Five wrap badly on a phone.

Item = TypeVar("Item")


def in_rows(items: Sequence[Item]) -> list[Sequence[Item]]:
    """As few rows as will do, as even as they can be, longest first: 4-3-3-3 for 13."""
    rows = []
    while items:
        rows_left = -(-len(items) // _CARDS_A_ROW)
        length = -(-len(items) // rows_left)
        rows.append(items[:length])
        items = items[length:]
    return rows


def table_summary(view: View, names: Sequence[str]) -> list[str]:
    """Always the same number of lines, so that the cards below stay where they are."""
    assert view.seat is not None
    others = [(view.seat + step) % len(names) for step in range(1, len(names))]
    to_beat = (
        _("To beat: **{cards}**").format(cards=cards_text(view.to_beat.cards))
        if view.to_beat
        else _("Nothing to beat")
    )
    return [*(_opponent_line(view, seat, names[seat]) for seat in others), to_beat]


def instruction(view: View) -> str:
    """For the seat to move. Each fits one line of a phone."""
    if view.must_include:
        return _("Open with a play that has {card}").format(card=card_text(view.must_include))
    if view.rules.last_card_guard and view.counts[(view.turn + 1) % len(view.counts)] == 1:
        if view.to_beat is None:
            return _("Lead your top card, or a set")
        if not view.may_pass:
            return _("Block with {card}").format(card=card_text(view.hand[-1]))
    if view.to_beat is None:
        return _("Lead anything")
    if not view.legal_plays:
        return _("You can't beat it, so pass")
    if all(play.is_bomb for play in view.legal_plays):
        return _("Play a bomb, or pass")
    return {
        1: _("Play a higher card, or pass"),
        2: _("Play a higher pair, or pass"),
        3: _("Play a higher triple, or pass"),
        5: _("Play five better cards, or pass"),
    }[len(view.to_beat)]


def play_label(selection: tuple[Card, ...], view: View) -> str:
    try:
        named = play_name(Play(selection, view.rules))
    except Refusal:
        named = card_count(len(selection))
    return _("Play {selection}").format(selection=named) if selection else _("Play")


def _opponent_line(view: View, seat: int, name: str) -> str:
    parts = [name, cards_left(view.counts[seat])]
    if seat in view.passed:
        parts.append(_("passed"))
    elif seat == view.played_by:
        parts.append(_("played last"))
    return "-# " + " · ".join(parts)


def tracker(view: View) -> list[str]:
    """The cards that are neither in this hand nor played, a line a suit."""
    unseen = view.unseen
    lines = ["-# **" + _("Not seen yet") + "**"]
    for suit in reversed(view.rules.suit_order):
        ranks = "\u2002".join(str(card.rank) for card in unseen if card.suit is suit)
        lines.append(f"-# {suit}{AS_TEXT} {ranks or '–'}")
    return lines
