"""Players who have gone out, in a deal that is played for places."""

from bot.locales import _
from engine import View

_MEDALS = "🥇🥈🥉"


def out_text(view: View, seat: int) -> str:
    """In place of a count of cards."""
    return f"{_MEDALS[view.out.index(seat)]} " + _("out")


def own_place_text(view: View, seat: int) -> str:
    place = view.out.index(seat)
    words = (_("**You went out first**"), _("**You went out second**"), _("**You went out third**"))
    return f"{_MEDALS[place]} {words[place]}"
