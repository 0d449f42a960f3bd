"""A table's announcements, invitations and pings: each is sent once, and goes when it is no longer true."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf

from bot.locales import speaking
from bot.runtime.clock import MINUTE
from bot.storage.postings import Posting, SentNotice, delete_notice, save_notice
from bot.storage.records import Ending, Phase
from bot.storage.summaries import SUMMARY_NOTICE, Summary, save_summary
from bot.tables.settings import DIRECT_CHANNEL, DIRECT_PINGS, DIRECT_REFUSED, LAST_CALL
from bot.tables.steps import groups
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.messages.in_channel import InChannel, link_to
from bot.ui.messages.live import NOW, MessageServices
from bot.ui.messages.panels import Panels
from bot.ui.messages.pings import Pings
from bot.ui.messages.sight import Height
from bot.ui.screens.parts import Notice
from bot.ui.screens.ping import Ping
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.limiter import Priority

_CLOCK_SLIP_SECONDS = 2 * MINUTE
# Messages that were posted for another reason, and are this table's to delete.
_INVITATION, _EARLIER_RESULTS = "invitation", "earlier"
_MISSED = "!"  # Ends the key of the notice which says that another's role was not pinged.
_DIRECT = "@"  # In the key of a ping's copy by direct message.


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
        self._pings = Pings(services.core, panels)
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
        soonest = min((ping.due for _, ping in self._unsent_pings()), default=inf)
        return None if soonest == inf else soonest

    async def send_next(self) -> None:
        await self._services.limiter.wait(Priority.MESSAGE)
        if unannounced := self._unannounced():
            await self._announce(*unannounced[0])
        elif stale := self._stale():
            await self._delete(stale[0])
        elif due := [(key, ping) for key, ping in self._unsent_pings() if ping.due <= self._clock.now()]:
            key, ping = due[0]
            await (self._ping_directly if _DIRECT in key else self._ping)(key, ping)

    def message_lost(self) -> None:
        """No notice is edited, and deleting one that has gone is no fault."""

    def _announcements(self) -> dict[str, Notice]:
        with speaking(self.language):
            notices = self._services.drawing.announcements(self.table)
        for key in self._missed & notices.keys():
            notices[key + _MISSED] = Notice(notices[key].if_role_missed)
        return notices

    def _unannounced(self) -> list[tuple[str, Notice]]:
        return [(key, notice) for key, notice in self._announcements().items() if key not in self._sent]

    def _current_pings(self) -> dict[str, Ping]:
        """The channel's, and then a copy for each person who takes them by direct message."""
        pings = self._pings.at(self.table, self._sent)
        for key, ping in list(pings.items()) if self.table.is_slow else []:
            for user_id in ping.user_ids:
                if self._core.settings.get(user_id, DIRECT_PINGS) == "on":
                    copy = key + _DIRECT + groups.pseudonym(self.table, user_id)
                    pings[copy] = ping._replace(user_ids=(user_id,))
        return pings

    def _unsent_pings(self) -> list[tuple[str, Ping]]:
        return [(key, ping) for key, ping in self._current_pings().items() if key not in self._sent]

    def _stale(self) -> list[str]:
        table = self.table
        if not self._sent:
            return []
        pings = self._current_pings()
        current = {*self._announcements(), *pings}
        if table.phase is Phase.LOBBY:
            current.add(_INVITATION)
        if not (table.phase is Phase.CLOSED and table.scored and table.earlier_at_these_seats):
            current.add(_EARLIER_RESULTS)
        longest_slip = table.turn_seconds / 2 if table.is_slow else _CLOCK_SLIP_SECONDS

        def is_stale(key: str, sent: SentNotice) -> bool:
            # A ping from before a long outage no longer counts, though it is the same turn.
            until = pings[key].until if key in pings else None
            slipped = bool(until and sent.deadline and abs(until - sent.deadline) >= longest_slip)
            gone_already = table.ending is Ending.CHANNEL_GONE and not sent.channel_id
            return sent.message_id is not None and not gone_already and (key not in current or slipped)

        return [key for key, sent in self._sent.items() if is_stale(key, sent)]

    async def _announce(self, key: str, notice: Notice) -> None:
        table, message_id = self.table, await self._post(notice, key)
        await self._note_sent(key, SentNotice(None if notice.stays else message_id))
        if key == SUMMARY_NOTICE:
            summary = Summary(table.id, table.group_id, self._channel.id, message_id, self._clock.now())
            await self._remember(save_summary(self._core.database, summary))
        if key in self._missed:  # A call that wasn't heard doesn't hold up the server's next.
            await self._remember(self._core.settings.set(table.guild_id, LAST_CALL, LAST_CALL.default))

    async def _ping(self, key: str, ping: Ping) -> None:
        with speaking(self.language):
            notice = self._services.drawing.ping(self.table, ping)
        message_id = await self._post(notice, _with_time(key, ping))
        await self._note_sent(key, SentNotice(None if notice.stays else message_id, ping.until))

    async def _ping_directly(self, key: str, ping: Ping) -> None:
        """It links to the channel's ping, whose button gives them their hand."""
        settings, [user_id] = self._core.settings, ping.user_ids
        original = self._sent.get(key.partition(_DIRECT)[0], SentNotice(None))
        link = link_to(self.table, original.message_id)
        with speaking(language_of(settings, user_id, self.language)):
            notice = self._services.drawing.direct_ping(self.table, ping, link)
        channel = replace(self._channel, id=int(settings.get(user_id, DIRECT_CHANNEL)))
        try:
            message_id = await channel.send_notice(notice, self._nonce(_with_time(key, ping)))
        except CallFailed as failed:
            if failed.fault is Fault.TRANSIENT:
                raise
            self._sent[key] = SentNotice(None)  # Refused calls count toward a ban, whatever can be saved.
            await self._remember(settings.set(user_id, DIRECT_PINGS, "off"))
            await self._remember(settings.set(user_id, DIRECT_REFUSED, "yes"))
        else:
            await self._note_sent(
                key, SentNotice(None if notice.stays else message_id, ping.until, channel.id)
            )

    async def _post(self, notice: Notice, key: str) -> int:
        message_id = await self._channel.send_notice(notice, self._nonce(key), partial(self._missed.add, key))
        height = Height.UNKNOWN if "\n" in notice.text else Height.NOTICE
        self._panels.note_message(self._channel.id, message_id, height)
        return message_id

    async def _delete(self, key: str) -> None:
        sent = self._sent[key]
        assert sent.message_id
        channel = replace(self._channel, id=sent.channel_id or self._channel.id)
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


def _with_time(key: str, ping: Ping) -> str:
    """For its nonce, since a ping is sent again if its time moves far."""
    return f"{key}{int(ping.until or 0):x}"
