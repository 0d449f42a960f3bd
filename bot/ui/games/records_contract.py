"""How a game shows its finished deals and its standings."""

from abc import ABC, abstractmethod

from bot.storage.archive import FinishedDeal
from bot.storage.records import DealRecord


class GameRecords(ABC):
    def replay_steps(self, deal: DealRecord) -> int:
        return len(deal.moves)

    @abstractmethod
    def replay_text(self, finished: FinishedDeal, step: int) -> str: ...

    @abstractmethod
    def no_standings_text(self) -> str:
        """For an empty leaderboard: how to start a game."""
