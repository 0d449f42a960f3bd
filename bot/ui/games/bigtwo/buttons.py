"""The buttons that only Big Two's hand has."""

import asyncio
from dataclasses import dataclass

from bot.tables.games.bigtwo import TRACKER
from bot.tables.games.bigtwo_hints import Hint, hint_for, take_hint
from bot.tables.refusal import TableReason, TableRefusal
from bot.ui.actions.playing import HandButton
from bot.ui.context import TableContext
from bot.ui.screens.panel_state import PanelRecord
from engine import Reason, Refusal
from engine.cards import parse_cards

NO_PLAY = "none"


@dataclass(frozen=True)
class Tracker(PanelRecord):
    shown: bool = False


@dataclass(frozen=True)
class LastHint(PanelRecord):
    hint: Hint | None = None


class PickPlay(HandButton):
    tap: int  # Choosing what a menu already shows sends nothing, so each tap gives it a new id.

    async def act(self, context: TableContext) -> None:
        context.table.require_position()
        cards = () if context.choice == NO_PLAY else parse_cards(context.choice)
        if gone := [card for card in cards if card not in context.panel.content.hand]:
            raise Refusal(Reason.NOT_IN_HAND, gone)
        context.panel.content.select(cards)


class ShowTracker(HandButton):
    shown: bool

    async def act(self, context: TableContext) -> None:
        if not TRACKER.of(context.table):
            raise TableRefusal(TableReason.NO_TRACKER)
        context.panel.content.keep(Tracker(self.shown))


class AskHint(HandButton):
    async def act(self, context: TableContext) -> None:
        table, user_id = context.table, context.person.id
        take_hint(table, user_id)  # Refuses before any thinking. The mark waits for the hint.
        hint = await asyncio.to_thread(hint_for, table, table.require_seat(user_id))
        now = await context.change(lambda table: take_hint(table, user_id))
        context.panel.content.keep(LastHint(hint))
        if now.turn_token == table.turn_token and hint.view.turn == hint.view.seat:
            context.panel.content.select(hint.move.cards if hint.move else ())
