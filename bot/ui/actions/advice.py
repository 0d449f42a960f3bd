"""The Hint and Review buttons."""

import asyncio
from functools import partial

from bot.locales import _
from bot.storage.records import GameName
from bot.tables import advice
from bot.tables.denial import Denied, Why
from bot.ui.actions.pages import deal_asked_for
from bot.ui.actions.slow_answers import answer_later
from bot.ui.screens.review import review_screen
from bot.ui.visit import Visit
from bot.ui.wire import Content
from engine import View


async def hint(visit: Visit) -> None:
    await visit.sit_down()
    table = await visit.change(lambda table: advice.take_hint(table, visit.person.id))
    found = await asyncio.to_thread(advice.hint_for, table.view(View, table.require_seat(visit.person.id)))
    now = visit.table()
    visit.panel.hint = found
    if now.turn_token == table.turn_token and found.view.turn == found.view.seat:
        visit.panel.select(found.move.cards if found.move else ())
    await visit.show_panel()


async def review(visit: Visit) -> None:
    finished = await deal_asked_for(visit)
    if finished.deal.game is not GameName.BIG_TWO:
        raise Denied(Why.NO_SUCH_DEAL)
    seat = next((n for n, seat in enumerate(finished.seats) if seat.user_id == visit.person.id), None)
    if seat is None:
        await visit.tell(_("A review is for this deal's players. `/bigtwo history` has its replay."))
    elif not advice.own_moves(finished.deal, seat):
        await visit.tell(_("You made no move in this deal, so there is nothing to review."))
    else:
        await answer_later(
            visit,
            visit.services.reviews,
            partial(advice.mistakes, finished.deal, seat),
            lambda mistakes: Content(review_screen(finished, mistakes)),
        )
