"""The Review button and its pages, which are all that this feature hands to the core."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.features.practice import mode as practice
from bot.features.practice.actions import ask_to_discard, practice_lobby
from bot.features.review.findings import Findings, findings, findings_code, read_findings
from bot.features.review.screens import first_screen, mistake_page, summary_page
from bot.features.review.store import ReviewStore, save_review, sound_choices
from bot.locales import _, ngettext
from bot.runtime.jobs import JobQueue
from bot.storage.archive import FinishedDeal, own_deal
from bot.storage.database import StorageError
from bot.storage.records import Phase
from bot.tables.core import Core, Service
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.opening import open_personal
from bot.ui.actions.playing import ShowHand
from bot.ui.actions.slow_answers import answer_later, illustrate
from bot.ui.additions import AloneSection
from bot.ui.context import Context
from bot.ui.feature import Feature
from bot.ui.handlers import Button, PanelButton
from bot.ui.messages.messages import Messages
from bot.ui.pages.details import deal_on_record
from bot.ui.screens.illustrated import Illustrated
from bot.ui.screens.parts import Component, button, page_buttons, row, small


class Reviews(Service):
    """A queue of their own, so that charts, exports and recounts don't wait behind them."""

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.jobs = JobQueue(core.load)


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

            async def show(found: Findings) -> Illustrated:
                with suppress(StorageError):  # Only their progress goes without it.
                    await save_review(context.database, finished, context.person.id, found)
                return review_page(finished, seat, found, 0, back, allows_retries=retries)

            job, queue = partial(findings, finished.deal, seat), context.service(Reviews).jobs
            await answer_later(context, queue, job, show, first_screen(finished.deal, seat))


class ReviewPage(Button):
    every_tap_counts = True
    table_id: int
    page: int  # The summary is 0.
    findings: str

    async def tapped(self, context: Context) -> None:
        finished, found = await _big_two_deal(context, self.table_id), read_findings(self.findings)
        if found is None:
            raise TableRefusal(TableReason.NO_SUCH_DEAL)
        seat = _require_own_moves(context, finished, found.moves)
        back, retries = await context.way_back(self.table_id), _allows_retries(context, finished)
        page = partial(review_page, finished, seat, found, self.page, back, allows_retries=retries)
        await illustrate(context, await asyncio.to_thread(page))  # A reason may take a search.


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


def _require_own_moves(context: Context, finished: FinishedDeal, numbers: list[int]) -> int:
    """Their seat."""
    seat = finished.seat_of(context.person.id)
    if seat is None or not set(numbers) <= set(finished.deal.own_moves(seat)):
        raise TableRefusal(TableReason.NO_SUCH_DEAL)
    return seat


def _allows_retries(context: Context, finished: FinishedDeal) -> bool:
    return context.tables.modes[finished.mode_name].allows_retries


def review_page(
    finished: FinishedDeal, seat: int, found: Findings, page: int, back: int, *, allows_retries: bool
) -> Illustrated:
    """`back` is the id of the table to go back to."""

    def to_page(number: int) -> ReviewPage:
        return ReviewPage(finished.table_id, number, findings_code(found))

    page = max(0, min(page, len(found.mistakes)))
    is_last = page == len(found.mistakes)
    way_back = (
        [button(_("Back to the table"), ShowHand(back), "green" if is_last else "grey")] if back else []
    )
    if page == 0:
        onward = [] if is_last else [button(_("Mistakes") + " ›", to_page(1), "green")]
        return summary_page(finished.deal, seat, found, [row(*each) for each in (onward, way_back) if each])
    turns = page_buttons(page, len(found.mistakes) + 1, to_page)
    if allows_retries:
        turns.append(
            button(_("Try from here"), TryFromHere(finished.table_id, found.mistakes[page - 1].number))
        )
    return mistake_page(finished, found, page, [row(*each) for each in (turns, way_back) if each])


class Reviewing(Feature):
    store = ReviewStore()

    def services(self, messages: Messages) -> Sequence[Service]:
        return [Reviews(messages.core)]

    def deal_buttons(self, game_name: str, table_id: int) -> list[Component]:
        return [button(_("Review"), Review(table_id))] if game_name == BIG_TWO.name else []

    async def progress(self, core: Core, guild_id: int, user_id: int) -> AloneSection:
        latest, earlier = await sound_choices(core.database, guild_id, user_id)
        lines = [_("**Review** shows how sound your choices were")] if not latest.reviews else []
        if latest.reviews:
            text = ngettext(
                "**{share}** in your last review", "**{share}** in your last {count} reviews", latest.reviews
            )
            lines.append(text.format(share=f"{latest.share:.0%}"))
        if earlier.reviews:
            text = ngettext("{share} in the one before", "{share} in the {count} before", earlier.reviews)
            lines.append(small(text.format(share=f"{earlier.share:.0%}")))
        return AloneSection(_("Sound choices"), lines, has_begun=bool(latest.reviews))


FEATURE = Reviewing()
