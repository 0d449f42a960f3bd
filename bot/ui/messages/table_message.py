"""Each table's public message: posted, current and in sight."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from bot.locales import speaking
from bot.storage.database import StorageError
from bot.storage.postings import Posting, delete_posting, load_postings, save_message_id
from bot.storage.records import Ending, Phase
from bot.tables.table import Table
from bot.ui.games import screens_of
from bot.ui.messages.in_channel import InChannel
from bot.ui.messages.live import NOW, MessageServices
from bot.ui.messages.notices import Notices
from bot.ui.messages.panels import BURIED_UNDER, Panels
from bot.ui.screens.fallback import bare_table_screen
from bot.ui.screens.parts import PICTURE_FILE, Screen
from bot.ui.screens.public import has_picture, table_screen
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed
from bot.ui.transport.limiter import Priority
from bot.ui.transport.reply import Reply

log = logging.getLogger(__name__)

_EDIT_GAP_SECONDS = 1
_MOVE_GAP_SECONDS = 20


class _State(NamedTuple):
    """All that the message is drawn from."""

    table: Table
    language: str
    illustrated: bool


class TableMessage(InChannel):
    def __init__(
        self, table: Table, stored: Posting | None, services: MessageServices, owner: "TableMessages"
    ) -> None:
        super().__init__(table, services, owner.drop_if_finished)
        self.message_id = stored.message_id if stored else None
        self.notices = Notices(table, stored, services, owner.panels, owner.drop_if_finished)
        self.depth = 0  # Chat messages below it.
        self._panels = owner.panels
        self._lost = False
        self._may_attach = True  # Until a click says otherwise.
        self._uploads_refused = False
        self._may_have_posted = stored is not None
        self._shown: _State | None = None
        self._shown_screen: Screen = []
        self._superseded: int | None = None
        self._moved_for: Table | None = None
        self._next_edit = self._next_move = NOW

    def allow_pictures(self, allowed: bool) -> bool:
        """Returns whether that is news."""
        if news := allowed != self._may_attach:
            self._may_attach, self._uploads_refused = allowed, False
        return news

    async def post_as(self, reply: Reply) -> None:
        """Make the first post the answer to whoever opened the table."""
        state = self._state()._replace(illustrated=False)  # No answer waits for a picture.
        screen = _draw(state)
        if message_id := await reply.public(screen):
            self._landed(state, screen)
            await self._posted(message_id)

    def next_due(self) -> float | None:
        if self.table.ending is Ending.CHANNEL_GONE:
            return None
        if self._superseded:
            return NOW
        if self._wants_post() or (self.message_id and not self._lost and self._shown != self._state()):
            clock_was_set_back = self._next_edit > self._clock.now() + 2 * _EDIT_GAP_SECONDS
            return NOW if clock_was_set_back else self._next_edit
        return None

    async def send_next(self) -> None:
        if self._superseded:
            await self._services.limiter.wait(Priority.MESSAGE)
            await self._channel.delete(self._superseded)
            self._superseded = None
        elif self._wants_post():
            await self._post()
        elif message_id := self.message_id:
            await self._edit(message_id)

    def message_lost(self) -> None:
        self._lost = True

    def _wants_post(self) -> bool:
        table = self.table
        result_unseen = table.scored and not (self._shown and self._shown.table.scored)
        if table.phase not in (Phase.LOBBY, Phase.PLAYING) and not result_unseen:
            return False
        # Once for each state, or an idle table would chase a busy chat for hours.
        may_move = self._moved_for is not table and self._clock.now() >= self._next_move
        return self._lost or self.message_id is None or (self.depth >= BURIED_UNDER and may_move)

    async def _edit(self, message_id: int) -> None:
        if self._shown and _draw(state := self._state()) == self._shown_screen:
            self._shown = state
            return
        await self._services.limiter.wait(Priority.EDIT)
        await self._deliver(lambda content: self._channel.edit(message_id, content))

    async def _post(self) -> None:
        previous, may_be_a_repeat = self.message_id, self._may_have_posted
        self._may_have_posted = True
        nonce = self._nonce(f"t{(previous or 0) % 16**12:x}")
        await self._services.limiter.wait(Priority.MESSAGE)
        message_id = await self._deliver(lambda content: self._channel.send(content, nonce))
        if previous:
            self._superseded = previous
            self._moved_for, self._next_move = self.table, self._clock.now() + _MOVE_GAP_SECONDS
            if self.depth >= BURIED_UNDER:
                self._panels.note_chat(self._channel.id, BURIED_UNDER)
        if may_be_a_repeat:
            self._shown = None  # Discord may have kept an earlier try's message, with an earlier state.
        await self._posted(message_id)

    async def _deliver(self, call: Callable[[Content], Awaitable[int]]) -> int:
        """Send the latest state: in text alone, if Discord won't take its picture."""
        state, self._shown = self._state(), None
        content = await self._content(state)
        try:
            message_id = await call(content)
        except CallFailed as failed:
            if not (content.files and failed.may_be_about_an_upload):
                raise
            state = state._replace(illustrated=False)
            message_id = await call(content := Content(_draw(state)))
            self._uploads_refused = True
        self._landed(state, content.screen)
        return message_id

    async def _content(self, state: _State) -> Content:
        if state.illustrated:
            try:
                with speaking(state.language):
                    files = screens_of(state.table).files(state.table)
                    screen = table_screen(state.table, illustrated=True)
                return Content(
                    screen, {PICTURE_FILE: await self._services.painter.paint(state.table)} | files
                )
            except Exception:
                log.exception("Table %d could not be drawn with its picture", state.table.id)
        return Content(_draw(state._replace(illustrated=False)))

    def _state(self) -> _State:
        illustrated = has_picture(self.table) and self._may_attach and not self._uploads_refused
        return _State(self.table, self.language, illustrated)

    def _landed(self, state: _State, screen: Screen) -> None:
        self._shown, self._shown_screen = state, screen
        self._next_edit = self._clock.now() + _EDIT_GAP_SECONDS

    async def _posted(self, message_id: int) -> None:
        self.message_id, self.depth, self._lost, self._may_have_posted = message_id, 0, False, False
        await self._remember(save_message_id(self._services.database, self.table.id, message_id))


