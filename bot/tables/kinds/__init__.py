"""The kinds of table that one person plays in private. An ordinary table has none."""

from bot.tables.kinds.contract import Kind
from bot.tables.kinds.daily import DAILY
from bot.tables.kinds.lesson import LESSON
from bot.tables.kinds.practice import PRACTICE

__all__ = ["KINDS", "Kind"]

KINDS: dict[str, Kind] = {kind.name: kind for kind in (LESSON, PRACTICE, DAILY)}
