"""A tournament's tables. Each deal has one, which knows its spot in the tournament."""

from dataclasses import dataclass

from bot.features.tournament.tournament import TournamentReason
from bot.storage.archive import FinishedDeal
from bot.storage.records import TableRecord
from bot.tables.mode import ModeWithState

TIME_TO_ARRIVE = 90  # A minute, even if Discord is slow to take the ping.
BETWEEN_DEALS = 15


@dataclass(frozen=True, kw_only=True)
class Spot:
    tournament_id: int
    number: int  # The tournament's.
    channel_id: int  # Likewise.
    round: int
    rounds: int
    table: int
    deal: int
    deals: int
    arriving: tuple[int, ...] = ()  # The seats of those who are new to this thread or this round.
    called_at: float = 0
    called_at_move: int = 0  # Later than the first, if the deal has had to move to another thread.


class _Tournament(ModeWithState[Spot]):
    hints = False
    why_no_host = TournamentReason.NO_HOST

    def keeps_on_record(self, table: TableRecord) -> bool:
        """One that no person began counts for the tournament alone."""
        return table.deal is not None and any(move.was_picked for move in table.deal.moves)

    def clock_starts(self, table: TableRecord, seat: int) -> float:
        spot = self.state_of(table)
        return spot.called_at + TIME_TO_ARRIVE if seat in spot.arriving else 0


TOURNAMENT = _Tournament("tournament", Spot)


def spot_of(played: TableRecord | FinishedDeal) -> Spot | None:
    return TOURNAMENT.state_of(played) if played.mode_name == TOURNAMENT.name else None
