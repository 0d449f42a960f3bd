"""The screens that need no table: help, the leaderboard, statistics and history."""

from functools import partial

import discord

from bot.locales import _, speaking
from bot.render.guide import help_text
from bot.render.pictures.chart import form_chart
from bot.storage.archive import FinishedDeal, finished_deal, recent_deals
from bot.storage.careers import read_career
from bot.storage.seasons import present_season
from bot.storage.standings import read_page
from bot.tables.denial import Denied, Why
from bot.ui.actions.slow_answers import answer_then_improve
from bot.ui.screens.career import CHART_FILE, career_screen
from bot.ui.screens.history import DEALS_A_PAGE, MINE, history_screen, replay_screen
from bot.ui.screens.leaderboard import leaderboard_screen, read_board
from bot.ui.screens.parts import Screen, box, screen
from bot.ui.visit import Visit
from bot.ui.wire import Content


async def show_help(visit: Visit) -> None:
    await visit.reply.private(screen(box(help_text())))


async def cancel(visit: Visit) -> None:
    await visit.reply.update(screen(_("Nothing was changed.")))


async def show_leaderboard(visit: Visit) -> None:
    await visit.announce(await _leaderboard(visit))


async def turn_page(visit: Visit) -> None:
    await visit.reply.update(await _leaderboard(visit))


async def show_stats(visit: Visit, *, member: discord.User | None) -> None:
    who = member or visit.interaction.user
    career = await read_career(visit.services.database, visit.guild_id, who.id)
    in_words = career_screen(who.display_name, career, charted=False)
    if career.all_time is None:
        await visit.reply.private(in_words)
        return
    charted = career_screen(who.display_name, career, charted=True)
    await answer_then_improve(
        visit,
        in_words,
        partial(form_chart, career.form, career.all_time.deals),
        lambda chart: Content(charted, {CHART_FILE: chart}),
    )


async def show_history(visit: Visit) -> None:
    await visit.reply.private(await _history(visit))


async def turn_history(visit: Visit) -> None:
    await visit.reply.update(await _history(visit))


async def replay(visit: Visit) -> None:
    await visit.reply.update(
        replay_screen(await deal_asked_for(visit), visit.control.number, visit.person.id)
    )


async def deal_asked_for(visit: Visit) -> FinishedDeal:
    table_id = int(visit.choice) if visit.choice.isdecimal() else visit.control.table_id
    if finished := await finished_deal(visit.services.database, visit.guild_id, table_id):
        return finished
    raise Denied(Why.NO_SUCH_DEAL)


async def _leaderboard(visit: Visit) -> Screen:
    database, guild_id = visit.services.database, visit.guild_id
    season = await present_season(database, guild_id)
    board = read_board(visit.choice or visit.control.text)
    if board is None or not 0 <= board.season <= season:
        board = visit.services.settings.first_board(guild_id, season)
    page = await read_page(database, guild_id, board, visit.control.number, visit.person.id)
    with speaking(visit.server_language):
        return leaderboard_screen(board, page, season)


async def _history(visit: Visit) -> Screen:
    mine, page = visit.control.text == MINE, max(0, visit.control.number)
    user_id = visit.person.id if mine else None
    deals = await recent_deals(
        visit.services.database, visit.guild_id, user_id, page * DEALS_A_PAGE, DEALS_A_PAGE + 1
    )
    return history_screen(deals, page, mine=mine)
