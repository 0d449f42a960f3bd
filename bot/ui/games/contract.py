"""All that the screens need of a game. Text comes back translated, and with its names made safe."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from bot.locales import _
from bot.render.figures import win_count
from bot.render.pictures.tokens import Sitter
from bot.render.refusals import refusal_text
from bot.render.words import hand_text
from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord
from bot.tables.options import Option, Setting
from bot.tables.steps import matches
from bot.tables.table import Table
from bot.ui.screens.illustrated import Scene
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Notice, Part, SettingWords
from engine import Refusal


class GameGuide(ABC):
    @abstractmethod
    def rules_pages(self, rules: str, seats: int) -> list[str]:
        """Each fits a phone's screen. The first tells a newcomer the aim."""

    def switch_words(self) -> Mapping[str, SettingWords]:
        """For each of the game's `switches`."""
        return {}

    def setting_words(self, value_of: Callable[[Setting], str]) -> Mapping[Setting, SettingWords]:
        """For the game's server settings, given their present values."""
        return {}


class GameRecords(ABC):
    def replay_steps(self, deal: DealRecord) -> int:
        return len(deal.moves)

    @abstractmethod
    def replay_scene(self, finished: FinishedDeal, step: int) -> Scene:
        """With all hands face up. Give every step the same height, so that the buttons stay put."""

    def files(self, finished: FinishedDeal) -> dict[str, bytes]:
        """What Download gives besides the JSON record, by name."""
        return {}

    def scores(self, deal: DealRecord) -> tuple[int, ...]:
        """One a seat, for the exports, if the game keeps a score other than penalties."""
        return ()

    @abstractmethod
    def no_standings_text(self) -> str:
        """For an empty leaderboard: how to start a game."""


PictureJob = Callable[[], bytes]  # It is run on another thread.


class GameScreens(ABC):
    guide: GameGuide
    records: GameRecords
    illustrated = False  # Whether it has a `picture`.

    @abstractmethod
    def title(self) -> str: ...

    def rules_name(self, rules: str) -> str:
        """A word or two for these rules."""
        return self.title()

    # Before the deal.

    @abstractmethod
    def aim(self) -> str:
        """One short line, for someone who has never played."""

    def option_labels(self) -> Mapping[Option[Any], Callable[[Any], str]]:
        """For the game's own options: what to call each choice."""
        return {}

    def declined_text(self, name: str) -> str:
        """For a game by invitation."""
        return _("{name} closed the table.").format(name=name)

    # The public table.

    @abstractmethod
    def table_text(self, table: Table) -> str:
        """All that the picture shows, in words."""

    def picture(self, table: Table, sitters: Sequence[Sitter]) -> PictureJob:
        raise NotImplementedError

    def picture_preparations(self) -> Iterable[Callable[[], object]]:
        """Small jobs that draw the slow parts ahead of need."""
        return ()

    def files(self, table: Table) -> dict[str, bytes]:
        """To be downloaded from the table's message, by name."""
        return {}

    def announcements(self, table: Table) -> dict[str, Notice]:
        """What the channel should be showing now, by a short key that is the same each time."""
        return {}

    # The result.

    def figure(self, table: Table, seat: int) -> int:
        """What the seat scored in this deal."""
        assert table.deal
        return int(table.deal.results[seat].won)

    def score_text(self, table: Table, seat: int) -> str:
        """That, and the running score since these people sat down."""
        return f"**{self.figure(table, seat)}** · {win_count(matches.totals(table)[seat])}"

    def winning_text(self, table: Table, *, pictured: bool) -> list[str]:
        """How the deal was won: in one short line, if the result has its picture."""
        return []

    def score_note(self) -> str:
        """What the figures are."""
        return ""

    def details_text(self, played: Table | FinishedDeal) -> str:
        """The game's own small print. For a finished deal, that is all that its picture shows, and more."""
        return f"### {self.title()}"

    # The private hand.

    @abstractmethod
    def hand(self, state: PanelState, table: Table, seat: int) -> list[Part]: ...

    def refusal_text(self, refusal: Refusal, table: Table) -> str:
        return refusal_text(refusal)

    @abstractmethod
    def typed_move(self, text: str, table: Table, seat: int) -> str:
        """The move that the text names, as it is stored. Raises Refusal or Ambiguous."""

    def after_typed_move(self, before: Table, after: Table, seat: int) -> list[str]:
        """What someone who has no panel needs to know next."""
        hand = after.position.hand(seat) if after.position else ()
        return [hand_text(hand)] if hand else []

    def suggestions(self, text: str, table: Table, seat: int) -> dict[str, str]:
        """The legal moves that have what is typed so far: each one's title, by the text that makes it."""
        return {}
