"""Sends a table's announcements and pings, each once, and tidies the pings away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.locales import speaking
from bot.tables import timing
from bot.tables.clock import Clock
from bot.tables.passing import Passer
from bot.tables.settings import PINGS
from bot.tables.table import Table
from bot.ui.panels import Panels
from bot.ui.publishing.outlet import Outlet
from bot.ui.screens.notices import announcements, notice_screen, ping_text
from bot.ui.wire import Content

# At a quicker table than this, someone who ignored one ping a moment ago doesn't need a second.
_SLOW_GAME_SECONDS = 15 * timing.MINUTE
_CLOCK_SLIP_SECONDS = 2 * timing.MINUTE


@dataclass(frozen=True)
class Announcer:
    outlet: Outlet
    panels: Panels
    passer: Passer
    clock: Clock

    async def catch_up(self) -> float | None:
        """Returns when to call again, if there is more to do."""
        with speaking(self.outlet.language):
            await self._announce()
            await self._tidy_ping()
            return await self._ping()

    async def _announce(self) -> None:
        outlet = self.outlet
        for key, (text, ping) in announcements(outlet.table).items():
            if key not in outlet.posting.announced:
                await self._send(text, key, [ping] if ping else [])
                await outlet.remember(replace(outlet.posting, announced=outlet.posting.announced | {key}))

    def _has_pinged_for(self, table: Table) -> bool:
        """A ping from before a break or a long outage no longer counts."""
        posting = self.outlet.posting
        same_clock = abs(table.deadline - posting.pinged_deadline) < _CLOCK_SLIP_SECONDS
        return posting.pinged_turn == table.turn_token and same_clock

    async def _tidy_ping(self) -> None:
        outlet = self.outlet
        if outlet.posting.ping_id and not (outlet.table.people_to_act and self._has_pinged_for(outlet.table)):
            await outlet.delete(outlet.posting.ping_id)
            await outlet.remember(replace(outlet.posting, ping_id=None))

    async def _ping(self) -> float | None:
        outlet, table = self.outlet, self.outlet.table
        if not table.people_to_act or outlet.posting.ping_id or self._has_pinged_for(table):
            return None
        # In a duel two people can be slow at once, and they share the one ping.
        due = {
            user_id: when
            for seat in table.people_to_act
            if (user_id := table.seats[seat].user_id)
            and (when := self._ping_time(table, seat, user_id)) is not None
        }
        if not due or min(due.values()) > self.clock.now():
            return min(due.values(), default=None)
        key = f"p{table.turn_token}.{int(table.deadline):x}"
        ping_id = await self._send(ping_text(table, list(due)), key, list(due))
        await outlet.remember(
            replace(
                outlet.posting, ping_id=ping_id, pinged_turn=table.turn_token, pinged_deadline=table.deadline
            )
        )
        return None

    def _ping_time(self, table: Table, seat: int, user_id: int) -> float | None:
        wanted = self.outlet.settings.get(user_id, PINGS)
        if wanted == "never" or self.passer.will_pass(table, seat):
            return None
        if wanted == "at_once" or not self.panels.is_live(table.channel_id, user_id):
            return 0
        ignored_the_last = table.seats[seat].timeouts and table.turn_seconds < _SLOW_GAME_SECONDS
        return timing.ping_time(table) if table.timed and not ignored_the_last else None

    async def _send(self, text: str, key: str, pings: Sequence[int]) -> int:
        async def draw() -> Content:
            return Content(notice_screen(text))

        return await self.outlet.send(draw, key, pings)
