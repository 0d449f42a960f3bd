"""A try at the daily deal."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from bot.storage.daily_deals import Daily
from bot.storage.daily_tries import DAY_OPTION, KIND_NAME
from bot.storage.records import OptionValue, Phase
from bot.tables.kinds.contract import Kind
from bot.tables.options import LEVEL

if TYPE_CHECKING:
    from bot.tables.table import Table

_ENDS_AT, _LINE = "ends_at", "line"


class DailyKind(Kind):
    name = KIND_NAME
    hints = False
    played_out = True
    closes_when_scored = True

    def options_for(self, daily: Daily) -> dict[str, OptionValue]:
        """None is the person's own choice, so that everyone plays the same game."""
        line = "/".join(move.move for move in daily.line.moves)
        return {LEVEL.name: "expert", DAY_OPTION: str(daily.day), _ENDS_AT: int(daily.ends_at), _LINE: line}

    def day_of(self, table: Table) -> date:
        return date.fromisoformat(str(table.options[DAY_OPTION]))

    def deadline(self, table: Table, now: float) -> float:
        return (
            float(table.options[_ENDS_AT]) if table.phase is Phase.PLAYING else super().deadline(table, now)
        )

    def computer_move(self, table: Table, seat: int) -> str:
        """Along the expert's line the replies are the stored ones, so that no upgrade can spoil the win."""
        assert table.deal
        line, made = str(table.options[_LINE]).split("/"), [move.move for move in table.deal.moves]
        return line[len(made)] if line[: len(made)] == made else super().computer_move(table, seat)


DAILY = DailyKind()
