"""All that a panel is drawn from."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.locales import ENGLISH, _
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import Component, button
from engine import Card


class PanelState(NamedTuple):
    user_id: int
    table: Table | None
    language: str = ENGLISH
    selection: tuple[Card, ...] = ()
    notice: str | None = None
    more: bool = False  # The rarer buttons are showing in place of the cards.
    by_suit: bool = False
    emojis: tuple[int, ...] = ()
    tap: int = 0  # Differs for each of its owner's taps.
    hurry: bool = False
    expiring: bool = False
    game_state: object = None  # Whatever the game's own buttons keep.


def refresh_lines() -> tuple[str, str]:
    return "🔄 " + _("**This has stopped updating**"), _("Tap to refresh")


def refresh_button(table: Table) -> Component:
    return button(_("Refresh"), Control(Action.HAND, table.id), ButtonStyle.primary)
