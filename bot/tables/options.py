"""What a host may choose for a table. Names and values are stored, and sit in menus already posted."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from bot.runtime.clock import HOUR, MINUTE
from bot.storage.records import TableRecord

Value = TypeVar("Value", str, int, bool)


@dataclass(frozen=True)
class Option(Generic[Value]):
    """A table that was stored before an option existed has its default."""

    name: str
    choices: tuple[Value, ...]
    default: Value
    retired: tuple[Value, ...] = ()  # Choices that still work, and that no new menu offers.

    def of(self, table: TableRecord) -> Value:
        return cast("Value", table.options.get(self.name, self.default))

    def by_code(self) -> dict[str, Value]:
        """The choices, by the text that stands for each in a menu."""
        return {code_of(choice): choice for choice in self.choices}

    def offered(self, table: TableRecord) -> dict[str, Value]:
        hidden = set(self.retired) - {self.of(table)}
        return {code: choice for code, choice in self.by_code().items() if choice not in hidden}


def code_of(choice: object) -> str:
    if isinstance(choice, bool):
        return "on" if choice else "off"
    return str(choice)


ONE_DEAL = "deals 1"

SIZE = Option("size", (2, 3, 4), 4)
LEVEL = Option("level", ("random", "beginner", "easy", "normal", "expert"), "normal", retired=("random",))
GOAL = Option(
    "goal", (ONE_DEAL, "deals 3", "deals 5", "deals 10", "points 25", "points 50", "points 100"), ONE_DEAL
)
TURN = Option(
    "turn", (15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 8 * HOUR, 24 * HOUR), MINUTE
)
ROTATE = Option("rotate", (False, True), False)
LONGEST_TURN = Option(
    "longest_turn", TURN.choices, TURN.choices[-1]
)  # The server's, and not for a host to choose.

# Every table has these, though its game may not offer them.
COMMON_OPTIONS: tuple[Option[Any], ...] = (SIZE, LEVEL, GOAL, TURN, ROTATE)
