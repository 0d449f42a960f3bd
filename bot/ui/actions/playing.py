"""The buttons of a hand."""

from bot.render.bigtwo.rulebook import duel_rules_text, rules_text
from bot.tables.games.bigtwo import decode_rules
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import SORT
from bot.tables.steps import moves, passing, timing
from bot.ui.actions.context import ActionContext
from bot.ui.publishing.board import BURIED_UNDER
from bot.ui.screens.hand import NO_PLAY
from bot.ui.screens.parts import box, screen
from engine import Card, Reason, Refusal
from engine.bigtwo.rules import SEATS
from engine.cards import parse_cards


async def show_hand(context: ActionContext) -> None:
    await _take_seat(context)
    await context.show_panel()


async def toggle_card(context: ActionContext) -> None:
    await _take_seat(context)
    context.table().require_game()
    context.panel.hand.toggle(Card.parse(context.control.text))
    await context.show_panel()


async def pick_play(context: ActionContext) -> None:
    await _take_seat(context)
    context.table().require_game()
    hand, cards = context.panel.hand, () if context.choice == NO_PLAY else parse_cards(context.choice)
    if gone := [card for card in cards if card not in hand]:
        raise Refusal(Reason.NOT_IN_HAND, gone)
    context.panel.select(cards)
    await context.show_panel()


async def sort(context: ActionContext) -> None:
    await _take_seat(context)
    await context.services.settings.set(context.person.id, SORT, context.control.text)
    await context.show_panel()


async def show_tracker(context: ActionContext) -> None:
    await _take_seat(context)
    if not context.table().tracker:
        raise TableRefusal(TableReason.NO_TRACKER)
    context.panel.tracker = bool(context.control.number)
    await context.show_panel()


async def clear(context: ActionContext) -> None:
    await _take_seat(context)
    context.panel.hand.clear_selection()
    await context.show_panel()


async def move(context: ActionContext) -> None:
    """Play or Pass. The button carries the move and the turn that it was shown for."""
    await _take_seat(context)
    _action, _table, turn_token, text = context.control
    await context.change(lambda table: moves.person_moves(table, context.person.id, turn_token, text))
    if context.panel.depth >= BURIED_UNDER:
        await context.panel.open(context.reply, in_place_of=await context.reply.acknowledge())
    else:
        await context.show_panel()


async def queue_pass(context: ActionContext) -> None:
    await _take_seat(context)
    await context.change(lambda table: passing.queue_pass(table, context.person.id, context.control.number))
    await context.show_panel()


async def undo_pass(context: ActionContext) -> None:
    await _take_seat(context)
    await context.change(lambda table: passing.take_back_pass(table, context.person.id))
    await context.show_panel()


async def more(context: ActionContext) -> None:
    await _take_seat(context)
    context.panel.more = True
    await context.show_panel()


async def pause(context: ActionContext) -> None:
    await _take_seat(context)
    await context.change(lambda table: timing.pause(table, context.person.id, context.services.clock.now()))
    await context.show_panel()


async def resume(context: ActionContext) -> None:
    await _take_seat(context)
    await context.change(lambda table: timing.resume(table, context.person.id))
    await context.show_panel()


async def show_rules(context: ActionContext) -> None:
    table = (
        await context.sit_down()
        if context.on_panel
        else context.services.tables.in_channel(context.channel_id)
    )
    if table is None:
        text = rules_text(context.services.settings.rules(context.guild_id), SEATS)
    else:
        text = duel_rules_text() if table.is_duel else rules_text(decode_rules(table.rules), table.size)
    await context.reply.private(screen(box(text)))


async def _take_seat(context: ActionContext) -> None:
    (await context.sit_down()).require_seat(context.person.id)
