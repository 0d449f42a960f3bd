"""How a game shows its finished deals and its standings."""

from abc import ABC, abstractmethod

from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord
from bot.ui.screens.illustrated import Scene


class GameRecords(ABC):
    def replay_steps(self, deal: DealRecord) -> int:
        return len(deal.moves)

    @abstractmethod
    def replay_text(self, finished: FinishedDeal, step: int) -> str:
        """With all hands face up. Give every step the same height, so that the buttons stay put."""

    def replay_scene(self, finished: FinishedDeal, step: int) -> Scene:
        """For a game that has a picture to add."""
        return Scene(self.replay_text(finished, step))

    def files(self, finished: FinishedDeal) -> dict[str, bytes]:
        """What Download gives besides the JSON record, by name."""
        return {}

    def scores(self, deal: DealRecord) -> tuple[int, ...]:
        """One a seat, for the exports, if the game keeps a score other than penalties."""
        return ()

    @abstractmethod
    def no_standings_text(self) -> str:
        """For an empty leaderboard: how to start a game."""
