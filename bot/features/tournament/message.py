"""A tournament's one message in its channel, and the ping of its roll call."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.features.tournament import store
from bot.features.tournament.store import Posted
from bot.features.tournament.tournament import Tournament
from bot.storage.database import StorageError
from bot.ui.messages.live import NOW, LiveMessage, MessageServices
from bot.ui.screens.parts import Notice, Screen
from bot.ui.transport.calls import Channel, Content
from bot.ui.transport.limiter import Priority

log = logging.getLogger(__name__)

_EDIT_GAP_SECONDS = 2


class Wanted(NamedTuple):
    """What the channel should be showing."""

    screen: Screen | None
    roll_call: Notice | None


class ChannelMessage(LiveMessage):
    def __init__(
        self,
        services: MessageServices,
        tournament: Tournament,
        posted: Posted,
        *,
        may_post: bool,  # A podium that a strike changes is edited, but isn't brought back.
        on_posted: Callable[[int], None],  # It may have buried a hand at the channel's own table.
        on_gone: Callable[[], Awaitable[None]],
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(services)
        self.posted = posted
        self._tournament = tournament
        self._channel = Channel(services.client, tournament.channel_id, services.emojis.colour)
        self._may_post = may_post
        self._on_posted = on_posted
        self._on_gone = on_gone
        self._on_idle = on_idle
        self._wanted = self._shown = Wanted(None, None)
        self._lost = self._editing_ping = False
        self._next_edit = NOW

    def show(self, tournament: Tournament, wanted: Wanted) -> None:
        if tournament.stage is not self._tournament.stage:
            self.blocked = False  # Worth one more try.
        self._tournament, self._wanted = tournament, wanted
        self.refresh()

    def doubt(self) -> None:
        """An edit finds out whether it has been deleted, or may be made again."""
        self._shown, self.blocked = self._shown._replace(screen=None), False

    def next_due(self) -> float | None:
        if self._next_post_or_deletion():
            return NOW
        return min(self._next_edit, self._clock.now() + _EDIT_GAP_SECONDS) if self._next_change() else None

    async def send_next(self) -> None:
        await self._services.limiter.wait(Priority.MESSAGE)
        if call := self._next_post_or_deletion() or self._next_change():
            self._editing_ping = False
            await call()

    def message_lost(self) -> None:
        if self._editing_ping:
            self._shown = self._shown._replace(roll_call=self._wanted.roll_call)
        else:
            self._lost = True

    async def channel_gone(self) -> None:
        self.blocked = True
        await self._on_gone()

    def on_idle(self) -> None:
        self._on_idle()

    def _next_post_or_deletion(self) -> Callable[[], Awaitable[None]] | None:
        wanted, posted = self._wanted, self.posted
        is_in_place = posted.message_id and posted.reposts == self._tournament.reposts and not self._lost
        if posted.superseded_id:
            return partial(self._delete, posted.superseded_id, replace(posted, superseded_id=None))
        if wanted.screen and self._may_post and not is_in_place:
            return partial(self._post, wanted.screen)
        if posted.message_id and not wanted.screen:
            return partial(self._delete, posted.message_id, replace(posted, message_id=None))
        if wanted.roll_call and not posted.roll_call_id:
            return partial(self._ping, wanted.roll_call)
        if posted.roll_call_id and not wanted.roll_call:
            return partial(self._delete, posted.roll_call_id, replace(posted, roll_call_id=None))
        return None

    def _next_change(self) -> Callable[[], Awaitable[None]] | None:
        wanted, posted = self._wanted, self.posted
        if posted.message_id and wanted.screen and wanted.screen != self._shown.screen and not self._lost:
            return partial(self._edit, posted.message_id, wanted.screen)
        if posted.roll_call_id and wanted.roll_call and wanted.roll_call != self._shown.roll_call:
            return partial(self._edit_ping, posted.roll_call_id, wanted.roll_call)
        return None

    async def _post(self, screen: Screen) -> None:
        previous, reposts = self.posted.message_id, self._tournament.reposts
        message_id = await self._channel.send(Content(screen), f"{self._tournament.id:x}m{previous}")
        self._on_posted(message_id)
        # A retry may have been given an earlier try's message, so an edit follows.
        self._shown, self._lost = self._shown._replace(screen=None), False
        await self._remember(
            replace(self.posted, message_id=message_id, superseded_id=previous, reposts=reposts)
        )

    async def _edit(self, message_id: int, screen: Screen) -> None:
        self._shown = self._shown._replace(screen=None)  # An edit that fails may have landed.
        await self._channel.edit(message_id, Content(screen))
        self._shown, self._next_edit = (
            self._shown._replace(screen=screen),
            self._clock.now() + _EDIT_GAP_SECONDS,
        )

    async def _ping(self, notice: Notice) -> None:
        nonce = f"{self._tournament.id:x}c{int(self._tournament.due)}"
        message_id = await self._channel.send_notice(notice, nonce)
        self._on_posted(message_id)
        await self._remember(replace(self.posted, roll_call_id=message_id))

    async def _edit_ping(self, message_id: int, notice: Notice) -> None:
        self._editing_ping = True
        await self._channel.edit_notice(message_id, notice.text)
        self._shown = self._shown._replace(roll_call=notice)
        self._next_edit = self._clock.now() + _EDIT_GAP_SECONDS

    async def _delete(self, message_id: int, left: Posted) -> None:
        await self._channel.delete(message_id)
        await self._remember(left)

    async def _remember(self, posted: Posted) -> None:
        self.posted = posted
        try:
            save = partial(store.save_posted, tournament_id=self._tournament.id, posted=posted)
            await self._core.database.transact(save)
        except StorageError as error:
            # At worst, a restart now posts something a second time.
            log.warning("What a tournament has posted could not be saved: %s", error)
