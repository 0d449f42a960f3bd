"""Ending a season."""

from bot.locales import _
from bot.storage.standings import Page, Ranking
from bot.ui.controls import Action, Control
from bot.ui.screens.leaderboard import deals_name, order_name, row_text
from bot.ui.screens.parts import GOLD, Screen, box, confirmation, screen

_WINNERS = 3


def end_season_question(season: int) -> Screen:
    text = _(
        "## End season {number}?\n"
        "Its winners are announced in this channel, and everyone's penalties start from zero. "
        "Ratings carry on. Nothing is deleted, but a season can't be reopened."
    )
    confirm = Control(Action.END_SEASON, season=season)
    return confirmation(text.format(number=season), _("End the season"), confirm)


def winners_screen(ranking: Ranking, page: Page) -> Screen:
    """If nobody has played enough to qualify, the best of the provisional win."""
    placed = [standing for standing in page.rows if not standing.provisional] or page.rows
    rows = [row_text(ranking, standing._replace(provisional=False)) for standing in placed[:_WINNERS]]
    heading = "## 🏅 " + _("Winners of season {number}").format(number=ranking.season)
    next_season = _("Season {number} begins now. `/bigtwo leaderboard` keeps the past ones.")
    return screen(
        box(
            f"{heading}\n-# {order_name(ranking.order)} · {deals_name(ranking.competitive)}",
            "\n".join(rows),
            next_season.format(number=ranking.season + 1),
            colour=GOLD,
        )
    )
