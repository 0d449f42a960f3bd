"""`/bigtwo daily`, and its buttons."""

from datetime import date
from enum import Enum, auto
from functools import partial

from bot.features.daily.board_store import Placing, read_board, standing_of
from bot.features.daily.boards import DAYS_OFFERED, board_parts, line_screen
from bot.features.daily.days import Period
from bot.features.daily.deal_store import Daily, daily_of, recent_days
from bot.features.daily.mode import DAILY, day_of, new_try
from bot.features.daily.service import Dailies
from bot.features.daily.settings import PickDailyZone
from bot.features.daily.store import set_shared, try_of
from bot.features.daily.winners import month_winners_text, winners_text
from bot.features.daily.words import earlier_text, share_text, today_text
from bot.locales import _, speaking
from bot.tables.games import GAMES
from bot.tables.refusal import TableRefusal
from bot.tables.table import Table
from bot.ui.actions import opening
from bot.ui.actions.opening import open_personal
from bot.ui.actions.slow_answers import deliver_illustrated, illustrate
from bot.ui.actions.waiting_note import WaitingNote
from bot.ui.additions import deal_buttons
from bot.ui.context import Context
from bot.ui.handlers import Button, PanelButton, command
from bot.ui.screens.parts import Component, Part, Screen, button, row, screen
from bot.ui.transport.faults import CallFailed


class DailyReason(Enum):
    DAY_OVER = auto()


@command("daily", _("Play today's deal: the same cards for everyone here"))
async def show_daily(context: Context) -> None:
    await Today().tapped(context)


class Today(Button):
    """To their hand if they are in the middle of their try, or are to begin it. Or else to the first page."""

    begin: bool = False

    async def tapped(self, context: Context) -> None:
        core, dailies, user_id = context.core, context.service(Dailies), context.person.id
        daily = await _todays_deal(context)
        table = await core.tables.private_table(user_id, context.guild_id, DAILY)
        if table and day_of(table) != daily.day:
            await dailies.play_out(table.id)
        own = await try_of(core.database, context.guild_id, daily.day, user_id)
        under_way = own and own.net is None and await core.tables.find(own.table_id or 0)
        if under_way or (self.begin and own is None):
            await open_personal(context, DAILY, partial(_try_at, context, daily, may_begin=own is None))
        else:
            await context.show_page(await _first_page(context, daily))


class OpenBoards(PanelButton):
    """From a panel, which stays."""

    day: date

    async def tapped(self, context: Context) -> None:
        await context.reply.private(await ShowDailyBoard(self.day, self.day).screen(context))


class ShowDailyBoard(Button):
    every_tap_counts = True
    first: date
    last: date
    page: int = 0

    async def tapped(self, context: Context) -> None:
        await context.show_page(await self.screen(context))

    async def screen(self, context: Context) -> Screen:
        database, dailies, guild_id = context.database, context.service(Dailies), context.guild_id
        today = await _todays_deal(context)  # The menu starts from it.
        period = Period(self.first, self.last)
        over = await dailies.when_over(guild_id, period.first) if period.is_one_day else None
        board = await read_board(database, guild_id, period, self.page, context.person.id)
        days = await recent_days(database, guild_id, today.day, DAYS_OFFERED)
        parts = board_parts(period, board, days, over, lambda period, page: ShowDailyBoard(*period, page))
        return screen(*parts, row(*([line_button(over.day)] if over else []), button(_("Back"), Today())))


class ShowLine(Button):
    every_tap_counts = True
    day: date
    step: int = 0
    arrow: str = ""

    async def tapped(self, context: Context) -> None:
        daily = await context.service(Dailies).when_over(context.guild_id, self.day)
        if daily is None:
            return await context.tell(_("The expert's line is shown once the day is over."))
        back = button(_("Back"), ShowDailyBoard(self.day, self.day))
        page = line_screen(daily, self.step, partial(ShowLine, self.day), back)
        if context.on_private:
            return await illustrate(context, page)
        return await deliver_illustrated(context, await context.reply.private(page.in_words()), page)


class Share(Button):
    day: date

    async def tapped(self, context: Context) -> None:
        database, guild_id, person = context.database, context.guild_id, context.person
        context.core.bars.require_not_barred(guild_id, person.id)
        daily = await daily_of(database, guild_id, self.day)
        standing = await standing_of(database, daily, person.id) if daily else None
        if standing is None or standing.net is None:
            return await context.tell(_("You have no result to share for that day."))
        if not await set_shared(database, guild_id, self.day, person.id, shared=True):
            return await context.tell(_("You have already shared this result."))
        with speaking(context.server_language):
            line = screen(share_text(person.name, standing.net, standing))
        try:
            await context.announce(line)
        except CallFailed:
            await set_shared(database, guild_id, self.day, person.id, shared=False)
            raise
        return None


def boards_button(day: date, on_panel_of: int = 0) -> Component:
    return button(_("Boards"), OpenBoards(on_panel_of, day) if on_panel_of else ShowDailyBoard(day, day))


def line_button(day: date) -> Component:
    return button(_("The expert's line"), ShowLine(day))


def share_button(day: date) -> Component:
    return button(_("Share"), Share(day), "green")


def winners_post(daily: Daily, placings: list[Placing]) -> Screen:
    play = button(_("Today's deal"), Today(), "green")
    return screen(winners_text(daily, placings), row(play, line_button(daily.day)))


def month_winners_post(month: Period, placings: list[Placing]) -> Screen:
    return screen(month_winners_text(month, placings), row(button(_("Boards"), ShowDailyBoard(*month))))


async def _todays_deal(context: Context) -> Daily:
    dailies = context.service(Dailies)
    note = WaitingNote(context, partial(dailies.jobs_ahead, context.guild_id))
    try:
        async with note.kept_current():
            return await dailies.today(context.guild_id)
    finally:
        await note.take_away()


def _try_at(context: Context, daily: Daily, current: Table | None, *, may_begin: bool) -> Table:
    if current and day_of(current) >= daily.day:
        return current
    if not (may_begin and daily.is_running(context.now())):
        raise TableRefusal(DailyReason.DAY_OVER)
    return new_try(opening.new_lobby(context, GAMES[daily.line.game]), daily)


async def _first_page(context: Context, daily: Daily) -> Screen:
    database, user_id = context.database, context.person.id
    today, buttons = await standing_of(database, daily, user_id), [boards_button(daily.day)]
    if today.own is None:
        buttons.insert(0, button(_("Play today's deal"), Today(begin=True), "green"))
    elif today.own.table_id and today.net is not None:
        review = deal_buttons(context.drawing.additions, daily.line.game, today.own.table_id)
        buttons = [share_button(daily.day), *buttons, *review]
    parts: list[Part] = [today_text(today), row(*buttons)]
    for day in (await recent_days(database, context.guild_id, daily.day, 2))[1:]:  # The last that had a deal.
        if earlier := await daily_of(database, context.guild_id, day):
            standing = await standing_of(database, earlier, user_id)
            parts += [earlier_text(standing, daily.day), row(line_button(day))]
    return screen(*parts, *PickDailyZone().question(context))
