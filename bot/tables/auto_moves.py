"""Makes the moves that were asked for in advance: a queued one, or a pass when nothing else is legal."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.database import StorageError
from bot.storage.records import PASS
from bot.tables.refusal import TableRefusal
from bot.tables.runner import Tables
from bot.tables.settings import AUTO_PASS, AUTO_PASS_OFFERED, SLOW_PASS_ASKED, Settings
from bot.tables.steps import moves
from bot.tables.table import Table

# Like a person's hesitation, so that the timing gives less away.
_AUTO_PASS_SECONDS = (1.5, 4)
_SECONDS_ALONE = 1  # Computers learn nothing from it, so it is only long enough to be read.


@dataclass(frozen=True, kw_only=True)
class AutoMoves:
    tables: Tables
    settings: Settings
    clock: Clock
    chance: Random
    background: Background

    def move_for(self, table: Table, seat: int) -> str | None:
        """The one that is about to be made for the person whose turn it is."""
        if seat not in table.people_to_act or not table.mode.moves_for_you:
            return None
        user_id = table.seats[seat].user_id
        assert table.position
        assert user_id
        if (queued := table.queued_move(seat)) and table.position.allows(seat, queued):
            return queued
        return PASS if self._may_pass(table, user_id) and table.position.can_only_pass(seat) else None

    def is_on_offer(self, table: Table, user_id: int) -> bool:
        """At a quick table, to someone who has never chosen, until they have made one forced pass by hand."""
        seat = table.seat_of(user_id)
        if table.alone or table.is_slow or not table.position or seat not in table.people_to_act:
            return False
        unasked = self.settings.get(user_id, AUTO_PASS_OFFERED) == "no"
        undecided = self.settings.get(user_id, AUTO_PASS) in (AUTO_PASS.default, "slow")
        return unasked and undecided and table.position.can_only_pass(seat)

    def must_ask(self, table: Table, user_id: int) -> bool:
        """Whether the bot may pass for them at slow tables. Each person is asked once."""
        if not (table.is_slow and table.game.has_passes) or (table.deal and table.alone):
            return False
        agreed = self.settings.get(user_id, AUTO_PASS) in ("slow", "on")
        return not agreed and self.settings.get(user_id, SLOW_PASS_ASKED) == "no"

    def watch(self, table: Table) -> None:
        for seat in table.people_to_act:
            if self.move_for(table, seat):
                self.background.start(self._move(table, seat))

    def _may_pass(self, table: Table, user_id: int) -> bool:
        applies = {"alone": table.alone, "slow": table.alone or table.is_slow, "on": True, "off": False}
        return applies[self.settings.get(user_id, AUTO_PASS)]

    async def _move(self, seen: Table, seat: int) -> None:
        def step(table: Table) -> Table:
            move = self.move_for(table, seat) if table.turn_token == seen.turn_token else None
            return moves.ordered_move(table, seat, move) if move else table

        # Where people take hours, a pause would only tell an automatic pass from a queued one.
        if not (seen.queued_move(seat) or (seen.is_slow and not seen.alone)):
            await self.clock.sleep(_SECONDS_ALONE if seen.alone else self.chance.uniform(*_AUTO_PASS_SECONDS))
        with suppress(TableRefusal, StorageError):  # A table that couldn't save is watched again when it can.
            await self.tables.change(seen, step)
