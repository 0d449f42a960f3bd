"""The Hint and Review buttons."""

import asyncio
from functools import partial

from bot.locales import _
from bot.storage.records import GameName
from bot.tables.games import bigtwo_advice as advice
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.context import ActionContext
from bot.ui.actions.pages import deal_asked_for
from bot.ui.actions.slow_answers import answer_later
from bot.ui.screens.review import review_screen
from bot.ui.transport.calls import Content
from engine import View


async def hint(context: ActionContext) -> None:
    await context.sit_down()
    table = await context.change(lambda table: advice.take_hint(table, context.person.id))
    found = await asyncio.to_thread(advice.hint_for, table.view(View, table.require_seat(context.person.id)))
    now = context.table()
    context.panel.hint = found
    if now.turn_token == table.turn_token and found.view.turn == found.view.seat:
        context.panel.select(found.move.cards if found.move else ())
    await context.show_panel()


async def review(context: ActionContext) -> None:
    finished = await deal_asked_for(context)
    if finished.deal.game is not GameName.BIG_TWO:
        raise TableRefusal(TableReason.NO_SUCH_DEAL)
    seat = next((n for n, seat in enumerate(finished.seats) if seat.user_id == context.person.id), None)
    if seat is None:
        await context.tell(_("A review is for this deal's players. `/bigtwo history` has its replay."))
    elif not advice.own_moves(finished.deal, seat):
        await context.tell(_("You made no move in this deal, so there is nothing to review."))
    else:
        await answer_later(
            context,
            context.services.reviews,
            partial(advice.mistakes, finished.deal, seat),
            lambda mistakes: Content(review_screen(finished, mistakes)),
        )