def _draw(state: _State) -> Screen:
    with speaking(state.language):
        try:
            return table_screen(state.table, state.illustrated)
        except Exception:
            log.exception("Table %d could not be drawn", state.table.id)
            return bare_table_screen(state.table)


class TableMessages:
    """Each table has its own, so that a slow channel holds up no other."""

    def __init__(self, services: MessageServices, panels: Panels) -> None:
        self.panels = panels
        self._services = services
        self._messages: dict[int, TableMessage] = {}
        self._stored: dict[int, Posting] = {}
        self._withheld: set[int] = set()

    async def load(self) -> None:
        self._stored = await load_postings(self._services.database)

    def of(self, table: Table | None) -> TableMessage | None:
        return self._messages.get(table.id) if table else None

    def publish(self, table: Table) -> None:
        """The watcher: every commit arrives here."""
        if table.channel_id is None:
            return
        if table.id not in self._messages:
            stored = self._stored.pop(table.id, None)
            self._messages[table.id] = TableMessage(table, stored, self._services, self)
        message = self._messages[table.id]
        message.table = message.notices.table = table
        message.finished = message.notices.finished = False
        self.refresh(table)

    def refresh(self, table: Table) -> None:
        if (message := self.of(table)) and table.id not in self._withheld:
            message.refresh()
            message.notices.refresh()

    @asynccontextmanager
    async def first_post_as(self, reply: Reply | None, table: Table) -> AsyncIterator[None]:
        """If the block opens this table, post it as the answer, which puts it above the opener's panel."""
        self._withheld.add(table.id)
        try:
            yield
            if reply and (message := self.of(table)):
                await message.post_as(reply)
        finally:
            self._withheld.remove(table.id)
            self.refresh(table)

    def link_to(self, table: Table) -> str:
        posted = self.of(table) or self._stored.get(table.id)
        channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
        return f"{channel}/{posted.message_id}" if posted and posted.message_id else channel

    def drop_if_finished(self, table_id: int) -> None:
        message = self._messages.get(table_id)
        if message and message.table.phase is Phase.CLOSED and message.finished and message.notices.finished:
            del self._messages[table_id]
            self._services.background.start(self._delete_posting(table_id))

    async def _delete_posting(self, table_id: int) -> None:
        with suppress(StorageError):  # The row left behind costs one edit at the next start.
            await self._services.database.transact(lambda connection: delete_posting(connection, table_id))
