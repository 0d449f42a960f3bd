"""`/bigtwo-admin season`."""

from bot.features.standings import board_store
from bot.features.standings.board_store import DEALS_TO_QUALIFY, BoardPage, Order, Ranking, Scope, Standing
from bot.features.standings.leaderboard import first_ranking, row_texts
from bot.features.standings.words import deals_name, order_name
from bot.locales import _, speaking
from bot.tables.games import MAIN_GAME
from bot.ui.context import Context
from bot.ui.handlers import Button, command
from bot.ui.pages.confirming import confirmation
from bot.ui.screens.parts import GOLD, Screen, box, screen
from bot.ui.transport.faults import CallFailed

_WINNERS = 3


@command("season", _("End the season, and announce its winners"), for_admins=True)
async def ask_to_end(context: Context) -> None:
    database = context.database
    season = await board_store.present_season(database, context.guild_id)
    if await board_store.has_deals(database, context.guild_id, MAIN_GAME.name, season):
        await context.reply.private(end_season_question(season))
    else:
        await context.tell(_("Season {number} has no deals yet, so it goes on.").format(number=season))


class EndSeason(Button):
    for_admins = True
    season: int

    async def tapped(self, context: Context) -> None:
        ended_now = await board_store.end_season(
            context.database, context.guild_id, self.season, context.now()
        )
        try:
            await context.reply.update(screen(_("Season {number} has ended.").format(number=self.season)))
        finally:
            if ended_now:
                await _announce_winners(context, self.season)


async def _announce_winners(context: Context, season: int) -> None:
    """By the server's first view; or, if that has no winner, without ratings, and competitive or not."""
    first = first_ranking(context.settings, context.guild_id, season)._replace(season=season)
    order = Order.AVERAGE if first.order is Order.RATING else first.order
    scope = Scope.TOGETHER if first.scope is Scope.COMPETITIVE else first.scope
    for ranking in (first, first._replace(order=order, scope=scope)):
        page = await board_store.read_page(context.database, context.guild_id, ranking, 0, 0)
        if winners_of(ranking, page):
            break
    with speaking(context.server_language):
        winners = winners_screen(ranking, page)
    try:
        await context.reply.follow_in_public(winners)
    except CallFailed:
        await context.post(winners)


def end_season_question(season: int) -> Screen:
    text = _(
        "## End season {number}?\n"
        "Its winners are announced in this channel, and everyone's penalties start from zero. "
        "Ratings carry on. Nothing is deleted, but a season can't be reopened."
    )
    return confirmation(text.format(number=season), _("End the season"), EndSeason(season))


def winners_of(ranking: Ranking, page: BoardPage) -> list[Standing]:
    """The top of the first page. It takes a place to win, and a win if wins are what count."""
    placed = [standing for standing in page.rows[:_WINNERS] if not standing.provisional]
    return [standing for standing in placed if standing.wins or ranking.order is not Order.WINS]


def winners_screen(ranking: Ranking, page: BoardPage) -> Screen:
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
        if together:
            return _("Nobody won a deal with other people.")
        return _("Nobody on its leaderboard won a deal.")
    if ranking.order is Order.NET:
        return _("Nobody on its leaderboard played a deal that counts.")
    if together:
        return _("Nobody played {deals} deals with other people.")
    return _("Nobody on its leaderboard played {deals} deals.")
