"""Keeps a table's public message posted, current and in sight."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.runtime.clock import Clock
from bot.storage.records import Phase
from bot.tables.table import Table
from bot.ui.messages.panels import Panels
from bot.ui.publishing.easel import Drawing, Easel
from bot.ui.publishing.outlet import Outlet
from bot.ui.transport.faults import DISCORD_FAILURES, Fault, fault_of, may_be_about_an_upload
from bot.ui.transport.reply import Reply

BURIED_UNDER = 8  # Chat messages: about a phone's screenful.
_EDIT_GAP_SECONDS = 1
_MOVE_GAP_SECONDS = 20


class Board:
    def __init__(self, outlet: Outlet, easel: Easel, panels: Panels, clock: Clock, *, restored: bool) -> None:
        self.depth = 0  # Chat messages below it.
        self.lost = False  # Its message is deleted, or can no longer be edited.
        self._outlet = outlet
        self._easel = easel
        self._panels = panels
        self._clock = clock
        self._shown: Drawing | None = None
        self._may_have_posted = restored
        self._superseded: list[int] = []
        self._moved_for: Table | None = None
        self._next_edit = self._next_move = 0.0

    async def post_as(self, reply: Reply) -> None:
        """Make the first post the answer to whoever opened the table."""
        self._easel.handed_over = self._easel.latest(text_only=True)  # No answer waits for a picture.
        if message_id := await reply.public(self._easel.handed_over.screen):
            await self._posted(message_id)

    async def catch_up(self) -> float | None:
        """Returns when to call again, if there is more to do."""
        if self._wants_new_message() or self._wants_edit():
            # The second test fails if the system's clock was set back.
            if 0 < self._next_edit - self._clock.now() <= _EDIT_GAP_SECONDS + 0.001:
                return self._next_edit
            await self._in_text_if_need_be(self._post if self._wants_new_message() else self._edit)
        while self._superseded:
            await self._outlet.delete(self._superseded[-1])
            self._superseded.pop()
        return self._next_edit if self._wants_new_message() or self._wants_edit() else None

    def _wants_new_message(self) -> bool:
        table = self._outlet.table
        result_unseen = table.scored and not (self._shown and self._shown.table.scored)
        if table.phase not in (Phase.LOBBY, Phase.PLAYING) and not result_unseen:
            return False
        # Once for each state, or an idle table would chase a busy chat for hours.
        may_move = self._moved_for is not table and self._clock.now() >= self._next_move
        return (
            self.lost or self._outlet.posting.message_id is None or (self.depth >= BURIED_UNDER and may_move)
        )

    def _wants_edit(self) -> bool:
        if self.lost or self._outlet.posting.message_id is None:
            return False
        return self._shown is None or self._shown.screen != self._easel.latest().screen

    async def _in_text_if_need_be(self, call: Callable[[], Awaitable[None]]) -> None:
        try:
            await call()
        except discord.HTTPException as error:
            if not (self._easel.latest().illustrated and may_be_about_an_upload(error)):
                raise
            self._easel.uploads_refused = True
            try:
                await call()
            except DISCORD_FAILURES:
                self._easel.uploads_refused = False  # So the picture was not the trouble.
                raise

    async def _post(self) -> None:
        previous, may_be_a_repeat, self._may_have_posted = (
            self._outlet.posting.message_id,
            self._may_have_posted,
            True,
        )
        message_id = await self._outlet.send(self._easel.content, key=f"t{(previous or 0) % 16**12:x}")
        if previous:
            self._superseded.append(previous)
            self._moved_for, self._next_move = self._outlet.table, self._clock.now() + _MOVE_GAP_SECONDS
            if self.depth >= BURIED_UNDER:
                for panel in self._panels.in_channel(self._outlet.table.channel_id):
                    panel.depth = BURIED_UNDER
        await self._posted(message_id)
        if may_be_a_repeat:
            self._shown = None  # Discord may have kept an earlier try's message, with an earlier state.

    async def _posted(self, message_id: int) -> None:
        self._landed()
        self.depth, self.lost, self._may_have_posted = 0, False, False
        await self._outlet.remember(replace(self._outlet.posting, message_id=message_id))

    async def _edit(self) -> None:
        assert self._outlet.posting.message_id
        try:
            await self._outlet.edit(self._outlet.posting.message_id, self._easel.content)
        except discord.HTTPException as error:
            if fault_of(error) not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise
            self.lost = True
        else:
            self._landed()

    def _landed(self) -> None:
        self._shown, self._next_edit = self._easel.handed_over, self._clock.now() + _EDIT_GAP_SECONDS
        self._easel.put_away()
