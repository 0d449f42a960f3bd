"""The screens that need no table: the leaderboard, statistics and history."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.locales import _, speaking
from bot.render.pictures.chart import form_chart
from bot.runtime.clock import MINUTE
from bot.runtime.cooldown import Cooldown
from bot.storage.archive import FinishedDeal, finished_deal, recent_deals
from bot.storage.careers import Career, read_career
from bot.storage.rulings import recent_rulings
from bot.storage.seasons import present_season
from bot.storage.standings import Ranking, read_page
from bot.tables.games import MAIN_GAME, ranked_games
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.actions.slow_answers import illustrate, improve_later, may_send_pictures
from bot.ui.controls import Action
from bot.ui.screens.career import CAREER_OF, CHART_FILE, career_screen, more_career_screen
from bot.ui.screens.history import DEALS_A_PAGE, MINE, RULINGS, Place, history_screen, replay_screen
from bot.ui.screens.leaderboard import (
    OPTIONS_OF,
    leaderboard_options_screen,
    leaderboard_screen,
    read_ranking,
)
from bot.ui.screens.parts import Screen, screen
from bot.ui.screens.rulings import RULINGS_A_PAGE, rulings_screen
from bot.ui.transport.calls import Content
from bot.ui.transport.reply import PrivateMessage

_SECONDS_BETWEEN_PUBLIC_BOARDS = 10 * MINUTE

Answer = Callable[[Screen], Awaitable[PrivateMessage]]


async def cancel(context: ActionContext) -> None:
    await context.reply.update(screen(_("Nothing was changed.")))


async def show_leaderboard(context: ActionContext) -> None:
    """In public, unless the channel has just had one."""
    assert context.interaction.command
    kept = context.interaction.command.extras  # It lasts as long as the bot.
    cooldown = kept.setdefault(Cooldown, Cooldown(_SECONDS_BETWEEN_PUBLIC_BOARDS))
    if cooldown.start(context.channel_id, context.services.clock.now()):
        with speaking(context.server_language):
            board = await _leaderboard(context)
        await context.announce(board)
    else:
        await context.reply.private(await _leaderboard(context))


async def turn_page(context: ActionContext) -> None:
    """A tap on a public message leaves it as it is for everyone else."""
    tapped, text = context.interaction.message, context.control.text
    answer = context.reply.update if tapped and tapped.flags.ephemeral else context.reply.private
    if text.startswith(CAREER_OF) and (whose := text.removeprefix(CAREER_OF)).isdecimal():
        career = await _career(context, int(whose))
        if context.control.page:
            await answer(more_career_screen(int(whose), career))
        else:
            await _show_career(context, int(whose), career, answer)
    elif text.startswith(OPTIONS_OF):
        ranking, season = await _ranking(context, text.removeprefix(OPTIONS_OF))
        await answer(leaderboard_options_screen(ranking, context.control.page, season))
    else:
        await answer(await _leaderboard(context))


async def show_stats(context: ActionContext, *, member: discord.User | None) -> None:
    who = member or context.interaction.user
    career = (await _career(context, who.id))._replace(name=who.display_name)
    await _show_career(context, who.id, career, context.reply.private)


async def show_history(context: ActionContext) -> None:
    await context.reply.private(await _history(context))


async def turn_history(context: ActionContext) -> None:
    await context.reply.update(await _history(context))


async def replay(context: ActionContext) -> None:
    finished, came_from = await deal_asked_for(context), Place.read(context.control.text)
    await illustrate(context, replay_screen(finished, context.control.step, context.person.id, came_from))


async def deal_asked_for(context: ActionContext) -> FinishedDeal:
    table_id = int(context.choice) if context.choice.isdecimal() else context.control.table_id
    if finished := await finished_deal(context.services.database, context.guild_id, table_id):
        return finished
    raise TableRefusal(TableReason.NO_SUCH_DEAL)


async def _ranking(context: ActionContext, code: str) -> tuple[Ranking, int]:
    """The one with that code, or else the server's first; and the present season."""
    season = await present_season(context.services.database, context.guild_id)
    ranking = read_ranking(code)
    if ranking is None or not 0 <= ranking.season <= season:
        ranking = context.services.settings.first_ranking(context.guild_id, MAIN_GAME.name, season)
    return ranking, season


async def _leaderboard(context: ActionContext) -> Screen:
    ranking, _season = await _ranking(context, context.choice or context.control.text)
    database, number = context.services.database, context.control.page
    page = await read_page(database, context.guild_id, ranking, number, context.person.id)
    return leaderboard_screen(ranking, page)


async def _career(context: ActionContext, user_id: int) -> Career:
    career = await read_career(context.services.database, context.guild_id, user_id, ranked_games())
    return career._replace(name=context.person.name) if user_id == context.person.id else career


async def _show_career(context: ActionContext, user_id: int, career: Career, answer: Answer) -> None:
    page = partial(career_screen, user_id, career)
    if career.all_time and may_send_pictures(context):
        improve_later(
            context,
            await answer(page(waiting=True)),
            partial(form_chart, career.form, career.all_time.deals),
            lambda chart: Content(page(charted=True), {CHART_FILE: chart}),
            otherwise=page(),
        )
    else:
        await answer(page())


async def _history(context: ActionContext) -> Screen:
    place = Place(context.control.text == MINE, max(0, context.control.page))
    database, guild_id = context.services.database, context.guild_id
    if context.control.text == RULINGS:
        rulings = await recent_rulings(database, guild_id, place.page * RULINGS_A_PAGE, RULINGS_A_PAGE + 1)
        return rulings_screen(rulings, place.page)
    user_id = context.person.id if place.mine else None
    deals = await recent_deals(database, guild_id, user_id, place.page * DEALS_A_PAGE, DEALS_A_PAGE + 1)
    return history_screen(deals, place, has_rulings=bool(await recent_rulings(database, guild_id, 0, 1)))


BUTTONS: dict[Action, Handler] = {
    Action.PAGE: turn_page,
    Action.HISTORY: turn_history,
    Action.REPLAY: replay,
    Action.CANCEL: cancel,
}
