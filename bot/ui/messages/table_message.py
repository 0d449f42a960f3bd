"""Each table's public message: posted, current and in sight."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from bot.locales import speaking
from bot.runtime.load import Shed
from bot.storage.database import StorageError
from bot.storage.postings import Posting, delete_posting, load_postings, save_message_id
from bot.storage.records import Ending, Phase
from bot.tables.settings import PICTURES
from bot.tables.steps.giving_way import as_its_channel_saw_it
from bot.tables.table import Table
from bot.ui.messages.in_channel import InChannel, link_to
from bot.ui.messages.live import NOW, MessageServices
from bot.ui.messages.notices import Notices
from bot.ui.messages.panels import Panels
from bot.ui.screens.contracts import Form
from bot.ui.screens.parts import Screen
from bot.ui.transport.calls import Content
from bot.ui.transport.faults import CallFailed
from bot.ui.transport.limiter import Priority
from bot.ui.transport.reply import Reply

log = logging.getLogger(__name__)

BURIED_UNDER = 8  # Chat messages: about a phone's screenful.
_EDIT_GAP_SECONDS = 1
_MOVE_GAP_SECONDS = 20


class _State(NamedTuple):
    """All that the message is drawn from."""

    table: Table
    language: str
    form: Form
    newest: bool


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
        self._turn_last_seen: object = None
        self._shrunk = self._kept_panels_waiting = False
        self._next_edit = self._next_move = NOW

    def allow_pictures(self, allowed: bool) -> bool:
        """Returns whether that is news."""
        if news := allowed != self._may_attach:
            self._may_attach, self._uploads_refused = allowed, False
        return news

    async def post_first(self, reply: Reply | None) -> None:
        """Post it now, ahead of the opener's panel: as the answer to them, if there is one to give."""
        if reply is None:
            with suppress(CallFailed):  # It is then tried again in the usual way.
                await self._post()
            return
        state = self._state()._replace(form=Form.TEXT)  # No answer waits for a picture.
        if message_id := await reply.public(screen := self._draw(state)):
            self._landed(state, screen)
            await self._posted(message_id)

    def refresh(self) -> None:
        if self._is_urgent():
            self._services.limiter.hurry(self)
        super().refresh()

    def next_due(self) -> float | None:
        if self.table.ending is Ending.CHANNEL_GONE:
            return None
        if self._superseded or self._is_dropped_challenge():
            return NOW
        if self._is_shed():
            return None
        if self._wants_post() and not self._lost:
            return NOW  # Panels are waiting to go below it.
        in_reach = self.message_id is not None and not self._lost
        if self._wants_post() or (in_reach and self._shown != self._state()):
            clock_was_set_back = self._next_edit > self._clock.now() + 2 * _EDIT_GAP_SECONDS
            return NOW if clock_was_set_back else self._next_edit
        # A closed table's result stays whole until its deadline.
        waits_to_shrink = self.table.phase is Phase.CLOSED and self.table.scored and not self._is_shrunk()
        return self.table.deadline if in_reach and waits_to_shrink else None

    async def send_next(self) -> None:
        if self._is_dropped_challenge() and not self._superseded:
            self._superseded, self.message_id = self.message_id, None
        if self._superseded:
            await self._services.limiter.wait(Priority.MESSAGE)
            await self._channel.delete(self._superseded)
            self._superseded = None
        elif self._wants_post():
            await self._post()
        elif message_id := self.message_id:
            await self._edit(message_id)

    def on_idle(self) -> None:
        if self._kept_panels_waiting:
            self._kept_panels_waiting = False
            self._panels.refresh(self.table.id)
        super().on_idle()

    def is_coming(self) -> bool:
        """Whether it is about to be posted at the bottom. If so, the panels hear how that went."""
        coming = self._wants_post() and not self.failures
        self._kept_panels_waiting |= coming
        return coming

    def message_lost(self) -> None:
        self._lost = True

    def _is_urgent(self) -> bool:
        """People act on a lobby or a result. During a deal, their hands tell them all that they need."""
        return self.table.phase in (Phase.LOBBY, Phase.RESULT)

    def _is_shed(self) -> bool:
        """Once it shows that the deal is under way."""
        if not self._core.load.sheds(Shed.TABLE_EDITS) or self._lost or not self._shown:
            return False
        return self._shown.table.phase is self.table.phase is Phase.PLAYING

    def _is_dropped_challenge(self) -> bool:
        """Whether it shows a challenge that came to nothing, and so is to be deleted."""
        table = self.table
        dropped = table.phase is Phase.CLOSED and table.game.by_invitation and table.deal is None
        return dropped and self.message_id is not None

    def _wants_post(self) -> bool:
        table = self.table
        result_unseen = table.scored and not (self._shown and self._shown.table.scored)
        if table.phase not in (Phase.LOBBY, Phase.PLAYING) and not (result_unseen and self._is_newest()):
            return False
        if self._is_shrunk() or self._is_shed():
            return False
        if self._lost or self.message_id is None:
            return True
        # Only as a turn starts, or it would chase the chat, and push a hand away while its owner is choosing.
        may_move = _turn_of(table) != self._turn_last_seen and self._clock.now() >= self._next_move
        return self.depth >= BURIED_UNDER and may_move and not self._panels.is_being_tapped(table.id)

    async def _edit(self, message_id: int) -> None:
        same_turn = self._shown and _turn_of(self.table) == self._turn_last_seen
        if same_turn and self._draw(state := self._state()) == self._shown_screen:
            self._shown = state
            return
        await self._services.limiter.wait(Priority.MESSAGE if self._is_urgent() else Priority.EDIT, self)
        if not self._is_shed():  # It may have waited for a long time.
            await self._deliver(lambda content: self._channel.edit(message_id, content))

    async def _post(self) -> None:
        previous, may_be_a_repeat = self.message_id, self._may_have_posted
        self._may_have_posted = True
        nonce = self._nonce(f"t{(previous or 0) % 16**12:x}")
        await self._services.limiter.wait(Priority.MESSAGE)
        message_id = await self._deliver(lambda content: self._channel.send(content, nonce))
        if previous:
            self._superseded = previous
            self._next_move = self._clock.now() + _MOVE_GAP_SECONDS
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
            if not (content.files and failed.is_a_refusal):
                raise
            state = state._replace(form=Form.TEXT)
            message_id = await call(content := Content(self._draw(state)))
            self._uploads_refused = True
        self._landed(state, content.screen)
        return message_id

    async def _content(self, state: _State) -> Content:
        if state.form is Form.ILLUSTRATED:
            try:
                with speaking(state.language):
                    screen = self._services.drawing.table(state.table, state.form, state.newest)
                    return Content(screen, await self._services.painter.files(state.table))
            except Exception:
                log.exception("Table %d could not be drawn with its picture", state.table.id)
                state = state._replace(form=Form.TEXT)
        return Content(self._draw(state))

    def _draw(self, state: _State) -> Screen:
        with speaking(state.language):
            try:
                return self._services.drawing.table(state.table, state.form, state.newest)
            except Exception:
                log.exception("Table %d could not be drawn", state.table.id)
                return self._services.drawing.bare_table(state.table)

    def _state(self) -> _State:
        table = self.table
        allowed = self._core.settings.get(table.guild_id, PICTURES) == "on"
        allowed &= not self._core.load.sheds(Shed.PICTURES)
        wanted = allowed and self._services.painter.has_picture(table)
        form = Form.ILLUSTRATED if wanted and self._may_attach and not self._uploads_refused else Form.TEXT
        return _State(table, self.language, Form.SHRUNK if self._is_shrunk() else form, self._is_newest())

    def _is_newest(self) -> bool:
        table = self.table
        return table.phase is not Phase.CLOSED or not self._core.tables.in_channel(table.channel_id)

    def _is_shrunk(self) -> bool:
        """A result shrinks when the channel's next deal starts, or some time after its table closes."""
        if self.table.phase is not Phase.CLOSED:
            return False
        newer = self._core.tables.in_channel(self.table.channel_id)
        has_dealt = newer is not None and newer.deal is not None
        self._shrunk |= has_dealt or self._clock.now() >= self.table.deadline
        return self._shrunk

    def _landed(self, state: _State, screen: Screen) -> None:
        self._shown, self._shown_screen, self._turn_last_seen = state, screen, _turn_of(state.table)
        self._next_edit = self._clock.now() + _EDIT_GAP_SECONDS

    async def _posted(self, message_id: int) -> None:
        self.message_id, self.depth, self._lost, self._may_have_posted = message_id, 0, False, False
        self._panels.note_table(self.table, message_id)
        await self._remember(save_message_id(self._core.database, self.table.id, message_id))


