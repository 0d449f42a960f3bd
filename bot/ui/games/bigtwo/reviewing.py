"""The Review button."""

from functools import partial

from bot.locales import _
from bot.tables.games import bigtwo_advice as advice
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.actions.pages import deal_asked_for
from bot.ui.actions.slow_answers import answer_later
from bot.ui.controls import Action
from bot.ui.games.bigtwo.review import review_screen
from bot.ui.transport.calls import Content


async def review(context: ActionContext) -> None:
    finished = await deal_asked_for(context)
    if finished.game_name != BIG_TWO.name:
        raise TableRefusal(TableReason.NO_SUCH_DEAL)
    seat = finished.seat_of(context.person.id)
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


BUTTONS: dict[Action, Handler] = {Action.REVIEW: review}
