"""How a try at the daily deal plays."""

from dataclasses import dataclass, replace
from datetime import date

from bot.features.daily.deal_store import Daily
from bot.storage.records import Cause, Phase, TableRecord
from bot.tables.mode import PersonalMode
from bot.tables.options import LEVEL
from bot.tables.steps.personal import dealt_in_mode
from bot.tables.table import Table


@dataclass(frozen=True)
class TryState:
    day: date
    ends_at: float
    line: tuple[str, ...]  # Every seat's moves, with the expert in the player's.


class DailyMode(PersonalMode[TryState]):
    hints = False
    allows_retries = False
    has_stand_ins = True
    closes_when_scored = True

    def expiry(self, table: TableRecord, now: float) -> float:
        return self.state_of(table).ends_at if table.phase is Phase.PLAYING else super().expiry(table, now)

    def scripted_move(self, table: TableRecord) -> str | None:
        """Along the expert's line the replies are the stored ones, so that no upgrade can spoil the win."""
        assert table.deal
        line, made = self.state_of(table).line, tuple(move.move for move in table.deal.moves)
        return line[len(made)] if line[: len(made)] == made else None


DAILY = DailyMode("daily", TryState)


def day_of(table: TableRecord) -> date:
    return DAILY.state_of(table).day


def was_stood_in(table: TableRecord) -> bool:
    assert table.deal
    return any(move.seat == 0 and move.cause is Cause.COMPUTER for move in table.deal.moves)


def new_try(lobby: Table, daily: Daily) -> Table:
    """No option is the person's own choice, so that everyone plays the same game."""
    state = TryState(daily.day, daily.ends_at, tuple(move.move for move in daily.line.moves))
    return dealt_in_mode(replace(lobby, options={LEVEL.name: "expert"}), DAILY, state, daily.line.until(0))
