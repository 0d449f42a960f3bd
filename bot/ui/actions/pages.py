"""The screens that need no table: help and the leaderboard."""

from bot.locales import speaking
from bot.render.guide import help_text
from bot.storage.scores import count_standings, standings
from bot.ui.screens.leaderboard import ROWS_A_PAGE, leaderboard_screen
from bot.ui.screens.parts import Screen, box, screen
from bot.ui.visit import Visit


async def show_help(visit: Visit) -> None:
    await visit.reply.private(screen(box(help_text())))


async def show_leaderboard(visit: Visit) -> None:
    await visit.announce(await _leaderboard(visit))


async def turn_page(visit: Visit) -> None:
    await visit.reply.update(await _leaderboard(visit))


async def _leaderboard(visit: Visit) -> Screen:
    database = visit.services.database
    pages = -(-await count_standings(database, visit.guild_id) // ROWS_A_PAGE)
    page = max(0, min(visit.control.number, pages - 1))
    rows = await standings(database, visit.guild_id, page * ROWS_A_PAGE, ROWS_A_PAGE)
    with speaking(visit.server_language):
        return leaderboard_screen(rows, page, pages)
