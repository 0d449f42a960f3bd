"""A table's announcements and pings: each is sent once, and a ping goes when its turn is over."""

from collections.abc import Callable

from bot.locales import speaking
from bot.runtime.clock import MINUTE
from bot.storage.postings import Posting, SentNotice, delete_notice, save_notice
from bot.storage.records import Ending
from bot.tables.settings import PINGS
from bot.tables.steps import timing
from bot.tables.table import Table
from bot.ui.messages.in_channel import InChannel
from bot.ui.messages.live import NOW, MessageServices
from bot.ui.messages.panels import Panels
from bot.ui.screens.notices import announcements, notice_screen, ping_text
from bot.ui.screens.parts import Notice
from bot.ui.transport.calls import Content
from bot.ui.transport.limiter import Priority

# At a quicker table than this, someone who ignored one ping a moment ago doesn't need a second.
_SLOW_GAME_SECONDS = 15 * MINUTE
_CLOCK_SLIP_SECONDS = 2 * MINUTE


class Notices(InChannel):
    def __init__(
        self,
        table: Table,
        stored: Posting | None,
        services: MessageServices,
        panels: Panels,
        on_idle: Callable[[int], None],
    ) -> None:
        super().__init__(table, services, on_idle)
        self._panels = panels
        self._sent = stored.notices if stored else {}

    def next_due(self) -> float | None:
        if self.table.ending is Ending.CHANNEL_GONE:
            return None
        if self._stale_pings() or self._unannounced():
            return NOW
        return min(self._ping_times().values(), default=None)

    async def send_next(self) -> None:
        await self._services.limiter.wait(Priority.MESSAGE)
        table, now = self.table, self._clock.now()
        if unannounced := self._unannounced():
            key, notice = unannounced[0]
            await self._post(notice, key)
            await self._note_sent(key, SentNotice(message_id=None, deadline=None))
        elif stale := self._stale_pings():
            key, message_id = stale[0]
            await self._channel.delete(message_id)
            del self._sent[key]
            await self._remember(delete_notice(self._services.database, table.id, key))
        elif due := [seat for seat, when in self._ping_times().items() if when <= now]:
            key, user_id = self._ping_key(due[0]), table.seats[due[0]].user_id
            with speaking(self.language):
                ping = Notice(ping_text(table, user_id), user_id)
            message_id = await self._post(ping, f"{key}{int(table.deadline):x}")
            await self._note_sent(key, SentNotice(message_id, table.deadline))

    def message_lost(self) -> None:
        """No notice is edited, and deleting one that has gone is no fault."""

    def _unannounced(self) -> list[tuple[str, Notice]]:
        with speaking(self.language):
            return [
                (key, notice) for key, notice in announcements(self.table).items() if key not in self._sent
            ]

    def _stale_pings(self) -> list[tuple[str, int]]:
        """A ping from before a long outage no longer counts, though it is the same turn."""
        current = set(map(self._ping_key, self.table.people_to_act))
        return [
            (key, message_id)
            for key, (message_id, deadline) in self._sent.items()
            if message_id
            and (key not in current or abs(self.table.deadline - (deadline or 0)) >= _CLOCK_SLIP_SECONDS)
        ]

    def _ping_times(self) -> dict[int, float]:
        """By seat. Several people can be waited for at once, each due a ping at their own time."""
        unpinged = [seat for seat in self.table.people_to_act if self._ping_key(seat) not in self._sent]
        return {seat: when for seat in unpinged if (when := self._ping_time(seat)) is not None}

    def _ping_time(self, seat: int) -> float | None:
        table, user_id = self.table, self.table.seats[seat].user_id
        assert user_id
        wanted = self._services.settings.get(user_id, PINGS)
        if wanted == "never" or self._services.auto_pass.will_pass(table, seat):
            return None
        if wanted == "at_once" or not self._panels.is_live(table.id, user_id):
            return NOW
        ignored_the_last = table.seats[seat].timeouts and table.turn_seconds < _SLOW_GAME_SECONDS
        return timing.ping_time(table) if table.timed and not ignored_the_last else None

    def _ping_key(self, seat: int) -> str:
        return f"p{self.table.turn_token}.{seat}"

    async def _post(self, notice: Notice, key: str) -> int:
        with speaking(self.language):
            content = Content(notice_screen(self.table, notice.text))
        return await self._channel.send(content, self._nonce(key), notice.ping)

    async def _note_sent(self, key: str, sent: SentNotice) -> None:
        self._sent[key] = sent
        await self._remember(save_notice(self._services.database, self.table.id, key, sent))
