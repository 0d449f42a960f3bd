"""The buttons of a hand."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import replace
from enum import Enum

from bot.locales import _
from bot.storage.database import DatabaseDamaged, StorageError
from bot.storage.records import PASS
from bot.tables.focus import Meant
from bot.tables.refusal import MoveTurnedDown, TableReason, TableRefusal
from bot.tables.settings import AUTO_PASS, AUTO_PASS_OFFERED, SLOW_PASS_ASKED, SORT
from bot.tables.steps import moves, queueing, timing
from bot.tables.table import Table
from bot.ui.context import TableContext
from bot.ui.handlers import TableButton
from bot.ui.screens.panel_state import PanelPage
from bot.ui.screens.parts import Component, button
from engine import Card


async def show_hand(context: TableContext) -> None:
    """Or their place on the waiting list."""
    if not context.table.is_waiting(context.person.id):
        await context.take_seat()
    context.panel.content.back_to_main()
    await context.show_panel()


class ShowHand(TableButton):
    meant = Meant.PRESENT

    async def tapped(self, context: TableContext) -> None:
        await show_hand(context)


def my_hand_button(table_id: int) -> Component:
    return button(_("My hand"), ShowHand(table_id), "blue")


def way_back_buttons(table_id: int) -> list[Component]:
    """For a private page, given `Context.way_back`."""
    return [my_hand_button(table_id)] if table_id else []


class HandButton(TableButton):
    """Only for someone with a seat, and answered with their panel."""

    async def tapped(self, context: TableContext) -> None:
        await context.take_seat()
        await self.act(context)
        await context.show_panel()

    @abstractmethod
    async def act(self, context: TableContext) -> None: ...


class ToggleCard(HandButton):
    every_tap_counts = True
    card: str

    async def act(self, context: TableContext) -> None:
        context.table.require_position()
        context.panel.content.hand.toggle(Card.parse(self.card))


class SortCards(HandButton):
    order: str

    async def act(self, context: TableContext) -> None:
        await context.settings.set(context.person.id, SORT, self.order)


class ClearCards(HandButton):
    async def act(self, context: TableContext) -> None:
        context.panel.content.hand.clear_selection()


class PlayMove(TableButton):
    """It names its move and its turn, so that what was shown is what gets played."""

    turn: int
    move: str

    async def tapped(self, context: TableContext) -> None:
        table, user_id = await context.take_seat(), context.person.id
        offered = context.core.auto_moves.is_on_offer(table, user_id)
        if table.mode.clears_wrong_moves and table.people_to_act:
            context.panel.content.hand.clear_selection()  # A move that is made takes its cards away anyway.
        await make_move(context, self.turn, self.move)
        await context.show_panel()
        if offered:
            with suppress(StorageError):  # At worst it is offered again.
                await context.settings.set(user_id, AUTO_PASS_OFFERED, "yes")


class PassTurn(PlayMove):
    move: str = PASS


async def make_move(context: TableContext, turn_token: int, move: str) -> Table:
    user_id, turned_down = context.person.id, list[Enum]()

    def step(table: Table) -> Table:
        try:
            return moves.person_moves(table, user_id, turn_token, move)
        except MoveTurnedDown as refusal:
            turned_down.append(refusal.reason)
            return replace(table, mode_state=refusal.mode_state)

    try:
        table = await context.change(step)
    except DatabaseDamaged:
        raise
    except StorageError:
        raise TableRefusal(TableReason.MOVE_NOT_SAVED) from None
    if turned_down:
        raise TableRefusal(turned_down[0])
    return table


class AcceptAutoPass(HandButton):
    turn: int

    async def act(self, context: TableContext) -> None:
        await context.settings.set(context.person.id, AUTO_PASS, "on")
        if context.table.turn_token == self.turn:
            await make_move(context, self.turn, PASS)
        else:
            context.core.auto_moves.watch(context.table)


class AnswerAboutPasses(HandButton):
    """Whether the bot may pass for them at slow tables."""

    agrees: bool

    async def act(self, context: TableContext) -> None:
        user_id = context.person.id
        if self.agrees and context.settings.get(user_id, AUTO_PASS) != "on":
            await context.settings.set(user_id, AUTO_PASS, "slow")
        await context.settings.set(user_id, SLOW_PASS_ASKED, "yes")
        context.messages.settings_changed(user_id)


class QueueMove(HandButton):
    turn: int
    move: str

    async def act(self, context: TableContext) -> None:
        await context.change(lambda table: queueing.queue(table, context.person.id, self.turn, self.move))


class QueuePass(QueueMove):
    move: str = PASS


class TakeBack(HandButton):
    async def act(self, context: TableContext) -> None:
        await context.change(lambda table: queueing.take_back(table, context.person.id))


class ShowMore(HandButton):
    async def act(self, context: TableContext) -> None:
        context.panel.content.page = PanelPage.MORE


class TakeBreak(HandButton):
    async def act(self, context: TableContext) -> None:
        await context.change(lambda table: timing.pause(table, context.person.id, context.now()))


class EndBreak(HandButton):
    async def act(self, context: TableContext) -> None:
        await context.change(lambda table: timing.resume(table, context.person.id))
