"""What the panel of a table that is played alone shows."""

from abc import ABC, abstractmethod

from bot.tables.table import Table
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Part


class KindScreens(ABC):
    @abstractmethod
    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        """While the deal is under way. It shows `state.notice` itself."""

    @abstractmethod
    def result(self, state: PanelState, table: Table, seat: int) -> list[Part]:
        """Once the deal is scored, whether or not the table is still open. Nobody sees any other."""

    @abstractmethod
    def closed_text(self) -> str:
        """For a table that closed with its deal unfinished: how to start again."""
