"""What the messages need of the screens. They are given it, since a screen's buttons use the messages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.tables.mode import Mode
from bot.tables.table import Table
from bot.ui.additions import Additions
from bot.ui.screens import leaving
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Component, Notice, Part, Screen
from bot.ui.screens.ping import Ping


class ModeScreens(ABC):
    """What a mode's panel shows, and what it changes in a table's public messages."""

    mode: Mode

    @abstractmethod
    def name(self, table: Table) -> str:
        """A word or two that tell this table from the person's others."""

    def caption(self, table: Table) -> str:
        """For the top of the panel, where a hand of 13 has room for one small line."""
        return self.name(table)

    @abstractmethod
    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        """While the deal is under way. It shows `state.refusal` itself."""

    @abstractmethod
    def outside_a_deal(self, state: PanelState, table: Table) -> list[Part]:
        """In the lobby, at the result, once the table has closed, and for someone with no seat."""

    @abstractmethod
    def without_a_table(self) -> list[Part]:
        """For a tap on the panel of a table that is long gone."""

    @abstractmethod
    def leave_warning(self, table: Table, user_id: int) -> str: ...

    def left_text(self, table: Table, user_id: int) -> str:
        """`table` is as the leaving has made it."""
        return leaving.left_text(table, user_id)

    def score_text(self, table: Table, seat: int) -> str:
        """In place of the game's own, at a result."""
        return ""

    def score_note(self) -> str:
        """Likewise, what those figures are."""
        return ""

    def progress(self, table: Table) -> str:
        """A short line for the public message of a table with no host, in place of a match's progress."""
        return ""

    def public_buttons(self, table: Table) -> list[Component]:
        """For the same, in place of Join next and Play again."""
        return []

    def announcements(self, table: Table) -> dict[str, Notice]:
        """Besides the core's and the game's."""
        return {}


class PersonalScreens(ModeScreens):
    @abstractmethod
    def result(self, state: PanelState, table: Table) -> list[Part]:
        """Once the deal is scored, whether or not the table is still open."""

    def outside_a_deal(self, state: PanelState, table: Table) -> list[Part]:
        return self.result(state, table) if table.scored else self.without_a_table()


class Form(Enum):
    ILLUSTRATED = auto()
    TEXT = auto()
    SHRUNK = auto()


@dataclass(frozen=True, kw_only=True)
class Drawing:
    modes: Mapping[Mode, ModeScreens]
    additions: Sequence[Additions]
    panel: Callable[[PanelState], Screen]
    table: Callable[[Table, Form, bool], Screen]  # The flag is for the newest in its channel.
    announcements: Callable[[Table], dict[str, Notice]]
    ping: Callable[[Table, Ping], Notice]
    direct_ping: Callable[[Table, Ping, str], Notice]  # With a link to the table.
    # For when a bug of ours keeps a screen from being drawn.
    bare_panel: Callable[[PanelState], Screen]
    bare_table: Callable[[Table], Screen]