def _turn_of(table: Table) -> object:
    """A lobby has no turns, so any change of it counts as one."""
    return table.deadline if table.phase is Phase.LOBBY else (table.phase, table.turn_token)


class TableMessages:
    """Each table has its own, so that a slow channel holds up no other."""

    def __init__(self, services: MessageServices) -> None:
        self.panels = Panels(services, on_dead=self.refresh, table_is_coming=self.is_coming)
        self._services = services
        self._core = services.core
        self._messages: dict[int, TableMessage] = {}
        self._stored: dict[int, Posting] = {}
        self._withheld: set[int] = set()
        self._closed: dict[int, set[TableMessage]] = {}  # By channel: results that have yet to shrink.

    async def load(self) -> None:
        self._stored = await load_postings(self._core.database)

    def of(self, table: Table | None) -> TableMessage | None:
        return self._messages.get(table.id) if table else None

    def publish(self, table: Table) -> None:
        """The watcher: every commit arrives here."""
        if table.arrangements.left_channel and (table.id in self._messages or table.id in self._stored):
            table = as_its_channel_saw_it(table)
        if table.channel_id is None:
            return
        if table.id not in self._messages:
            stored = self._stored.pop(table.id, None)
            new = self._messages[table.id] = TableMessage(table, stored, self._services, self)
            previous = self._messages.get(table.previous_id or 0)
            if table.earlier_at_these_seats and previous and previous.message_id and not stored:
                self._core.background.start(new.notices.take_on_earlier_results(previous.message_id))
        message = self._messages[table.id]
        message.table = message.notices.table = table
        message.finished = message.notices.finished = False
        if table.phase is Phase.CLOSED:
            self._closed.setdefault(table.channel_id, set()).add(message)
        else:
            for older in list(self._closed.get(table.channel_id, ())):
                older.refresh()
        self.refresh(table)

    def closed_tables(self) -> list[Table]:
        """Those whose results have yet to shrink."""
        return [message.table for messages in self._closed.values() for message in messages]

    def is_coming(self, table_id: int) -> bool:
        return table_id in self._messages and self._messages[table_id].is_coming()

    def refresh(self, table: Table) -> None:
        if (message := self.of(table)) and table.id not in self._withheld:
            message.refresh()
            message.notices.refresh()

    @asynccontextmanager
    async def first_post_as(self, reply: Reply | None, table: Table) -> AsyncIterator[None]:
        """If the block opens this table, post it at once, which puts it above the opener's panel."""
        self._withheld.add(table.id)
        try:
            yield
            if message := self.of(table):
                await message.post_first(reply)
        finally:
            self._withheld.remove(table.id)
            self.refresh(table)

    def link_to(self, table: Table) -> str:
        posted = self.of(table) or self._stored.get(table.id)
        return link_to(table, posted.message_id if posted else None)

    def drop_if_finished(self, table_id: int) -> None:
        message = self._messages.get(table_id)
        if message and message.table.phase is Phase.CLOSED and message.finished and message.notices.finished:
            del self._messages[table_id]
            channel_id = message.table.channel_id or 0
            self._closed[channel_id].remove(message)
            if not self._closed[channel_id]:
                del self._closed[channel_id]
            self._core.background.start(self._delete_posting(table_id))

    async def _delete_posting(self, table_id: int) -> None:
        with suppress(StorageError):  # The row left behind costs one edit at the next start.
            await self._core.database.transact(lambda connection: delete_posting(connection, table_id))
