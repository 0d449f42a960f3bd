"""The engine refuses with a reason. Whoever faces the player puts it into words."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.cards import Card


class Reason(StrEnum):
    UNREADABLE = auto()
    REPEATED_CARD = auto()
    NOT_A_PLAY = auto()
    NOT_IN_HAND = auto()
    DEAL_OVER = auto()
    NOT_YOUR_TURN = auto()
    MUST_LEAD = auto()
    MUST_INCLUDE = auto()
    WRONG_SIZE = auto()
    WRONG_KIND = auto()
    TOO_WEAK = auto()
    MUST_GUARD = auto()
    ALREADY_CHOSEN = auto()


class Refusal(ValueError):
    """Something that the rules don't allow. Nothing has changed when one is raised.

    `cards` are the cards that the reason is about, and `text` is what could not be read.
    """

    def __init__(self, reason: Reason, cards: Iterable[Card] = (), text: str = "") -> None:
        self.reason = reason
        self.cards = tuple(cards)
        self.text = text
        super().__init__(reason, self.cards, text)

    def __str__(self) -> str:
        subject = self.text or " ".join(map(str, self.cards))
        return f"{self.reason}: {subject}" if subject else self.reason.value
