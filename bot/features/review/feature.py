"""The Review button and its pages, which are all that this feature hands to the core."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.practice import mode as practice
from bot.features.practice.actions import ask_to_discard, practice_lobby
from bot.features.review.mistakes import Mistake, mistakes, mistakes_code, read_mistakes
from bot.features.review.screens import review_screen
from bot.locales import _
from bot.runtime.jobs import JobQueue
from bot.storage.archive import FinishedDeal, own_deal
from bot.storage.records import Phase
from bot.tables.core import Core, Service
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.opening import open_personal
from bot.ui.actions.slow_answers import answer_later, illustrate
from bot.ui.context import Context
from bot.ui.feature import Feature
from bot.ui.handlers import Button, PanelButton
from bot.ui.messages.messages import Messages
from bot.ui.pages.details import deal_on_record
from bot.ui.screens.illustrated import Illustrated
from bot.ui.screens.parts import Component, button, page_buttons


class Reviews(Service):
    """A queue of their own, so that charts, exports and recounts don't wait behind them."""

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.jobs = JobQueue()


class Review(PanelButton):
    async def tapped(self, context: Context) -> None:
        finished = await _big_two_deal(context, self.table_id)
        seat = finished.seat_of(context.person.id)
        if seat is None:
            await context.tell(_("A review is for this deal's players. `/bigtwo history` has its replay."))
        elif not finished.deal.own_moves(seat):
            await context.tell(_("You made no move in this deal, so there is nothing to review."))
        else:
            back, retries = await context.way_back(self.table_id), _allows_retries(context, finished)
            show = partial(review_page, finished, back, 0, allows_retries=retries)
            job = partial(mistakes, finished.deal, seat)
            await answer_later(context, context.service(Reviews).jobs, job, show)


class ReviewPage(Button):
    every_tap_counts = True
    table_id: int
    page: int
    mistakes: str

    async def tapped(self, context: Context) -> None:
        finished, found = await _big_two_deal(context, self.table_id), read_mistakes(self.mistakes)
        _require_own_moves(context, finished, [mistake.number for mistake in found])
        back, retries = await context.way_back(self.table_id), _allows_retries(context, finished)
        await illustrate(context, review_page(finished, back, self.page, found, allows_retries=retries))


class TryFromHere(Button):
    table_id: int
    moves: int
    discards: int = 0  # The id of an unfinished practice that they have agreed to give up.

    async def tapped(self, context: Context) -> None:
        finished, tables = await _big_two_deal(context, self.table_id), context.tables
        _require_own_moves(context, finished, [self.moves])
        if not _allows_retries(context, finished):
            raise TableRefusal(TableReason.NO_SUCH_DEAL)
        lobby = practice_lobby(context)
        step = partial(practice.replay_from, lobby=lobby, finished=finished, moves=self.moves)
        current = await tables.private_table(context.person.id, context.guild_id, practice.PRACTICE)
        is_lost = current and current.phase is Phase.PLAYING and step(current) is not current
        if current and is_lost and current.id != self.discards:
            await ask_to_discard(context.at(current), replace(self, discards=current.id))
        else:  # The review stays, but the question is on the panel already.
            await open_personal(context, practice.PRACTICE, step, in_place=bool(self.discards))


async def _big_two_deal(context: Context, table_id: int) -> FinishedDeal:
    own = await own_deal(context.database, context.guild_id, context.person.id, table_id)
    finished = own or await deal_on_record(context, table_id)
    if finished.game_name != BIG_TWO.name:
        raise TableRefusal(TableReason.NO_SUCH_DEAL)
    return finished


def _require_own_moves(context: Context, finished: FinishedDeal, numbers: list[int]) -> None:
    seat = finished.seat_of(context.person.id)
    if seat is None or not numbers or not set(numbers) <= set(finished.deal.own_moves(seat)):
        raise TableRefusal(TableReason.NO_SUCH_DEAL)


def _allows_retries(context: Context, finished: FinishedDeal) -> bool:
    return context.tables.modes[finished.mode_name].allows_retries


def review_page(
    finished: FinishedDeal, back: int, page: int, found: Sequence[Mistake], *, allows_retries: bool
) -> Illustrated:
    page = max(0, min(page, len(found) - 1))
    turns = page_buttons(page, len(found), lambda to: ReviewPage(finished.table_id, to, mistakes_code(found)))
    if found and allows_retries:
        turns.append(button(_("Try from here"), TryFromHere(finished.table_id, found[page].number)))
    return review_screen(finished, found, page, turns, back)


class Reviewing(Feature):
    def services(self, messages: Messages) -> Sequence[Service]:
        return [Reviews(messages.core)]

    def deal_buttons(self, game_name: str, table_id: int) -> list[Component]:
        return [button(_("Review"), Review(table_id))] if game_name == BIG_TWO.name else []


FEATURE = Reviewing()
