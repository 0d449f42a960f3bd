"""Makes the passes that were asked for in advance: for one trick, or whenever nothing else is legal."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.database import StorageError
from bot.tables.games.contract import PASS
from bot.tables.refusal import TableRefusal
from bot.tables.runner import Tables
from bot.tables.settings import AUTO_PASS, AUTO_PASS_OFFERED, Settings
from bot.tables.steps import moves
from bot.tables.table import Table

# Like a person's hesitation, so that the timing gives less away.
_AUTO_PASS_SECONDS = (1.5, 4)
_SECONDS_ALONE = 1  # Computers learn nothing from it, so it is only long enough to be read.


@dataclass(frozen=True, kw_only=True)
class AutoPass:
    tables: Tables
    settings: Settings
    clock: Clock
    chance: Random
    background: Background

    def will_pass(self, table: Table, seat: int) -> bool:
        user_id = table.seats[seat].user_id
        if not (table.position and user_id and seat in table.people_to_act):
            return False
        if not table.mode.passes_for_you:
            return False
        if table.has_queued_pass(seat):
            return table.position.move_on_timeout(seat) == PASS
        wanted = self.settings.get(user_id, AUTO_PASS)
        return (wanted == "on" or (wanted == "alone" and table.alone)) and table.position.can_only_pass(seat)

    def is_on_offer(self, table: Table, user_id: int) -> bool:
        """To someone who has never chosen, until they have made one forced pass by hand."""
        seat = table.seat_of(user_id)
        if table.alone or not table.position or seat is None or seat not in table.people_to_act:
            return False
        unasked = self.settings.get(user_id, AUTO_PASS_OFFERED) == "no"
        undecided = self.settings.get(user_id, AUTO_PASS) == AUTO_PASS.default
        return unasked and undecided and table.position.can_only_pass(seat)

    def watch(self, table: Table) -> None:
        for seat in table.people_to_act:
            if self.will_pass(table, seat):
                self.background.start(self._pass(table, seat))

    async def _pass(self, seen: Table, seat: int) -> None:
        def step(table: Table) -> Table:
            still_due = table.turn_token == seen.turn_token and self.will_pass(table, seat)
            return moves.ordered_move(table, seat, PASS) if still_due else table

        if not seen.has_queued_pass(seat):
            await self.clock.sleep(_SECONDS_ALONE if seen.alone else self.chance.uniform(*_AUTO_PASS_SECONDS))
        with suppress(TableRefusal, StorageError):  # A table that couldn't save is watched again when it can.
            await self.tables.change(seen, step)
