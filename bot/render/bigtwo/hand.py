"""What a player is told above their cards."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, combinations, pairwise

from bot.locales import _
from bot.render.bigtwo.places import out_text
from bot.render.names import SEAT_MARKS
from bot.render.words import AS_TEXT, card_count, card_text, cards_text, play_name
from engine import Card, Kind, Play, Rank, Rules, View
from engine.bigtwo.view import must_guard

_CARDS_A_ROW = 4  # Five wrap badly on a phone.
_CARDS_BESIDE_A_WORD, _CARDS_ON_A_LINE = 3, 5

# In pixels at a phone's width, each with its gap.
_BUTTON_WIDTHS = {Rank.TEN: 76, Rank.JACK: 63, Rank.QUEEN: 71, Rank.KING: 69, Rank.ACE: 69}
_ROW_WIDTH = 279


@lru_cache(maxsize=4096)
def in_rows(cards: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    """As few rows as fit a phone without wrapping, as even as they can be, longest first: 4-3-3-3 for 13."""
    for count in range(-(-len(cards) // _CARDS_A_ROW), len(cards) + 1):
        shortest, longer = divmod(len(cards), max(count, 1))
        for long_rows in combinations(range(count), longer):
            ends = [0, *accumulate(shortest + (row in long_rows) for row in range(count))]
            rows = [cards[start:end] for start, end in pairwise(ends)]
            if all(sum(_BUTTON_WIDTHS.get(card.rank, 67) for card in row) <= _ROW_WIDTH for row in rows):
                return rows
    raise AssertionError("a single card always fits")


def _opponents(view: View) -> list[int]:
    """In the order in which they play."""
    assert view.seat is not None
    return [(view.seat + step) % len(view.counts) for step in range(1, len(view.counts))]


def counts_line(view: View) -> str:
    """The opponents in one line, for while a hint needs the room."""
    return "-# " + " · ".join(f"{SEAT_MARKS[seat]} {view.counts[seat]}" for seat in _opponents(view))


def table_summary(view: View, names: Sequence[str]) -> list[str]:
    """Always the same number of lines, so that the cards below stay where they are."""
    lines = [_opponent_line(view, seat, names[seat]) for seat in _opponents(view)]
    if view.to_beat is None:
        return [*lines, "## " + (_("New round") if view.history else _("New deal"))]
    cards = cards_text(view.to_beat.cards)
    labelled = _("To beat: {play}").format(play=cards)
    return [*lines, f"## {labelled if len(view.to_beat) <= _CARDS_BESIDE_A_WORD else cards}"]


def waiting_text(view: View) -> str:
    """The play to beat by name; or, where that says nothing new, how the cards rank."""
    if view.to_beat and len(view.to_beat) > 1:
        return _("To beat: {play}").format(play=play_name(view.to_beat))
    return _("Low to high: 3…K A 2, and {suits}").format(suits=_suits_text(view.rules))


def _suits_text(rules: Rules) -> str:
    return "".join(suit + AS_TEXT for suit in rules.suits)


def instruction(view: View) -> str:
    """For the seat to move. Each fits one line of a phone."""
    if view.must_include:
        return _("You start: include {card}").format(card=card_text(view.must_include))
    if must_guard(view.rules, view.turn, view.counts):
        if view.to_beat is None:
            return _("Play your top card, or a set")
        if not view.may_pass:
            return _("Block with {card}").format(card=card_text(view.hand[-1]))
    if view.to_beat is None:
        return _("Play anything you like")
    if not view.legal_plays:
        if len(view.to_beat) == 1:
            return _("You can't beat it, so pass")
        return _("You can't beat this {play}").format(play=play_name(view.to_beat))
    if all(play.is_bomb for play in view.legal_plays):
        return _("Play a bomb, or pass")
    if len(view.to_beat) == 1:
        return _("Go higher, or pass. Suits rise {suits}").format(suits=_suits_text(view.rules))
    return _("Beat this {play}, or pass").format(play=play_name(view.to_beat))


def play_label(selection: tuple[Card, ...]) -> str:
    """Short enough for Pass to stay beside it."""
    return _("Play {selection}").format(selection=_briefly(selection)) if selection else _("Play")


def queue_label(selection: tuple[Card, ...]) -> str:
    return _("Queue {selection}").format(selection=_briefly(selection))


def _briefly(selection: tuple[Card, ...]) -> str:
    return cards_text(selection) if len(selection) <= _CARDS_BESIDE_A_WORD else card_count(len(selection))


def selection_text(selection: tuple[Card, ...]) -> str:
    named = cards_text(selection) if len(selection) <= _CARDS_ON_A_LINE else card_count(len(selection))
    return _("Selected: {cards}").format(cards=named)


def _opponent_line(view: View, seat: int, name: str) -> str:
    count = view.counts[seat]
    held = "⚠️ **" + card_count(1) + "**" if count == 1 else card_count(count)
    parts = [f"{SEAT_MARKS[seat]} {name}", held if count else out_text(view, seat)]
    latest = next((move for move in reversed(view.history) if move.seat == seat), None)
    if latest and (count or seat == view.played_by):
        parts.append(action_text(latest.play))
    return "-# " + " · ".join(parts)


def action_text(play: Play | None) -> str:
    if play is None:
        return _("passed")
    if len(play) <= 2:
        return cards_text(play.cards)
    return kind_name(play.kind)


def kind_name(kind: Kind) -> str:
    """Short, and for any but a single."""
    return {
        Kind.PAIR: _("pair"),
        Kind.TRIPLE: _("triple"),
        Kind.TWO_PAIR: _("two pair"),
        Kind.QUAD: _("quad"),
        Kind.STRAIGHT: _("straight"),
        Kind.FLUSH: _("flush"),
        Kind.FULL_HOUSE: _("full house"),
        Kind.FOUR_OF_A_KIND: _("four alike"),
        Kind.STRAIGHT_FLUSH: _("str. flush"),
    }[kind]


def tracker(view: View) -> list[str]:
    """The cards that are neither in this hand nor played, a line a suit."""
    unseen = view.unseen
    lines = ["-# **" + _("Not seen yet") + "**"]
    for suit in reversed(view.rules.suit_order):
        ranks = "\u2002".join(str(card.rank) for card in unseen if card.suit is suit)
        lines.append(f"-# {suit}{AS_TEXT} {ranks or '–'}")
    return lines
