"""`/bigtwo daily`, and its buttons."""

from dataclasses import replace
from datetime import date
from functools import partial

from bot.locales import _, speaking
from bot.storage.daily_boards import Period, read_board
from bot.storage.daily_deals import Daily, daily_of, recent_days
from bot.storage.daily_tries import set_shared, try_of
from bot.tables.daily.progress import Progress, progress_of
from bot.tables.games import GAMES
from bot.tables.kinds.daily import DAILY
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps.alone import dealt_alone
from bot.tables.table import Table
from bot.ui.actions import opening
from bot.ui.actions.alone import open_alone
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.actions.slow_answers import deliver_illustrated, illustrate
from bot.ui.controls import Action
from bot.ui.screens import daily_boards
from bot.ui.screens.daily import daily_screen, share_text
from bot.ui.screens.parts import Screen, screen
from bot.ui.transport.faults import CallFailed


async def show_daily(context: ActionContext) -> None:
    await _go_on(context, begin=False)


async def _play(context: ActionContext) -> None:
    await _go_on(context, begin=True)


async def _go_on(context: ActionContext, *, begin: bool) -> None:
    """To their hand if they are in the middle of their try, or are to begin it. Or else to the first page."""
    services, user_id = context.services, context.person.id
    daily = await services.dailies.today(context.guild_id)
    await services.idle.take_up(user_id)
    for table in services.tables:
        theirs = table.kind is DAILY and (table.guild_id, table.host_id) == (context.guild_id, user_id)
        if theirs and DAILY.day_of(table) != daily.day:
            await services.dailies.play_out(user_id, table.id)
    own = await try_of(services.database, context.guild_id, daily.day, user_id)
    under_way = own and own.net is None and services.tables.get(own.table_id or 0)
    if under_way or (begin and own is None):
        context.on_panel = _is_on_a_page(context)  # Which becomes the hand, unless that is refused.
        try:
            await open_alone(context, DAILY, partial(_try_at, context, daily, may_begin=own is None))
        finally:
            context.on_panel = False
    else:
        today = await progress_of(services.database, daily, user_id)
        await _answer(context, daily_screen(today, await _day_before(context)))


def _try_at(context: ActionContext, daily: Daily, current: Table | None, *, may_begin: bool) -> Table:
    if current and DAILY.day_of(current) >= daily.day:
        return current
    if not (may_begin and daily.is_running(context.services.clock.now())):
        raise TableRefusal(TableReason.DAILY_OVER)
    lobby = replace(opening.new_lobby(context, GAMES[daily.line.game]), options=DAILY.options_for(daily))
    return dealt_alone(lobby, DAILY, daily.line.until(0))


async def _day_before(context: ActionContext) -> Progress | None:
    database = context.services.database
    for day in (await recent_days(database, context.guild_id, 2))[1:]:
        if daily := await daily_of(database, context.guild_id, day):
            return await progress_of(database, daily, context.person.id)
    return None


async def _show_board(context: ActionContext) -> None:
    services, guild_id = context.services, context.guild_id
    today = (await services.dailies.today(guild_id)).day
    period = daily_boards.read_period(context.choice or context.control.text) or Period(today, today)
    over = await services.dailies.when_over(guild_id, period.first) if period.is_one_day else None
    board = await read_board(services.database, guild_id, period, context.control.page, context.person.id)
    days = await recent_days(services.database, guild_id, daily_boards.DAYS_OFFERED)
    await _answer(context, daily_boards.board_screen(period, board, days, over))


async def _show_line(context: ActionContext) -> None:
    daily = await context.services.dailies.when_over(context.guild_id, _day_named(context))
    if daily is None:
        return await context.tell(_("The expert's line is shown once the day is over."))
    page = daily_boards.line_screen(daily, context.control.step)
    if _is_on_a_page(context):
        return await illustrate(context, page)
    return await deliver_illustrated(context, await context.reply.private(page.in_words()), page)


async def _share(context: ActionContext) -> None:
    database, day = context.services.database, _day_named(context)
    whose = (database, context.guild_id, day, context.person.id)
    daily = await daily_of(database, context.guild_id, day)
    progress = await progress_of(database, daily, context.person.id) if daily else None
    if progress is None or progress.net is None:
        return await context.tell(_("You have no result to share for that day."))
    if not await set_shared(*whose, shared=True):
        return await context.tell(_("You have already shared this result."))
    with speaking(context.server_language):
        line = screen(share_text(context.person.name, progress.net, progress))
    try:
        await context.announce(line)
    except CallFailed:
        await set_shared(*whose, shared=False)
        raise
    return None


def _day_named(context: ActionContext) -> date:
    if day := daily_boards.read_day(context.control.text.partition(".")[0]):
        return day
    raise TableRefusal(TableReason.NO_SUCH_DEAL)


def _is_on_a_page(context: ActionContext) -> bool:
    """As against a command, a public message or a panel, which get an answer of their own."""
    tapped = context.interaction.message
    return tapped is not None and tapped.flags.ephemeral and not context.control.table_id


async def _answer(context: ActionContext, page: Screen) -> None:
    await (context.reply.update(page) if _is_on_a_page(context) else context.reply.private(page))


BUTTONS: dict[Action, Handler] = {
    Action.DAILY: show_daily,
    Action.DAILY_PLAY: _play,
    Action.DAILY_BOARD: _show_board,
    Action.DAILY_LINE: _show_line,
    Action.DAILY_SHARE: _share,
}
