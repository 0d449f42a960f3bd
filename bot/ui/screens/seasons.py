"""Ending a season."""

from bot.locales import _
from bot.storage.standings import DEALS_TO_QUALIFY, Order, Page, Ranking, Scope, Standing
from bot.ui.controls import Action, Control
from bot.ui.screens.leaderboard import deals_name, order_name, row_texts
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


def winners_of(ranking: Ranking, page: Page) -> list[Standing]:
    """The top of the first page. It takes a place to win, and a win if wins are what count."""
    placed = [standing for standing in page.rows[:_WINNERS] if not standing.provisional]
    return [standing for standing in placed if standing.wins or ranking.order is not Order.WINS]


def winners_screen(ranking: Ranking, page: Page) -> Screen:
    if winners := winners_of(ranking, page):
        heading = "## 🏅 " + _("Winners of season {number}").format(number=ranking.season)
        heading += f"\n-# {order_name(ranking.order)} · {deals_name(ranking.scope)}"
        rows = row_texts(ranking, page)
        body = "\n".join(rows[standing] for standing in winners)
    else:
        heading = "## " + _("Season {number} has no winner").format(number=ranking.season)
        body = _why_no_winner(ranking).format(deals=DEALS_TO_QUALIFY)
        if any(standing.other_scoring for standing in page.rows):
            body += "\n" + _("Deals under other scoring than the server's don't count.")
    next_season = _("Season {number} begins now. `/bigtwo leaderboard` keeps the past ones.")
    return screen(box(heading, body, next_season.format(number=ranking.season + 1), colour=GOLD))


def _why_no_winner(ranking: Ranking) -> str:
    together = ranking.scope is Scope.TOGETHER
    if ranking.order is Order.WINS:
        return (
            _("Nobody won a deal with other people.")
            if together
            else _("Nobody on its leaderboard won a deal.")
        )
    if ranking.order is Order.NET:
        return _("Nobody on its leaderboard played a deal that counts.")
    if together:
        return _("Nobody played {deals} deals with other people.")
    return _("Nobody on its leaderboard played {deals} deals.")
