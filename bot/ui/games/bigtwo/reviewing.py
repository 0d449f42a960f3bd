"""The Review button, and its pages."""

from collections.abc import Sequence
from functools import partial

from bot.locales import _
from bot.storage.alone import own_deal
from bot.storage.archive import FinishedDeal
from bot.tables.games import bigtwo_advice as advice
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.kinds import KINDS
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.context import ActionContext, Handler
from bot.ui.actions.pages import deal_asked_for
from bot.ui.actions.slow_answers import answer_later, illustrate
from bot.ui.controls import Action
from bot.ui.games.bigtwo import practising
from bot.ui.games.bigtwo.review import read_mistakes, review_screen
from bot.ui.screens.illustrated import Illustrated


async def review(context: ActionContext) -> None:
    finished, replays = await _big_two_deal(context)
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
            partial(_page, context, finished, replays),
        )


async def turn_page(context: ActionContext) -> None:
    finished, replays = await _big_two_deal(context)
    seat, mistakes = finished.seat_of(context.person.id), read_mistakes(context.control.text)
    own = [] if seat is None else advice.own_moves(finished.deal, seat)
    if not mistakes or any(mistake.number not in own for mistake in mistakes):
        raise TableRefusal(TableReason.NO_SUCH_DEAL)
    await illustrate(context, _page(context, finished, replays, mistakes))


async def play_from(context: ActionContext) -> None:
    finished, replays = await _big_two_deal(context)
    seat = finished.seat_of(context.person.id)
    if not replays or seat is None or context.control.step not in advice.own_moves(finished.deal, seat):
        raise TableRefusal(TableReason.NO_SUCH_DEAL)
    await practising.replay_from(context, finished, context.control.step)


async def _big_two_deal(context: ActionContext) -> tuple[FinishedDeal, bool]:
    """And whether it may be played again, as practice."""
    services, table_id = context.services, context.control.table_id
    if own := await own_deal(services.database, context.guild_id, context.person.id, table_id):
        kind_name, finished = own
        replays = KINDS[kind_name].replays
        if not KINDS[kind_name].reviews:
            raise TableRefusal(TableReason.NO_SUCH_DEAL)
    else:
        finished, replays = await deal_asked_for(context), True
    if finished.game_name != BIG_TWO.name:
        raise TableRefusal(TableReason.NO_SUCH_DEAL)
    return finished, replays


def _page(
    context: ActionContext, finished: FinishedDeal, replays: bool, mistakes: Sequence[advice.Mistake]
) -> Illustrated:
    table = context.table_meant()
    seated_at = table.id if table and table.seat_of(context.person.id) is not None else None
    return review_screen(finished, mistakes, context.control.page, seated_at, replays=replays)


BUTTONS: dict[Action, Handler] = {
    Action.REVIEW: review,
    Action.REVIEW_PAGE: turn_page,
    Action.PLAY_FROM: play_from,
}
