"""The buttons of a hand."""

from bot.tables.settings import SORT
from bot.tables.steps import moves, passing, timing
from bot.ui.actions.context import ActionContext
from bot.ui.messages.panels import BURIED_UNDER
from engine import Card


async def show_hand(context: ActionContext) -> None:
    await context.take_seat()
    context.panel.more = False
    await context.show_panel()


async def toggle_card(context: ActionContext) -> None:
    (await context.take_seat()).require_position()
    context.panel.hand.toggle(Card.parse(context.control.text))
    await context.show_panel()


async def sort(context: ActionContext) -> None:
    await context.take_seat()
    await context.services.settings.set(context.person.id, SORT, context.control.text)
    await context.show_panel()


async def clear(context: ActionContext) -> None:
    await context.take_seat()
    context.panel.hand.clear_selection()
    await context.show_panel()


async def move(context: ActionContext) -> None:
    """Play or Pass. The button carries the move and the turn that it was shown for."""
    await context.take_seat()
    turn_token, text = context.control.turn, context.control.text
    await context.change(lambda table: moves.person_moves(table, context.person.id, turn_token, text))
    if context.panel.depth >= BURIED_UNDER:
        await context.panel.open(context.reply, in_place_of=await context.reply.acknowledge())
    else:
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
    context.panel.more = True
    await context.show_panel()


async def pause(context: ActionContext) -> None:
    await context.take_seat()
    await context.change(lambda table: timing.pause(table, context.person.id, context.services.clock.now()))
    await context.show_panel()


async def resume(context: ActionContext) -> None:
    await context.take_seat()
    await context.change(lambda table: timing.resume(table, context.person.id))
    await context.show_panel()
