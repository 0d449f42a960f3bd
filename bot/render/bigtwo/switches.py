"""The names of the presets, of the switches and of their positions, and what each switch does."""

from itertools import groupby
from typing import NamedTuple

from bot.locales import _
from bot.render.words import AS_TEXT
from engine import Rules
from engine.bigtwo.rules import CLASSIC, HAND_SIZE, SWITCHES
from engine.cards import ALL_CARDS


class SwitchWords(NamedTuple):
    title: str
    meaning: str  # It may have several lines.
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
                "no-twos": _("None with a 2"),
                "two-six": _("23456 highest, no A2345"),
            },
        ),
        "flushes": SwitchWords(
            _("Flushes"),
            _(
                "Whether five cards of one suit are compared by their suit, by their highest card, "
                "or as in poker, rank by rank from the top. Or they can't be played."
            ),
            {
                "suit-first": _("Suit first"),
                "rank-first": _("Rank first"),
                "none": _("Not allowed"),
                "poker": _("As in poker"),
            },
        ),
        "straight_flushes": SwitchWords(
            _("Straight flushes"),
            _("Whether the higher straight or the higher suit wins between two straight flushes."),
            {"card-first": _("Rank first"), "suit-first": _("Suit first")},
        ),
        "triples": SwitchWords(
            _("Triples alone"), _("Whether three cards of one rank can be played without a pair."), yes_or_no
        ),
        "four_cards": SwitchWords(
            _("Four-card plays"),
            _(
                "Whether you can play a quad, which is four of one rank with no fifth card, "
                "and also two pair, which any quad beats. They beat only four cards."
            ),
            {"none": _("Not allowed"), "quads": _("Quads"), "two-pair": _("Quads and two pair")},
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
        "scoring": _scoring_words(),
    }


def _scoring_words() -> SwitchWords:
    names: dict[str | bool, str] = {name: preset_name(name) for name in ("classic", "hong-kong", "taiwan")}
    names |= {"flat": _("1 a card"), "steep": _("Steep"), "places": _("For places")}
    lines = [_("The penalty, by the cards left of 13.")]
    for scoring, name in names.items():
        rules = Rules.preset("classic", scoring=scoring)
        rates = [f"{cards}\u00a0×{factor}" for cards, factor in penalty_rates(rules, HAND_SIZE).items()]
        if rules.for_places:
            rates = [_("play on, for 0, 1, 2 and 3 in the order of going out")]
        elif twos_double(rules):
            rates.append(_("doubled for each 2"))
        lines.append(f"**{name}** · {', '.join(rates)}")
    return SwitchWords(_("Scoring"), "\n".join(lines), names)


def penalty_rates(rules: Rules, dealt: int) -> dict[str, int]:
    """The points a card, by a range of cards left, such as "10–12"."""
    rates = {}
    counts = range(1, dealt + 1)
    for factor, group in groupby(counts, key=lambda left: rules.penalty_factor(ALL_CARDS[:left], dealt)):
        fewest, *more = group
        rates[f"{fewest}–{more[-1]}" if more else str(fewest)] = factor
    return rates


def twos_double(rules: Rules) -> bool:
    return rules.penalty_factor(ALL_CARDS[-1:]) > rules.penalty_factor(ALL_CARDS[:1])


def differences_text(rules: Rules) -> list[str]:
    """The preset's name, and then a line for each way in which the rules aren't classic."""
    words, changed = switch_words(), rules.differences(CLASSIC)
    lines = [f"{words[name].title}: {words[name].positions[value]}" for name, value in changed.items()]
    return [_("Rules: {preset}").format(preset=preset_name(rules.name)), *lines]
