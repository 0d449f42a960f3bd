"""What can be chosen: an option for one table, a setting for a server or a person. Both are stored."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar, cast

from bot.runtime.clock import HOUR, MINUTE
from bot.storage.records import TableRecord

Value = TypeVar("Value", str, int, bool)


@dataclass(frozen=True)
class Option(Generic[Value]):
    """A table that was stored before an option existed has its default."""

    name: str
    choices: tuple[Value, ...]
    default: Value

    def of(self, table: TableRecord) -> Value:
        return cast("Value", table.options.get(self.name, self.default))

    def by_code(self) -> dict[str, Value]:
        """The choices, by the text that stands for each in a menu."""
        return {code_of(choice): choice for choice in self.choices}


class Setting(NamedTuple):
    name: str
    default: str
    choices: tuple[str, ...]  # With none, it takes any whole number.
    any_text: bool = False

    def allows(self, value: str) -> bool:
        if self.choices:
            return value in self.choices
        return self.any_text or value == self.default or value.isdecimal()


def code_of(choice: object) -> str:
    if isinstance(choice, bool):
        return "on" if choice else "off"
    return str(choice)


ONE_DEAL = "deals 1"

SIZE = Option("size", (2, 3, 4), 4)
LEVEL = Option("level", ("beginner", "easy", "normal", "expert"), "normal")
GOAL = Option(
    "goal", (ONE_DEAL, "deals 3", "deals 5", "deals 10", "points 25", "points 50", "points 100"), ONE_DEAL
)
TURN = Option(
    "turn", (15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 8 * HOUR, 24 * HOUR), MINUTE
)
ROTATE = Option("rotate", (False, True), False)
LONGEST_TURN = Option("longest_turn", TURN.choices, TURN.choices[-1])  # The server's, and not the host's.
# The server's turn time when the table last heard of it, or 0. A table with that time follows the server.
SERVERS_TURN = Option("servers_turn", (0, *TURN.choices), 0)

# Every table has these, though its game may not offer them.
COMMON_OPTIONS: tuple[Option[Any], ...] = (SIZE, LEVEL, GOAL, TURN, ROTATE)
