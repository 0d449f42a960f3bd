"""The expert's hints and reviews, in words."""

from collections.abc import Sequence

from bot.locales import _, ngettext
from bot.render.bigtwo.hand import table_summary
from bot.render.words import cards_text, hand_text
from engine import Play, View


def suggestion_text(move: Play | None) -> str:
    if move is None:
        return "💡 " + _("The expert would **pass**")
    return "💡 " + _("The expert would play **{cards}**").format(cards=cards_text(move.cards))


def split_text(plays: Sequence[Play]) -> str:
    """Sets get a line each, and the singles share one."""
    sets = [cards_text(play.cards) for play in plays if len(play) > 1]
    singles = " · ".join(cards_text(play.cards) for play in plays if len(play) == 1)
    heading = ngettext("Your hand in {count} play:", "Your hand in {count} plays:", len(plays))
    return "\n".join([heading, *(f"-# {line}" for line in (*sets, singles) if line)])


def mistake_text(
    view: View, names: Sequence[str], played: Play | None, preferred: Play | None, points: float
) -> str:
    cost = ngettext("about {count} point", "about {count} points", round(points))
    yours = (
        _("You played **{cards}**").format(cards=cards_text(played.cards)) if played else _("You **passed**")
    )
    return "\n".join(
        [
            "### " + _("Move {number}").format(number=len(view.history) + 1) + f" · {cost}",
            *table_summary(view, names),
            hand_text(view.hand),
            yours,
            suggestion_text(preferred),
        ]
    )
