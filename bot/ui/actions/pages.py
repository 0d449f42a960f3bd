"""The screens that need no table: help and the leaderboard."""

from bot.locales import speaking
from bot.render.guide import help_text
from bot.storage.records import GameName
from bot.storage.scores import count_standings, duel_standings, standings
from bot.ui.screens.leaderboard import ROWS_A_PAGE, duel_leaderboard_screen, leaderboard_screen
from bot.ui.screens.parts import Screen, box, screen
from bot.ui.visit import Visit


async def show_help(visit: Visit) -> None:
    await visit.reply.private(screen(box(help_text())))


async def show_leaderboard(visit: Visit) -> None:
    await visit.announce(await _leaderboard(visit))


async def turn_page(visit: Visit) -> None:
    await visit.reply.update(await _leaderboard(visit))


async def _leaderboard(visit: Visit) -> Screen:
    database, guild_id = visit.services.database, visit.guild_id
    game = GameName.DUEL if visit.control.text == GameName.DUEL else GameName.BIG_TWO
    pages = -(-await count_standings(database, guild_id, game) // ROWS_A_PAGE)
    page = max(0, min(visit.control.number, pages - 1))
    with speaking(visit.server_language):
        if game is GameName.DUEL:
            duels = await duel_standings(database, guild_id, page * ROWS_A_PAGE, ROWS_A_PAGE)
            return duel_leaderboard_screen(duels, page, pages)
        return leaderboard_screen(
            await standings(database, guild_id, page * ROWS_A_PAGE, ROWS_A_PAGE), page, pages
        )
