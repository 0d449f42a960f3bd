"""The buttons of a hand."""

from bot.render.rulebook import duel_rules_text, rules_text
from bot.tables import moves, passing, timing
from bot.tables.bigtwo import read_rules
from bot.tables.denial import Denied, Why
from bot.tables.settings import SORT
from bot.ui.publishing.board import BURIED_UNDER
from bot.ui.screens.hand import NO_PLAY
from bot.ui.screens.parts import box, screen
from bot.ui.visit import Visit
from engine import Card, Reason, Refusal
from engine.bigtwo.rules import SEATS
from engine.cards import parse_cards


async def show_hand(visit: Visit) -> None:
    await _take_seat(visit)
    await visit.show_panel()


async def toggle_card(visit: Visit) -> None:
    await _take_seat(visit)
    visit.table().require_game()
    visit.panel.hand.toggle(Card.parse(visit.control.text))
    await visit.show_panel()


async def pick_play(visit: Visit) -> None:
    await _take_seat(visit)
    visit.table().require_game()
    hand, cards = visit.panel.hand, () if visit.choice == NO_PLAY else parse_cards(visit.choice)
    if gone := [card for card in cards if card not in hand]:
        raise Refusal(Reason.NOT_IN_HAND, gone)
    visit.panel.select(cards)
    await visit.show_panel()


async def sort(visit: Visit) -> None:
    await _take_seat(visit)
    await visit.services.settings.set(visit.person.id, SORT, visit.control.text)
    await visit.show_panel()


async def show_tracker(visit: Visit) -> None:
    await _take_seat(visit)
    if not visit.table().tracker:
        raise Denied(Why.NO_TRACKER)
    visit.panel.tracker = bool(visit.control.number)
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


async def queue_pass(visit: Visit) -> None:
    await _take_seat(visit)
    await visit.change(lambda table: passing.queue_pass(table, visit.person.id, visit.control.number))
    await visit.show_panel()


async def undo_pass(visit: Visit) -> None:
    await _take_seat(visit)
    await visit.change(lambda table: passing.take_back_pass(table, visit.person.id))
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
    await visit.change(lambda table: timing.resume(table, visit.person.id))
    await visit.show_panel()


async def show_rules(visit: Visit) -> None:
    table = await visit.sit_down() if visit.on_panel else visit.services.tables.in_channel(visit.channel_id)
    if table is None:
        text = rules_text(visit.services.settings.rules(visit.guild_id), SEATS)
    else:
        text = duel_rules_text() if table.is_duel else rules_text(read_rules(table.rules), table.size)
    await visit.reply.private(screen(box(text)))


async def _take_seat(visit: Visit) -> None:
    (await visit.sit_down()).require_seat(visit.person.id)
