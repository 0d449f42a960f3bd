"""The buttons of a hand."""

from bot.render.guide import rules_text
from bot.tables import moves, timing
from bot.ui.publishing.board import BURIED_UNDER
from bot.ui.screens.parts import box, screen
from bot.ui.visit import Visit
from engine import Card, Rules


async def show_hand(visit: Visit) -> None:
    await _take_seat(visit)
    await visit.show_panel()


async def toggle_card(visit: Visit) -> None:
    await _take_seat(visit)
    visit.table().require_game()
    visit.panel.hand.toggle(Card.parse(visit.control.text))
    await visit.show_panel()


async def clear(visit: Visit) -> None:
    await _take_seat(visit)
    visit.panel.hand.clear_selection()
    await visit.show_panel()


async def move(visit: Visit) -> None:
    """Play or Pass. The button carries the move and the turn that it was shown for."""
    await _take_seat(visit)
    _action, _table, turn_token, text = visit.control
    await visit.change(lambda table: moves.person_moves(table, visit.person.id, turn_token, text))
    if visit.panel.depth >= BURIED_UNDER:
        await visit.panel.open(visit.reply, in_place_of=await visit.reply.acknowledge())
    else:
        await visit.show_panel()


async def more(visit: Visit) -> None:
    await _take_seat(visit)
    visit.panel.more = True
    await visit.show_panel()


async def pause(visit: Visit) -> None:
    await _take_seat(visit)
    await visit.change(lambda table: timing.pause(table, visit.person.id, visit.services.clock.now()))
    await visit.show_panel()


async def resume(visit: Visit) -> None:
    await _take_seat(visit)
    await visit.change(lambda table: timing.resume(table, visit.person.id, visit.services.clock.now()))
    await visit.show_panel()


async def show_rules(visit: Visit) -> None:
    table = await visit.sit_down() if visit.on_panel else visit.services.tables.in_channel(visit.channel_id)
    rules = table.game.view().rules if table and table.game else Rules.preset("classic")
    await visit.reply.private(screen(box(rules_text(rules))))


async def _take_seat(visit: Visit) -> None:
    (await visit.sit_down()).require_seat(visit.person.id)
