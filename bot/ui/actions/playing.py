"""The buttons of a hand."""

from contextlib import suppress

from bot.storage.database import StorageError
from bot.tables.games.contract import PASS
from bot.tables.settings import AUTO_PASS, AUTO_PASS_OFFERED, SORT
from bot.tables.steps import moves, passing, timing
from bot.ui.actions.context import ActionContext
from bot.ui.screens.panel_state import Page
from engine import Card


async def show_hand(context: ActionContext) -> None:
    await context.take_seat()
    context.panel.content.page = Page.MAIN
    await context.show_panel()


async def toggle_card(context: ActionContext) -> None:
    (await context.take_seat()).require_position()
    context.panel.content.hand.toggle(Card.parse(context.control.text))
    await context.show_panel()


async def sort(context: ActionContext) -> None:
    await context.take_seat()
    await context.services.settings.set(context.person.id, SORT, context.control.text)
    await context.show_panel()


async def clear(context: ActionContext) -> None:
    await context.take_seat()
    context.panel.content.hand.clear_selection()
    await context.show_panel()


async def move(context: ActionContext) -> None:
    """Play or Pass. The button carries the move and the turn that it was shown for."""
    user_id, turn_token, text = context.person.id, context.control.turn, context.control.text
    table = await context.take_seat()
    offered = context.services.auto_pass.is_on_offer(table, user_id)
    if table.kind and table.kind.clears_wrong_moves and table.people_to_act:
        context.panel.content.hand.clear_selection()  # A move that is made takes its cards away anyway.
    await context.change(lambda table: moves.person_moves(table, user_id, turn_token, text))
    await context.show_panel()
    if offered:
        with suppress(StorageError):  # At worst it is offered again.
            await context.services.settings.set(user_id, AUTO_PASS_OFFERED, "yes")


async def accept_auto_pass(context: ActionContext) -> None:
    user_id, turn_token = context.person.id, context.control.turn
    table = await context.take_seat()
    await context.services.settings.set(user_id, AUTO_PASS, "on")
    if table.turn_token == turn_token:
        await context.change(lambda table: moves.person_moves(table, user_id, turn_token, PASS))
    else:
        context.services.auto_pass.watch(table)
    await context.show_panel()


async def queue_pass(context: ActionContext) -> None:
    await context.take_seat()
    await context.change(lambda table: passing.queue_pass(table, context.person.id, context.control.turn))
    await context.show_panel()


async def undo_pass(context: ActionContext) -> None:
    await context.take_seat()
    await context.change(lambda table: passing.take_back_pass(table, context.person.id))
    await context.show_panel()


async def more(context: ActionContext) -> None:
    await context.take_seat()
    context.panel.content.page = Page.MORE
    await context.show_panel()


async def pause(context: ActionContext) -> None:
    await context.take_seat()
    await context.change(lambda table: timing.pause(table, context.person.id, context.services.clock.now()))
    await context.show_panel()


async def resume(context: ActionContext) -> None:
    await context.take_seat()
    await context.change(lambda table: timing.resume(table, context.person.id))
    await context.show_panel()
