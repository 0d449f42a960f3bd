"""A table's announcements, invitations and pings: each is sent once, and goes when it is no longer true."""

from collections.abc import Callable
from functools import partial

from bot.locales import speaking
from bot.runtime.clock import MINUTE
from bot.storage.postings import Posting, SentNotice, delete_notice, save_notice
from bot.storage.records import Ending, Phase, Presence
from bot.storage.summaries import SUMMARY_NOTICE, Summary, save_summary
from bot.tables.settings import LAST_CALL, PINGS
from bot.tables.steps import groups, matches, timing
from bot.tables.table import Table
from bot.ui.messages.in_channel import InChannel
from bot.ui.messages.live import NOW, MessageServices
from bot.ui.messages.panels import Panels
from bot.ui.messages.sight import Height
from bot.ui.screens.parts import Notice
from bot.ui.transport.calls import Channel
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.limiter import Priority

# At a quicker table than this, someone who ignored one ping a moment ago doesn't need a second.
_SLOW_GAME_SECONDS = 15 * MINUTE
_CLOCK_SLIP_SECONDS = 2 * MINUTE
# Messages that were posted for another reason, and are this table's to delete.
_INVITATION, _EARLIER_RESULTS = "invitation", "earlier"
_MISSED = "!"  # Ends the key of the notice which says that another's role was not pinged.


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
        self._missed = {key.removesuffix(_MISSED) for key in self._sent if key.endswith(_MISSED)}

    async def take_on_invitation(self, channel_id: int, message_id: int) -> None:
        """One in another channel, which is to go with the lobby."""
        await self._note_sent(_INVITATION, SentNotice(message_id, channel_id=channel_id))
        self.refresh()

    async def take_on_earlier_results(self, message_id: int) -> None:
        """This table's result will shrink to lines that repeat them, so an evening leaves one message."""
        await self._note_sent(_EARLIER_RESULTS, SentNotice(message_id))

    def next_due(self) -> float | None:
        if self._stale() or self._unannounced():
            return NOW
        return min(self._ping_times().values(), default=None)

    async def send_next(self) -> None:
        await self._services.limiter.wait(Priority.MESSAGE)
        table, now = self.table, self._clock.now()
        if unannounced := self._unannounced():
            key, notice = unannounced[0]
            message_id = await self._post(notice, key)
            await self._note_sent(key, SentNotice(None if notice.stays else message_id))
            if key == SUMMARY_NOTICE:
                summary = Summary(table.id, table.group_id, self._channel.id, message_id, now)
                await self._remember(save_summary(self._core.database, summary))
            if key in self._missed:  # A call that wasn't heard doesn't hold up the server's next.
                await self._remember(self._core.settings.set(table.guild_id, LAST_CALL, LAST_CALL.default))
        elif stale := self._stale():
            await self._delete(stale[0])
        elif due := [seat for seat, when in self._ping_times().items() if when <= now]:
            key = self._ping_key(due[0])
            with speaking(self.language):
                ping = self._services.drawing.turn_ping(table, due[0])
            message_id = await self._post(ping, f"{key}{int(table.deadline):x}")
            await self._note_sent(key, SentNotice(message_id, table.deadline))

    def message_lost(self) -> None:
        """No notice is edited, and deleting one that has gone is no fault."""

    def _announcements(self) -> dict[str, Notice]:
        with speaking(self.language):
            notices = self._services.drawing.announcements(self.table)
            for user_id in self._to_tell_of_a_seat():
                about = "o" if user_id in self.table.left_out else "s"
                key = about + groups.pseudonym(self.table, user_id)
                notices[key] = self._services.drawing.seat_ping(self.table, user_id)
            for key in self._missed & notices.keys():
                notices[key + _MISSED] = Notice(notices[key].if_role_missed)
            return notices

    def _to_tell_of_a_seat(self) -> list[int]:
        """Whoever must tap to take one; and, if they have no panel, whoever has gained or lost one."""
        table = self.table
        if table.ending or table.phase not in (Phase.LOBBY, Phase.PLAYING):
            return [] if table.ending else matches.asked_in(table)
        newcomers, left_out = table.arrangements.newcomers, table.left_out
        if not (newcomers or left_out):
            return []
        # A first turn has a ping of its own.
        started = {*table.seats_to_act, *(move.seat for move in table.deal.moves)} if table.deal else set()
        changed = [*(each for each in newcomers if table.seat_of(each) not in (None, *started)), *left_out]
        return [
            user_id
            for user_id in changed
            if table.presence_of(user_id) is Presence.RESERVED or not self._panels.is_live(table.id, user_id)
        ]

    def _unannounced(self) -> list[tuple[str, Notice]]:
        return [(key, notice) for key, notice in self._announcements().items() if key not in self._sent]

    def _stale(self) -> list[str]:
        table = self.table
        if not self._sent:
            return []
        current = {*self._announcements(), *map(self._ping_key, table.people_to_act)}
        if table.phase is Phase.LOBBY:
            current.add(_INVITATION)
        if not (table.phase is Phase.CLOSED and table.scored and table.earlier_at_these_seats):
            current.add(_EARLIER_RESULTS)

        def is_stale(key: str, sent: SentNotice) -> bool:
            # A ping from before a long outage no longer counts, though it is the same turn.
            slipped = sent.deadline is not None and abs(table.deadline - sent.deadline) >= _CLOCK_SLIP_SECONDS
            gone_already = table.ending is Ending.CHANNEL_GONE and not sent.channel_id
            return sent.message_id is not None and not gone_already and (key not in current or slipped)

        return [key for key, sent in self._sent.items() if is_stale(key, sent)]

    def _ping_times(self) -> dict[int, float]:
        """By seat. Several people can be waited for at once, each due a ping at their own time."""
        unpinged = [seat for seat in self.table.people_to_act if self._ping_key(seat) not in self._sent]
        return {seat: when for seat in unpinged if (when := self._ping_time(seat)) is not None}

    def _ping_time(self, seat: int) -> float | None:
        table, user_id = self.table, self.table.seats[seat].user_id
        assert user_id
        wanted = self._core.settings.get(user_id, PINGS)
        if wanted == "never" or self._core.auto_pass.will_pass(table, seat):
            return None
        if wanted == "at_once" or not self._panels.is_live(table.id, user_id):
            return max(NOW, table.mode.clock_starts(table, seat))
        ignored_the_last = table.seats[seat].timeouts and table.turn_seconds < _SLOW_GAME_SECONDS
        return timing.ping_time(table) if table.timed and not ignored_the_last else None

    def _ping_key(self, seat: int) -> str:
        return f"p{self.table.turn_token}.{seat}"

    async def _post(self, notice: Notice, key: str) -> int:
        message_id = await self._channel.send_notice(notice, self._nonce(key), partial(self._missed.add, key))
        height = Height.UNKNOWN if "\n" in notice.text else Height.NOTICE
        self._panels.note_message(self._channel.id, message_id, height)
        return message_id

    async def _delete(self, key: str) -> None:
        sent = self._sent[key]
        assert sent.message_id
        channel = Channel(self._services.client, sent.channel_id or self._channel.id, self._channel.colour)
        try:
            await channel.delete(sent.message_id)
        except CallFailed as failed:
            # Another channel's trouble isn't this table's.
            if not sent.channel_id or failed.fault is Fault.TRANSIENT:
                raise
        del self._sent[key]
        self._panels.note_deleted(channel.id, [sent.message_id])
        await self._remember(delete_notice(self._core.database, self.table.id, key))

    async def _note_sent(self, key: str, sent: SentNotice) -> None:
        self._sent[key] = sent
        await self._remember(save_notice(self._core.database, self.table.id, key, sent))
