"""Those who play, and the penalties that they gather."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from engine.cards import Card, Hand


class AbstractPlayer(ABC):
    """A player of any game that is scored in penalty points."""

    def __init__(self) -> None:
        self._penalty = 0

    @property
    def penalty(self) -> int:
        return self._penalty

    def add_penalty(self, points: int) -> None:
        if points < 0:
            raise ValueError("a penalty can't be negative")
        self._penalty += points

    def reset_penalty(self) -> None:
        self._penalty = 0

    @property
    @abstractmethod
    def has_won(self) -> bool: ...


class Player(AbstractPlayer):
    """A Big Two player, who wins by emptying their hand."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        super().__init__()
        self.hand = Hand(cards)

    @property
    def has_won(self) -> bool:
        return not self.hand
