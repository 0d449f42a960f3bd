"""The expert's hints and reviews, in words."""

from collections.abc import Sequence

from bot.locales import _, ngettext
from bot.render.words import cards_text
from engine import Play


def suggestion_text(move: Play | None) -> str:
    if move is None:
        return "💡 " + _("The expert would **pass**")
    return "💡 " + _("The expert would play **{cards}**").format(cards=cards_text(move.cards))


def split_text(plays: Sequence[Play]) -> str:
    heading = ngettext("Your hand in {count} play:", "Your hand in {count} plays:", len(plays))
    return f"-# {heading} " + " · ".join(cards_text(play.cards) for play in plays)
