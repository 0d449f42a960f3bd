"""All that a panel is drawn from."""

from enum import Enum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.locales import ENGLISH, _
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import Component, button
from engine import Card


class Page(Enum):
    MAIN = auto()
    MORE = auto()  # The rarer buttons, in place of the cards.
    OPTIONS = auto()


class PanelState(NamedTuple):
    user_id: int
    table: Table | None
    language: str = ENGLISH
    selection: tuple[Card, ...] = ()
    notice: str | None = None
    page: Page = Page.MAIN
    by_suit: bool = False
    emojis: tuple[int, ...] = ()
    tap: int = 0  # Differs for each of its owner's taps.
    hurry: bool = False
    expiring: bool = False
    passing: bool = False  # It is their turn, and the bot is about to pass for them.
    offers_auto_pass: bool = False
    server_rules: str = ""  # Only on the page of options, and in a lobby that has others.
    switch: str | None = None  # The house rule that the page of options is open at.
    last_result: Table | None = None  # Someone else's Play again must not hide it.
    left: bool = False
    has_role_to_call: bool = False
    game_state: object = None  # Whatever the game's own buttons keep.


def refresh_lines() -> tuple[str, str]:
    return "🔄 " + _("**This has stopped updating**"), _("Tap to refresh")


def refresh_button(table: Table) -> Component:
    return button(_("Refresh"), Control(Action.HAND, table.id), ButtonStyle.primary)
