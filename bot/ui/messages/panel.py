"""One person's private panel at one table: what it should show, and getting it there."""

import logging
from collections.abc import Awaitable, Callable, Iterable

from bot.locales import speaking
from bot.storage.records import Ending, Phase
from bot.tables.settings import SORT
from bot.tables.steps import timing
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.messages.live import NOW, LiveMessage, MessageServices
from bot.ui.screens.fallback import bare_panel_screen
from bot.ui.screens.panel import panel_screen
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Screen
from bot.ui.transport.faults import CallFailed
from bot.ui.transport.reply import PrivateMessage, Reply
from engine import Card, Hand

log = logging.getLogger(__name__)

_LAST_PUSH_SECONDS = 45  # Before its token runs out, while it can still be told to ask for a tap.

_Call = Callable[[Screen], Awaitable[PrivateMessage | None]]


class Panel(LiveMessage):
    def __init__(
        self, table_id: int, user_id: int, services: MessageServices, on_idle: Callable[["Panel"], None]
    ) -> None:
        super().__init__(services)
        self.table_id = table_id  # Its table, or the one that has taken that one's place.
        self.user_id = user_id
        self.table: Table | None = None  # The one that it shows.
        self.hand = Hand()  # Holds the selection.
        self.notice: str | None = None
        self.more = False
        self.game_state: object = None
        self.locale = ""  # Discord's, as of its owner's last tap.
        self.tap = 0
        self.channel_id = 0  # Where its message is.
        self.depth = 0  # Chat messages below it.
        self.clicks = 0  # Being answered now. Pushes wait for them.
        self._on_idle = on_idle
        self._message: PrivateMessage | None = None
        self._pushed_to: PrivateMessage | None = None
        self._shown: PanelState | None = None
        self._in_flight = 0
        self._sends = 0

    @property
    def reachable(self) -> bool:
        return self._message is not None and not (self._expiring() or self.blocked or self.failures > 1)

    @property
    def live(self) -> bool:
        """Whether its owner will see a change without being told."""
        return self.clicks > 0 or self.reachable

    @property
    def needed(self) -> bool:
        """Whether it has anything left to show or to remember."""
        if self.clicks or self._in_flight:
            return True
        table = self.table
        if table is None or table.seat_of(self.user_id) is None:
            return False
        # After someone else's Play again, its owner may yet follow.
        return table.phase is not Phase.CLOSED or (table.ending is Ending.REPLACED and self.reachable)

    def follow(self, table: Table) -> None:
        before, self.table = self.table, table
        same_table = before is not None and before.id == table.id
        if before and same_table and (before.phase, before.turn_token) == (table.phase, table.turn_token):
            return
        self.notice = None
        seat, selection = table.seat_of(self.user_id), self.hand.selection if same_table else ()
        self.hand = Hand(table.position.hand(seat) if table.position and seat is not None else ())
        self.select(selection)

    def select(self, cards: Iterable[Card]) -> None:
        """Those of them that are in the hand, and no others."""
        self.hand.clear_selection()
        for card in cards:
            if card in self.hand:
                self.hand.toggle(card)

    async def update(self, reply: Reply) -> None:
        """Answer a click on the panel by changing it in place."""
        try:
            await self._show(reply.update, fresh_token=True)
        except CallFailed as failed:
            if not failed.message_is_deleted:
                raise
            await self.open(reply)  # The tap crossed with the panel's move.

    async def open(self, reply: Reply, in_place_of: PrivateMessage | None = None) -> None:
        """Answer with a new panel at the bottom of the channel, and take the old one away."""
        before = in_place_of or self._message
        replaced = await self._show(reply.private, fresh_token=True)
        self.depth = 0
        # Meanwhile a second panel may have been opened. Or this one was tapped, and that token leads here.
        for old in {before, replaced if replaced and not replaced.from_a_tap else None}:
            if old and old.expires > self._clock.now():
                await old.delete()

    def next_due(self) -> float | None:
        now = self._clock.now()
        if self._message and self._message.expires <= now:
            self._message = None  # Discord counts calls with dead tokens against the host.
        if self._message is None:
            return None
        if not (self.clicks or self._in_flight) and self._state() != self._shown:
            return NOW
        if not self.needed:
            return None
        # When the passing of time alone will next change it.
        moments = (self._warning_time(), self._message.expires - _LAST_PUSH_SECONDS, self._message.expires)
        return min(when for when in moments if when > now)

    async def send_next(self) -> None:
        if self._message and not (self.clicks or self._in_flight):
            self._pushed_to = self._message
            await self._show(self._message.edit)

    def message_lost(self) -> None:
        if self._message is self._pushed_to:  # Or else a tap has just brought a new token.
            self._message = None

    async def channel_gone(self) -> None:
        self.message_lost()

    def on_idle(self) -> None:
        self._on_idle(self)

    async def _show(self, call: _Call, fresh_token: bool = False) -> PrivateMessage | None:
        """Returns the means of editing it that was the live one until now."""
        state = self._state(fresh_token)
        alone = not self._in_flight
        self._in_flight += 1
        self._sends += 1
        number, self._shown = self._sends, None
        try:
            message = await self._with_emojis_if_possible(call, state)
        finally:
            self._in_flight -= 1
        # Sends that crossed may have landed in either order, so then what shows is unknown.
        if alone and number == self._sends:
            self._shown = state
        self.failures, self.blocked = 0, False
        replaced, self._message = self._message, message or self._message
        return replaced

    async def _with_emojis_if_possible(self, call: _Call, state: PanelState) -> PrivateMessage | None:
        try:
            return await call(_draw(state))
        except CallFailed as failed:
            if not (state.emojis and failed.may_be_about_an_emoji):
                raise
            self._services.emojis.refused()
            return await call(_draw(state._replace(emojis=())))

    def _state(self, fresh_token: bool = False) -> PanelState:
        settings = self._services.settings
        return PanelState(
            self.user_id,
            self.table,
            language_of(settings, self.user_id, self.locale),
            self.hand.selection,
            self.notice,
            self.more,
            by_suit=settings.get(self.user_id, SORT) == "suit",
            emojis=self._services.emojis.ids,
            tap=self.tap,
            hurry=self._clock.now() >= self._warning_time(),
            expiring=not fresh_token and self._expiring() and self._under_way(),
            game_state=self.game_state,
        )

    def _under_way(self) -> bool:
        return self.table is not None and self.table.phase in (Phase.LOBBY, Phase.PLAYING)

    def _expiring(self) -> bool:
        return self._message is not None and self._clock.now() >= self._message.expires - _LAST_PUSH_SECONDS

    def _warning_time(self) -> float:
        table = self.table
        if table and table.timed and table.seat_of(self.user_id) in table.people_to_act:
            return timing.warning_time(table)
        return float("inf")


def _draw(state: PanelState) -> Screen:
    with speaking(state.language):
        try:
            return panel_screen(state)
        except Exception:
            log.exception("A panel could not be drawn")
            return bare_panel_screen(state)
