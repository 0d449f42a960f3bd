"""Sends a table's announcements and pings, each once, and tidies the pings away."""

from dataclasses import replace
from functools import partial

from bot.tables import timing
from bot.tables.clock import Clock
from bot.ui.panels import Panels
from bot.ui.publishing.outlet import Outlet
from bot.ui.screens.notices import announcement_screen, announcements, ping_screen

# At a quicker table than this, someone who ignored one ping a moment ago doesn't need a second.
_SLOW_GAME_SECONDS = 15 * timing.MINUTE


class Announcer:
    def __init__(self, outlet: Outlet, panels: Panels, clock: Clock) -> None:
        self._outlet = outlet
        self._panels = panels
        self._clock = clock

    async def catch_up(self) -> float | None:
        """Returns when to call again, if there is more to do."""
        await self._announce()
        await self._tidy_ping()
        return await self._ping()

    async def _announce(self) -> None:
        outlet = self._outlet
        for key, text in announcements(outlet.table).items():
            if key not in outlet.posting.announced:
                await outlet.send(partial(announcement_screen, text), key)
                await outlet.remember(replace(outlet.posting, announced=outlet.posting.announced | {key}))

    async def _tidy_ping(self) -> None:
        outlet = self._outlet
        still_due = outlet.table.people_to_act and outlet.posting.pinged_turn == outlet.table.turn_token
        if outlet.posting.ping_id and not still_due:
            await outlet.delete(outlet.posting.ping_id)
            await outlet.remember(replace(outlet.posting, ping_id=None))

    async def _ping(self) -> float | None:
        outlet, table = self._outlet, self._outlet.table
        if (
            not table.people_to_act
            or outlet.posting.pinged_turn == table.turn_token
            or outlet.posting.ping_id
        ):
            return None
        seat = table.seats[table.people_to_act[0]]
        assert seat.user_id
        if seat.timeouts and table.turn_seconds < _SLOW_GAME_SECONDS:
            return None
        if self._panels.is_live(table.channel_id, seat.user_id):
            if not table.timed:
                return None
            if self._clock.now() < timing.ping_time(table):
                return timing.ping_time(table)
        draw = partial(ping_screen, table, seat.user_id)
        ping_id = await outlet.send(draw, f"ping{table.turn_token}", ping=seat.user_id)
        await outlet.remember(replace(outlet.posting, ping_id=ping_id, pinged_turn=table.turn_token))
        return None
