"""All that a panel is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from bot.locales import ENGLISH
from bot.tables.mode import ORDINARY_MODE, Mode
from bot.tables.table import Table
from bot.ui.additions import Additions, deal_buttons
from bot.ui.screens.parts import Component
from engine import Card


class PanelPage(Enum):
    MAIN = auto()
    MORE = auto()  # The rarer buttons, in place of the cards.
    OPTIONS = auto()


class Question(NamedTuple):
    """It takes the place of all else on the panel."""

    text: str
    answers: Sequence[Component]
    has_way_back: bool = False


@dataclass(frozen=True)
class PanelRecord:
    """Something that a game or a feature keeps on a panel. Give each field a default."""


Record = TypeVar("Record", bound=PanelRecord)


class PanelState(NamedTuple):
    user_id: int
    table: Table | None
    language: str = ENGLISH
    selection: tuple[Card, ...] = ()
    refusal: str | None = None
    page: PanelPage = PanelPage.MAIN
    by_suit: bool = False
    emojis: tuple[int, ...] = ()
    tap: int = 0  # Differs for each of its owner's taps.
    hurry: bool = False
    expiring: bool = False
    auto_move: str | None = None  # It is their turn, and the bot is about to make this move for them.
    offers_auto_pass: bool = False
    asks_about_passes: bool = False  # At slow tables.
    server_rules: str = ""  # Only on the page of options.
    server_turn: int = 0  # Likewise.
    switch: str | None = None  # The house rule that the page of options is open at.
    last_result: Table | None = None  # Someone else's Play again must not hide it.
    left: bool = False
    stranded: bool = False  # Its owner had a place at the table before this one, and has none here.
    barred: bool = False
    has_role_to_call: bool = False
    mode: Mode = ORDINARY_MODE
    named: bool = False  # Its owner may have other tables, so it says which it is.
    question: Question | None = None
    records: Mapping[type[PanelRecord], PanelRecord] = {}
    additions: Sequence[Additions] = ()

    def record(self, wanted: type[Record]) -> Record:
        kept = self.records.get(wanted)
        return kept if isinstance(kept, wanted) else wanted()

    def deal_buttons(self, table: Table) -> list[Component]:
        return deal_buttons(self.additions, table.game_name, table.id)
