"""The names of the presets, of the switches and of their positions, and what each switch does."""

from typing import NamedTuple

from bot.locales import _
from bot.render.words import AS_TEXT
from engine import Rules
from engine.bigtwo.rules import CLASSIC, SWITCHES


class SwitchWords(NamedTuple):
    title: str
    meaning: str
    positions: dict[str | bool, str]


def preset_name(name: str) -> str:
    return {
        "classic": _("Classic"),
        "hong-kong": _("Hong Kong"),
        "taiwan": _("Taiwan"),
        "pusoy-dos": _("Pusoy Dos"),
    }[name]


def suits_text(suits: str) -> str:
    return " ".join(suit + AS_TEXT for suit in suits)


def switch_words() -> dict[str, SwitchWords]:
    yes_or_no: dict[str | bool, str] = {True: _("Yes"), False: _("No")}
    return {
        "suits": SwitchWords(
            _("Suits, low to high"),
            _("Which suit wins between cards of the same rank."),
            {order: suits_text(str(order)) for order in SWITCHES["suits"]},
        ),
        "straights": SwitchWords(
            _("Straights"),
            _("Which straights may hold a 2, and how high they are. A2345 means ace, 2, 3, 4 and 5."),
            {
                "high-card": _("A2345 and 23456 highest"),
                "hong-kong": _("A2345 highest, then 23456"),
                "taiwan": _("23456 highest, A2345 lowest"),
                "natural": _("A2345 lowest, then 23456"),
                "two-high": _("JQKA2 highest, no A2345 or 23456"),
            },
        ),
        "flushes": SwitchWords(
            _("Flushes"),
            _(
                "Whether five cards of one suit are compared by their suit or their highest card, "
                "or can't be played."
            ),
            {"suit-first": _("Suit first"), "rank-first": _("Rank first"), "none": _("Not allowed")},
        ),
        "triples": SwitchWords(
            _("Triples alone"), _("Whether three cards of one rank can be played without a pair."), yes_or_no
        ),
        "bombs": SwitchWords(
            _("Bombs"),
            _("Whether four of a kind and straight flushes beat any other play, even a single or a pair."),
            yes_or_no,
        ),
        "match_kind": SwitchWords(
            _("Five cards must match the kind"),
            _(
                "Whether five cards must be answered with the same kind, "
                "so that a full house can't beat a straight."
            ),
            yes_or_no,
        ),
        "lock_out": SwitchWords(
            _("A pass locks you out"),
            _("Whether a player who passes is out until the next round."),
            yes_or_no,
        ),
        "open_with_lowest": SwitchWords(
            _("Start with the lowest card"),
            _("Whether the first play of a deal must include the lowest card that was dealt."),
            yes_or_no,
        ),
        "last_card_guard": SwitchWords(
            _("Last-card guard"),
            _("Whether you must use your highest card as a single when the next player has only one card."),
            yes_or_no,
        ),
        "next_opener": SwitchWords(
            _("Who starts the next deal"),
            _("Who plays first when the same players go on to another deal."),
            {"lowest-card": _("The lowest card"), "last-winner": _("The last winner")},
        ),
        "scoring": SwitchWords(
            _("Scoring"),
            _(
                "The penalty for each card left. Classic: 2 from 10 cards, 3 for all 13. "
                "Hong Kong: 2 from 8 cards, 3 from 10, 4 for all 13. "
                "Taiwan: 2 from 10 cards, and doubled for each 2 left. Otherwise 1."
            ),
            {
                **{name: preset_name(name) for name in ("classic", "hong-kong", "taiwan")},
                "flat": _("1 a card"),
            },
        ),
    }


def differences_text(rules: Rules) -> list[str]:
    """The preset's name, and then a line for each way in which the rules aren't classic."""
    words = switch_words()
    lines = [
        f"{words[name].title}: {words[name].positions[value]}"
        for name, value in rules.differences(CLASSIC).items()
    ]
    return [_("Rules: {preset}").format(preset=preset_name(rules.name)), *lines]
