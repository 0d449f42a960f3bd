"""Sends a table's announcements and pings, each once, and tidies the pings away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.locales import speaking
from bot.runtime.clock import Clock
from bot.tables.settings import PINGS
from bot.tables.steps import timing
from bot.tables.steps.passing import AutoPass
from bot.tables.table import Table
from bot.ui.messages.panels import Panels
from bot.ui.publishing.outlet import Outlet
from bot.ui.screens.notices import announcements, notice_screen, ping_text
from bot.ui.transport.calls import Content

# At a quicker table than this, someone who ignored one ping a moment ago doesn't need a second.
_SLOW_GAME_SECONDS = 15 * timing.MINUTE
_CLOCK_SLIP_SECONDS = 2 * timing.MINUTE


@dataclass(frozen=True)
class Announcer:
    outlet: Outlet
    panels: Panels
    auto_pass: AutoPass
    clock: Clock

    async def catch_up(self) -> float | None:
        """Returns when to call again, if there is more to do."""
        with speaking(self.outlet.language):
            await self._announce()
            return await self._ping()

    async def _announce(self) -> None:
        outlet = self.outlet
        for key, (text, ping) in announcements(outlet.table).items():
            if key not in outlet.posting.announced:
                await self._send(text, key, [ping] if ping else [])
                await outlet.remember(replace(outlet.posting, announced=outlet.posting.announced | {key}))

    def _pinged(self, table: Table) -> set[int]:
        """The seats pinged on this turn. A ping from before a break or a long outage no longer counts."""
        posting = self.outlet.posting
        same_clock = abs(table.deadline - posting.pinged_deadline) < _CLOCK_SLIP_SECONDS
        seats = posting.pinged_seats if posting.pinged_turn == table.turn_token and same_clock else 0
        return {seat for seat in range(len(table.seats)) if seats >> seat & 1}

    async def _tidy_ping(self) -> None:
        outlet = self.outlet
        if outlet.posting.ping_id:
            await outlet.delete(outlet.posting.ping_id)
            await outlet.remember(replace(outlet.posting, ping_id=None))

    async def _ping(self) -> float | None:
        """In a duel two people can be waited for at once, each due a ping at their own time."""
        table, now = self.outlet.table, self.clock.now()
        pinged = self._pinged(table)
        times = {seat: self._ping_time(table, seat) for seat in table.people_to_act if seat not in pinged}
        due = [seat for seat, when in times.items() if when is not None and when <= now]
        if due or pinged.isdisjoint(table.people_to_act):
            await self._tidy_ping()
        if due:
            user_ids = [user_id for seat in due if (user_id := table.seats[seat].user_id)]
            seats = sum(1 << seat for seat in (*pinged, *due))
            key = f"p{table.turn_token}.{seats:x}{int(table.deadline):x}"
            ping_id = await self._send(ping_text(table, user_ids), key, user_ids)
            sent = replace(
                self.outlet.posting, ping_id=ping_id, pinged_seats=seats, pinged_turn=table.turn_token
            )
            await self.outlet.remember(replace(sent, pinged_deadline=table.deadline))
        return min((when for when in times.values() if when is not None and when > now), default=None)

    def _ping_time(self, table: Table, seat: int) -> float | None:
        user_id = table.seats[seat].user_id
        assert user_id
        wanted = self.outlet.settings.get(user_id, PINGS)
        if wanted == "never" or self.auto_pass.will_pass(table, seat):
            return None
        if wanted == "at_once" or not self.panels.is_live(table.channel_id, user_id):
            return 0
        ignored_the_last = table.seats[seat].timeouts and table.turn_seconds < _SLOW_GAME_SECONDS
        return timing.ping_time(table) if table.timed and not ignored_the_last else None

    async def _send(self, text: str, key: str, pings: Sequence[int]) -> int:
        async def draw() -> Content:
            return Content(notice_screen(text))

        return await self.outlet.send(draw, key, pings)
