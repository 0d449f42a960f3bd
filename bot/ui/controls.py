"""Component ids. Each says what to do and at which table, so a click of any age can be answered."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple


class Action(StrEnum):
    """The values sit in messages that outlive a release, so they never change."""

    JOIN = auto()
    LEAVE = auto()
    DEAL = auto()
    OPTION = auto()
    AGAIN = auto()
    HAND = auto()
    CARD = auto()
    PLAY = auto()
    PASS = auto()
    CLEAR = auto()
    MORE = auto()
    RULES = auto()
    PAUSE = auto()
    RESUME = auto()
    PICK = auto()
    SORT = auto()
    QUEUE_PASS = auto()
    UNDO_PASS = auto()
    TRACKER = auto()
    PREFERENCES = auto()
    PREFERENCE = auto()
    PAGE = auto()
    SETTING = auto()
    SETTING_VALUE = auto()
    HINT = auto()
    REVIEW = auto()
    HISTORY = auto()
    REPLAY = auto()
    DOWNLOAD = auto()
    EXPORT = auto()
    END_SEASON = auto()
    FORGET = auto()
    CANCEL = auto()


class Control(NamedTuple):
    action: Action | None = None  # None for a command, and for an id that this release doesn't know.
    table_id: int = 0  # 0 stands for whichever table is in the channel.
    number: int = 0  # A turn token, a page, a step, a season, or 1 for on.
    text: str = ""  # Cards, a view of the leaderboard, or the name of a setting or a game.

    @property
    def custom_id(self) -> str:
        return f"{self.action}:{self.table_id}:{self.number}:{self.text}"

    @classmethod
    def parse(cls, custom_id: str) -> Control:
        try:
            action, table_id, number, text = custom_id.split(":")
            return cls(Action(action), int(table_id), int(number), text)
        except ValueError:
            return cls()
