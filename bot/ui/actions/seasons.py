"""`/bigtwo-admin season`."""

from bot.locales import _, speaking
from bot.storage.seasons import end_season, present_season
from bot.storage.standings import Order, Scope, has_deals, read_page
from bot.tables.games import MAIN_GAME
from bot.ui.actions.context import ActionContext
from bot.ui.screens.parts import screen
from bot.ui.screens.seasons import end_season_question, winners_of, winners_screen
from bot.ui.transport.faults import CallFailed


async def ask_to_end(context: ActionContext) -> None:
    context.require_admin()
    database = context.services.database
    season = await present_season(database, context.guild_id)
    if await has_deals(database, context.guild_id, MAIN_GAME.name, season):
        await context.reply.private(end_season_question(season))
    else:
        await context.tell(_("Season {number} has no deals yet, so it goes on.").format(number=season))


async def end(context: ActionContext) -> None:
    context.require_admin()
    database, guild_id, season = context.services.database, context.guild_id, context.control.season
    ended_now = await end_season(database, guild_id, season, context.services.clock.now())
    try:
        await context.reply.update(screen(_("Season {number} has ended.").format(number=season)))
    finally:
        if ended_now:
            await _announce_winners(context, season)


async def _announce_winners(context: ActionContext, season: int) -> None:
    """By the server's first view; or, if that has no winner, without ratings, and competitive or not."""
    first = context.services.settings.first_ranking(context.guild_id, MAIN_GAME.name, season)._replace(
        season=season
    )
    order = Order.AVERAGE if first.order is Order.RATING else first.order
    scope = Scope.TOGETHER if first.scope is Scope.COMPETITIVE else first.scope
    for ranking in (first, first._replace(order=order, scope=scope)):
        page = await read_page(context.services.database, context.guild_id, ranking, 0, 0)
        if winners_of(ranking, page):
            break
    with speaking(context.server_language):
        winners = winners_screen(ranking, page)
    try:
        await context.reply.follow_in_public(winners)
    except CallFailed:
        await context.post(winners)
