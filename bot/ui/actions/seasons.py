"""`/bigtwo-admin season`."""

from bot.locales import _, speaking
from bot.storage.seasons import end_season, present_season
from bot.storage.standings import Board, read_page
from bot.ui.faults import DISCORD_FAILURES
from bot.ui.screens.parts import screen
from bot.ui.screens.seasons import end_season_question, winners_screen
from bot.ui.visit import Visit


async def ask_to_end(visit: Visit) -> None:
    visit.require_admin()
    database = visit.services.database
    season = await present_season(database, visit.guild_id)
    if (await read_page(database, visit.guild_id, Board(season=season), 0, 0)).rows:
        await visit.reply.private(end_season_question(season))
    else:
        await visit.tell(_("Season {number} has no deals yet, so it goes on.").format(number=season))


async def end(visit: Visit) -> None:
    visit.require_admin()
    database, guild_id, season = visit.services.database, visit.guild_id, visit.control.number
    ended_now = await end_season(database, guild_id, season, visit.services.clock.now())
    try:
        await visit.reply.update(screen(_("Season {number} has ended.").format(number=season)))
    finally:
        if ended_now:
            await _announce_winners(visit, season)


async def _announce_winners(visit: Visit, season: int) -> None:
    """By the server's first view; or, if nobody qualified there, by penalty per deal over all deals."""
    first = visit.services.settings.first_board(visit.guild_id, season)._replace(season=season)
    for board in (first, Board(season=season)):
        page = await read_page(visit.services.database, visit.guild_id, board, 0, 0)
        if not all(standing.provisional for standing in page.rows):
            break
    with speaking(visit.server_language):
        winners = winners_screen(board, page)
    try:
        await visit.reply.follow_in_public(winners)
    except DISCORD_FAILURES:
        await visit.post(winners)
