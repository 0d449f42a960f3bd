"""What a feature adds to the core's own screens. Each method is called in the reader's language."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from bot.tables.core import Core
from bot.tables.options import Setting
from bot.tables.table import Table
from bot.ui.screens.parts import Component, SettingWords, Style


class AloneSection(NamedTuple):
    """One section of the page that only its owner sees."""

    title: str
    lines: Sequence[str]
    has_begun: bool  # Or else its lines are an invitation.
    buttons: Sequence[Component] = ()


class Additions:
    def deal_buttons(self, game_name: str, table_id: int) -> list[Component]:
        """For someone who played a finished deal."""
        return []

    def result_note(self, table: Table) -> str:
        """A short line for the result of the table's deal. Most should have none."""
        return ""

    async def records(self, core: Core, guild_id: int) -> list[tuple[str, Component]]:
        """For the server's records: a line, and the button that leads to more."""
        return []

    async def stats_lines(self, core: Core, guild_id: int, user_id: int) -> list[str]:
        """For someone's statistics, which any member can read."""
        return []

    async def progress(self, core: Core, guild_id: int, user_id: int) -> AloneSection | None:
        """At playing alone."""
        return None

    def help_buttons(self, style: Style) -> list[Component]:
        """For a newcomer, beside the help and the main game's rules."""
        return []

    def help_text(self, *, for_admins: bool) -> str:
        """A line for each command."""
        return ""

    def server_settings(self) -> Mapping[Setting, SettingWords]:
        return {}

    def refusal_texts(self) -> Mapping[Enum, str]:
        """For the feature's own reasons."""
        return {}


def deal_buttons(additions: Sequence[Additions], game_name: str, table_id: int) -> list[Component]:
    return [button for each in additions for button in each.deal_buttons(game_name, table_id)]
