"""The names of the presets, of the switches, and of each switch's positions."""

from typing import NamedTuple

from bot.locales import _
from bot.render.words import AS_TEXT
from engine import Rules
from engine.bigtwo.rules import CLASSIC, SWITCHES


class SwitchWords(NamedTuple):
    title: str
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
            _("Suits, low to high"), {order: suits_text(str(order)) for order in SWITCHES["suits"]}
        ),
        "straights": SwitchWords(
            _("Straights"),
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
            {"suit-first": _("Suit first"), "rank-first": _("Rank first"), "none": _("Not allowed")},
        ),
        "triples": SwitchWords(_("Triples alone"), yes_or_no),
        "bombs": SwitchWords(_("Bombs"), yes_or_no),
        "match_kind": SwitchWords(_("Five cards must match the kind"), yes_or_no),
        "lock_out": SwitchWords(_("A pass locks you out"), yes_or_no),
        "open_with_lowest": SwitchWords(_("Open with the lowest card"), yes_or_no),
        "last_card_guard": SwitchWords(_("Last-card guard"), yes_or_no),
        "next_opener": SwitchWords(
            _("Who opens the next deal"),
            {"lowest-card": _("The lowest card"), "last-winner": _("The last winner")},
        ),
        "scoring": SwitchWords(
            _("Scoring"),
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
