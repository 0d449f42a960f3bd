"""The screens that need no table: the leaderboard, statistics and history."""

from functools import partial

import discord

from bot.locales import _, speaking
from bot.render.pictures.chart import form_chart
from bot.storage.archive import FinishedDeal, finished_deal, recent_deals
from bot.storage.careers import read_career
from bot.storage.seasons import present_season
from bot.storage.standings import read_page
from bot.tables.games import MAIN_GAME, ranked_games
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.actions.slow_answers import answer_then_improve
from bot.ui.controls import Action
from bot.ui.screens.career import CHART_FILE, career_screen
from bot.ui.screens.history import DEALS_A_PAGE, MINE, history_screen, replay_screen
from bot.ui.screens.leaderboard import leaderboard_screen, read_ranking
from bot.ui.screens.parts import Screen, screen
from bot.ui.transport.calls import Content


async def cancel(context: ActionContext) -> None:
    await context.reply.update(screen(_("Nothing was changed.")))


async def show_leaderboard(context: ActionContext) -> None:
    await context.announce(await _leaderboard(context))


async def turn_page(context: ActionContext) -> None:
    await context.reply.update(await _leaderboard(context))


async def show_stats(context: ActionContext, *, member: discord.User | None) -> None:
    who = member or context.interaction.user
    career = await read_career(context.services.database, context.guild_id, who.id, ranked_games())
    in_words = career_screen(who.display_name, career, charted=False)
    if career.all_time is None:
        await context.reply.private(in_words)
        return
    charted = career_screen(who.display_name, career, charted=True)
    await answer_then_improve(
        context,
        in_words,
        partial(form_chart, career.form, career.all_time.deals),
        lambda chart: Content(charted, {CHART_FILE: chart}),
    )


async def show_history(context: ActionContext) -> None:
    await context.reply.private(await _history(context))


async def turn_history(context: ActionContext) -> None:
    await context.reply.update(await _history(context))


async def replay(context: ActionContext) -> None:
    await context.reply.update(
        replay_screen(await deal_asked_for(context), context.control.step, context.person.id)
    )


async def deal_asked_for(context: ActionContext) -> FinishedDeal:
    table_id = int(context.choice) if context.choice.isdecimal() else context.control.table_id
    if finished := await finished_deal(context.services.database, context.guild_id, table_id):
        return finished
    raise TableRefusal(TableReason.NO_SUCH_DEAL)


async def _leaderboard(context: ActionContext) -> Screen:
    database, guild_id = context.services.database, context.guild_id
    season = await present_season(database, guild_id)
    ranking = read_ranking(context.choice or context.control.text)
    if ranking is None or not 0 <= ranking.season <= season:
        ranking = context.services.settings.first_ranking(guild_id, MAIN_GAME.name, season)
    page = await read_page(database, guild_id, ranking, context.control.page, context.person.id)
    with speaking(context.server_language):
        return leaderboard_screen(ranking, page, season)


async def _history(context: ActionContext) -> Screen:
    mine, page = context.control.text == MINE, max(0, context.control.page)
    user_id = context.person.id if mine else None
    deals = await recent_deals(
        context.services.database, context.guild_id, user_id, page * DEALS_A_PAGE, DEALS_A_PAGE + 1
    )
    return history_screen(deals, page, mine=mine)


BUTTONS: dict[Action, Handler] = {
    Action.PAGE: turn_page,
    Action.HISTORY: turn_history,
    Action.REPLAY: replay,
    Action.CANCEL: cancel,
}
