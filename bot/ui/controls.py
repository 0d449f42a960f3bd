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
    RULING = auto()
    FORGET = auto()
    CANCEL = auto()
    HELP = auto()
    RULES_PAGE = auto()
    REVIEW_PAGE = auto()
    OPTIONS = auto()
    DETAILS = auto()
    AUTO_PASS = auto()
    REFUSE_CHALLENGES = auto()
    SECOND_TABLE = auto()
    CALL = auto()
    AGREE = auto()
    LEARN = auto()
    LESSON = auto()
    PRACTICE = auto()
    PLAY_FROM = auto()
    DAILY = auto()
    DAILY_PLAY = auto()
    DAILY_BOARD = auto()
    DAILY_LINE = auto()
    DAILY_SHARE = auto()
    DAILY_WINNERS = auto()
    SWITCHES = auto()
    SWITCH = auto()


# The text of AGAIN within a match (otherwise the game's name), and of JOIN and LEAVE for a waiting list.
NEXT_DEAL = "next"

# Their buttons are about a table that is open. On a panel, their answer changes it in place.
AT_A_TABLE = frozenset(
    (
        *(Action.JOIN, Action.LEAVE, Action.DEAL, Action.OPTION, Action.AGAIN, Action.HAND, Action.CARD),
        *(Action.PLAY, Action.PASS, Action.CLEAR, Action.MORE, Action.RULES, Action.PAUSE, Action.RESUME),
        *(Action.PICK, Action.SORT, Action.QUEUE_PASS, Action.UNDO_PASS, Action.TRACKER, Action.HINT),
        *(Action.PREFERENCES, Action.OPTIONS, Action.AUTO_PASS, Action.SECOND_TABLE, Action.CALL),
        *(Action.LEARN, Action.LESSON, Action.PRACTICE, Action.SWITCHES, Action.SWITCH),
    )
)

# An id has room for one number. This is the field that it holds, for each action that has one.
_NUMBER_FIELDS: dict[Action | None, str] = {
    Action.PLAY: "turn",
    Action.PASS: "turn",
    Action.QUEUE_PASS: "turn",
    Action.PICK: "tap",
    Action.TRACKER: "on",
    Action.PAGE: "page",
    Action.HISTORY: "page",
    Action.RULES_PAGE: "page",
    Action.REVIEW_PAGE: "page",
    Action.AUTO_PASS: "turn",
    Action.REPLAY: "step",
    Action.PLAY_FROM: "step",
    Action.EXPORT: "last_deal",
    Action.END_SEASON: "season",
    Action.DAILY_BOARD: "page",
    Action.DAILY_LINE: "step",
    Action.DAILY_WINNERS: "on",
}


class Control(NamedTuple):
    action: Action | None = None  # None for a command, and for an id that this release doesn't know.
    table_id: int = 0  # 0 names no table: see `TableIndex.meant_by`.
    text: str = ""  # What it acts on: cards, a view of the leaderboard, or the name of a setting or a game.
    turn: int = 0  # The turn token that it was shown for.
    tap: int = 0  # Only makes the id a new one.
    on: int = 0
    page: int = 0
    step: int = 0
    last_deal: int = 0
    season: int = 0

    @property
    def custom_id(self) -> str:
        number = getattr(self, _NUMBER_FIELDS[self.action]) if self.action in _NUMBER_FIELDS else 0
        return f"{self.action}:{self.table_id}:{number}:{self.text}"

    @classmethod
    def parse(cls, custom_id: str) -> Control:
        try:
            name, table_id, number, text = custom_id.split(":")
            action = Action(name)
            numbers = {_NUMBER_FIELDS[action]: int(number)} if action in _NUMBER_FIELDS else {}
            return cls(action, int(table_id), text, **numbers)
        except ValueError:
            return cls()
