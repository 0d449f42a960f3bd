"""One person's private panel at one table: getting what it should show onto their screen."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Protocol

from bot.locales import speaking
from bot.runtime.load import Shed
from bot.storage.records import Ending, Phase
from bot.tables.table import Table
from bot.ui.messages.live import NOW, LiveMessage, MessageServices
from bot.ui.messages.panel_content import PanelContent
from bot.ui.messages.sight import Moment, Sight
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Screen, screen
from bot.ui.transport.faults import CallFailed, Fault
from bot.ui.transport.reply import PrivateMessage, Reply

log = logging.getLogger(__name__)

_LAST_PUSH_SECONDS = 45  # Before its token runs out, while it can still be told to ask for a tap.

# Discord can apply a call after its response, and so behind the next one. A repeat follows such a pair:
# soon if its owner is waited for, and otherwise only if no other change comes first.
_CLOSE_SECONDS = 1.2
_REPEAT_SOON, _REPEAT_LATER = 1.5, 8

_Call = Callable[[Screen], Awaitable[PrivateMessage | None]]


class Owner(Protocol):
    table_is_coming: Callable[[int], bool]

    def on_idle(self, panel: "Panel") -> None: ...


class Panel(LiveMessage):
    def __init__(
        self, table_id: int, user_id: int, first_tap: int, services: MessageServices, owner: Owner
    ) -> None:
        super().__init__(services)
        self.table_id = table_id  # Its table, or the one that has taken that one's place.
        self.user_id = user_id
        self.content = PanelContent(user_id, services)
        self.sight = Sight(counting_from=first_tap)
        self.channel_id = 0  # Where its message is.
        self.clicks = 0  # Being answered now. Pushes wait for them.
        self._owner = owner
        self._message: PrivateMessage | None = None
        self._pushed_to: PrivateMessage | None = None
        self._remark: PrivateMessage | None = None
        self._to_delete: list[PrivateMessage] = []
        self._shown: PanelState | None = None
        self._in_flight = 0
        self._sends = 0
        self._last_sent = NOW
        self._repeat_at = inf

    @property
    def reachable(self) -> bool:
        return self._message is not None and not (self._expiring() or self.blocked or self.failures > 1)

    @property
    def live(self) -> bool:
        """Whether its owner will see a change without being told."""
        return self.clicks > 0 or self.reachable

    @property
    def needed(self) -> bool:
        """Whether it has anything left to show, to remember or to take away."""
        if self.clicks or self._in_flight:
            return True
        table = self.content.table
        if table is None:
            return False
        if not table.includes(self.user_id):  # If they join again, "You have left" must go.
            return table.phase is Phase.LOBBY and self.reachable
        goes_on = table.phase is not Phase.CLOSED or table.ending is Ending.REPLACED
        return goes_on or ((table.scored or table.is_waiting(self.user_id)) and self.reachable)

    def follow(self, table: Table) -> None:
        if self._remark and _own_part(self.content.table, self.user_id) != _own_part(table, self.user_id):
            self.replace_remark(None)
        self.content.follow(table, keep_page=self.sight.is_tapping(self._clock.now()))

    def retire(self) -> None:
        """Its table is over, and its owner has no part in the next."""
        self._to_delete += filter(None, [self._message, self._remark])
        self.let_go()

    def let_go(self) -> None:
        self._message = self._remark = self.content.table = None
        self.refresh()

    def replace_remark(self, remark: PrivateMessage | None) -> None:
        """An answer that repeats the hand in words is true until the next such answer, or the next move."""
        self._to_delete += filter(None, [self._remark])
        self._remark = remark

    async def update(self, reply: Reply, moment_tapped: Moment | None) -> None:
        """Answer a tap on the panel by changing it in place; or anew, if the tap has left it out of sight."""
        if self.content.moment() == moment_tapped:
            self.sight.tapped(self.content.tap, moment_tapped, self._clock.now())
        else:
            self.sight.finished_tapping()
        is_an_old_copy = self._message is not None and reply.tapped_id < self._message.id
        move = self._when_to_move(reply.tapped_id)
        try:
            if not (is_an_old_copy or (move is not None and move <= self._clock.now())):
                await self._show(reply.update, self._state(fresh_token=True))
                return
            self._adopt(await reply.acknowledge())
        except CallFailed as failed:
            if not failed.message_is_deleted:  # Or else the tap crossed with the panel's move.
                raise
        await self.open(reply)

    async def open(self, reply: Reply) -> None:
        """Answer with a new panel at the bottom of the channel, and take the old one away."""
        await self._post(partial(reply.private, follow_up=self._follow_up), fresh_token=True)

    def next_due(self) -> float | None:
        now = self._clock.now()
        # Discord counts calls with dead tokens against the host.
        self._to_delete = [message for message in self._to_delete if message.expires > now]
        if self._message and self._message.expires <= now:
            self._message = None
        if self._to_delete:
            return NOW
        if self._message is None:
            return None
        if self._is_shed():
            return self._last_push()
        moments = [self._message.expires]
        if not (self.clicks or self._in_flight):  # Or else whichever ends last asks again.
            if self._state() != self._shown:
                return NOW
            moments.append(self._repeat_at)
            if (move := self._when_to_move(self._message.id)) is not None and not self._table_is_coming():
                moments.append(move)
        if not self.needed and self._repeat_at == inf:
            return None
        # The passing of time alone changes it too.
        changes = (self.content.warning_time(), self.content.refusal_until, self._last_push())
        moments += [when for when in changes if when > now]
        return min(moments)

    async def send_next(self) -> None:
        message = self._pushed_to = None if self.clicks or self._in_flight else self._message
        move = self._when_to_move(message.id) if message else None
        if message and move is not None and move <= self._clock.now() and not self._table_is_coming():
            self.content.close_more()
            await self._post(partial(self._follow_up, message))
        elif message and ((state := self._state()) != self._shown or self._repeat_at <= self._clock.now()):
            await self._show(message.edit, state)
        elif self._to_delete:
            await (old := self._to_delete[0]).delete()
            self.sight.forget([old.id])
            with suppress(ValueError):
                self._to_delete.remove(old)

    def message_lost(self) -> None:
        if self._message is self._pushed_to:  # Or else a tap has just brought a new token.
            self._message = None

    async def channel_gone(self) -> None:
        self.message_lost()

    def on_idle(self) -> None:
        self._owner.on_idle(self)

    def _is_shed(self) -> bool:
        """In mid-deal, unless the turn is its owner's, or it still says so."""
        if not (self._core.load.sheds(Shed.OTHER_PANELS) and self._shown) or self._expiring():
            return False
        shown, table = self._shown.table, self.content.table
        if not (shown and table and shown.id == table.id and shown.phase is table.phase is Phase.PLAYING):
            return False
        seat = table.seat_of(self.user_id)
        return seat not in (*shown.seats_to_act, *table.seats_to_act) and shown.away == table.away

    def _when_to_move(self, message_id: int) -> float | None:
        moment = self.content.moment()
        return self.sight.when_to_move(message_id, moment) if moment else None

    def _table_is_coming(self) -> bool:
        """If so, the panel waits and goes below it."""
        return self._owner.table_is_coming(self.table_id)

    async def _post(self, call: _Call, fresh_token: bool = False) -> None:
        moment = self.content.moment()
        try:
            await self._show(call, self._state(fresh_token))
        except CallFailed as failed:
            if failed.fault is Fault.TRANSIENT:
                self.sight.may_have_a_copy_below()
            raise
        self._repeat_at = inf  # Nothing that was sent to the old message can land on this one.
        self.sight.posted(moment, self._clock.now())

    async def _follow_up(self, above: PrivateMessage, panel: Screen) -> PrivateMessage:
        """One that lands but is reported lost can never be found, so it stays blank until its id is known."""
        message = await above.post_another(screen("…"))
        self._adopt(message)
        await message.edit(panel)
        return message

    async def _show(self, call: _Call, state: PanelState) -> None:
        only_one = not self._in_flight
        self._in_flight += 1
        self._sends += 1
        number, self._shown = self._sends, None
        close = not only_one or self._clock.now() - self._last_sent < _CLOSE_SECONDS
        try:
            message = await self._with_emojis_if_possible(call, state)
        finally:
            self._in_flight -= 1
        # Sends that crossed may have landed in either order, so then what shows is unknown.
        if only_one and number == self._sends:
            self._shown = state
        self.failures, self.blocked = 0, False
        self._last_sent, self._repeat_at = self._clock.now(), inf
        if close:
            moment = self.content.moment()
            self._repeat_at = self._last_sent + (_REPEAT_SOON if moment and moment.awaited else _REPEAT_LATER)
        if message:
            self._adopt(message)

    def _adopt(self, message: PrivateMessage) -> None:
        """Of two messages the lower one is the panel, and of two tokens for one message the newer is kept."""
        current = self._message
        if current and current.id > message.id:
            self._to_delete.append(message)
            return
        if current and current.id < message.id:
            self._to_delete.append(current)
        self._message = message

    async def _with_emojis_if_possible(self, call: _Call, state: PanelState) -> PrivateMessage | None:
        try:
            return await call(self._draw(state))
        except CallFailed as failed:
            if not (state.emojis and failed.may_be_about_an_emoji):
                raise
            self._services.emojis.refused()
            return await call(self._draw(state._replace(emojis=())))

    def _draw(self, state: PanelState) -> Screen:
        with speaking(state.language):
            try:
                return self._services.drawing.panel(state)
            except Exception:
                log.exception("A panel could not be drawn")
                return self._services.drawing.bare_panel(state)

    def _state(self, fresh_token: bool = False) -> PanelState:
        return self.content.state(expiring=not fresh_token and self._expiring())

    def _last_push(self) -> float:
        return self._message.expires - _LAST_PUSH_SECONDS if self._message else inf

    def _expiring(self) -> bool:
        return self._clock.now() >= self._last_push()


def _own_part(table: Table | None, user_id: int) -> object:
    """It changes with each move from their seat, and with each deal."""
    if table is None or table.deal is None:
        return None
    return table.id, table.phase, sum(move.seat == table.seat_of(user_id) for move in table.deal.moves)
