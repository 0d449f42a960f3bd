"""One person's private panel in one channel: what it should show, and getting it there."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

import discord

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.storage.records import Ending, Phase
from bot.tables.games.bigtwo_advice import Hint
from bot.tables.settings import SORT, Settings
from bot.tables.steps import timing
from bot.tables.table import Table
from bot.ui.chore import Chore
from bot.ui.emojis import SuitEmojis
from bot.ui.languages import language_of
from bot.ui.screens.panel import panel_screen
from bot.ui.screens.panel_state import PanelState
from bot.ui.screens.parts import Screen
from bot.ui.transport.faults import DISCORD_FAILURES, Fault, describe, fault_of, may_be_about_an_emoji
from bot.ui.transport.reply import PrivateMessage, Reply
from engine import Card, Hand

log = logging.getLogger(__name__)

_LAST_PUSH_SECONDS = 45  # Before its token runs out, while it can still be told to ask for a tap.
_RETRY_SECONDS = 3

_Send = Callable[[Screen], Awaitable[PrivateMessage | None]]


class PanelKit(NamedTuple):
    """What all panels share."""

    settings: Settings
    emojis: SuitEmojis
    clock: Clock
    background: Background


class Panel:
    def __init__(self, user_id: int, kit: PanelKit, on_rest: Callable[[], None]) -> None:
        self.table: Table | None = None
        self.hand = Hand()  # Holds the selection.
        self.notice: str | None = None
        self.more = False
        self.tracker = False
        self.hint: Hint | None = None
        self.locale = ""  # Discord's, as of its owner's last tap.
        self.tap = 0
        self.depth = 0  # Chat messages below it.
        self.clicks = 0  # Being answered now. Pushes wait for them.
        self._user_id = user_id
        self._kit = kit
        self._clock = kit.clock
        self._on_rest = on_rest
        self._pusher = Chore(self._push, kit.clock, kit.background)
        self._link: PrivateMessage | None = None
        self._shown: PanelState | None = None
        self._in_flight = 0
        self._sends = 0
        self._retried: PanelState | None = None

    @property
    def language(self) -> str:
        return language_of(self._kit.settings, self._user_id, self.locale)

    @property
    def reachable(self) -> bool:
        return self._link is not None and not self._expiring()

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
        if table is None or table.seat_of(self._user_id) is None:
            return False
        # After someone else's Play again, its owner may yet follow.
        return table.phase is not Phase.CLOSED or (table.ending is Ending.REPLACED and self._link is not None)

    def follow(self, table: Table) -> None:
        before, self.table = self.table, table
        same_table = before is not None and before.id == table.id
        if before and same_table and (before.phase, before.turn_token) == (table.phase, table.turn_token):
            return
        self.notice = None
        seat = table.seat_of(self._user_id)
        selection, self.hint = (self.hand.selection, self.hint) if same_table else ((), None)
        self.hand = Hand(table.game.view(seat).hand if table.game else ())
        self.select(selection)

    def select(self, cards: Iterable[Card]) -> None:
        """Those of them that are in the hand, and no others."""
        self.hand.clear_selection()
        for card in cards:
            if card in self.hand:
                self.hand.toggle(card)

    def refresh(self) -> None:
        """Push what has changed, if anything has."""
        if self.clicks or self._in_flight:
            return  # Whichever ends last calls this again.
        if self._link and self._state() != self._shown:
            self._pusher.soon()
            return
        if self._link and self.needed:
            self._pusher.by(self._next_change(self._link))
        else:
            self._pusher.cancel_alarm()
        self._on_rest()

    async def update(self, reply: Reply) -> None:
        """Answer a click on the panel by changing it in place."""
        await self._send(reply.update, fresh_token=True)

    async def open(self, reply: Reply, in_place_of: PrivateMessage | None = None) -> None:
        """Answer with a new panel at the bottom of the channel, and take the old one away."""
        before = in_place_of or self._link
        replaced = await self._send(reply.private, fresh_token=True)
        self.depth = 0
        # Meanwhile a second panel may have been opened. Or this one was tapped, and that link leads here.
        for old in {before, replaced if replaced and not replaced.from_a_tap else None}:
            if old and old.expires > self._clock.now():
                await old.delete()

    async def _push(self) -> None:
        link = self._link
        if link and link.expires <= self._clock.now():
            self._link = None  # Discord counts calls with dead tokens against the host.
        elif link and not (self.clicks or self._in_flight) and (state := self._state()) != self._shown:
            try:
                await self._send(link.edit)
            except DISCORD_FAILURES as error:
                self._push_failed(link, state, error)
                if self._link is link:
                    return
        self.refresh()

    def _push_failed(self, link: PrivateMessage, state: PanelState, error: Exception) -> None:
        fault = fault_of(error)
        level = logging.ERROR if fault is Fault.UNEXPECTED else logging.DEBUG
        log.log(level, "A panel could not be updated: %s", describe(error))
        if fault is Fault.TRANSIENT and state != self._retried:
            self._retried = state
            self._pusher.by(self._clock.now() + _RETRY_SECONDS)
        elif self._link is link:
            self._link = None

    async def _send(self, send: _Send, fresh_token: bool = False) -> PrivateMessage | None:
        """Returns the link that was the live one until now."""
        state = self._state(fresh_token)
        alone = not self._in_flight
        self._in_flight += 1
        self._sends += 1
        number, self._shown = self._sends, None
        try:
            link = await self._with_emojis_if_possible(send, state)
        finally:
            self._in_flight -= 1
        # Sends that crossed may have landed in either order, so then what shows is unknown.
        if alone and number == self._sends:
            self._shown = state
        replaced, self._link = self._link, link or self._link
        return replaced

    async def _with_emojis_if_possible(self, send: _Send, state: PanelState) -> PrivateMessage | None:
        try:
            return await send(panel_screen(state))
        except discord.HTTPException as error:
            if not (state.emojis and may_be_about_an_emoji(error)):
                raise
            self._kit.emojis.refused()
            return await send(panel_screen(state._replace(emojis=())))

    def _state(self, fresh_token: bool = False) -> PanelState:
        return PanelState(
            self._user_id,
            self.table,
            self.language,
            self.hand.selection,
            self.notice,
            self.more,
            self.tracker,
            by_suit=self._kit.settings.get(self._user_id, SORT) == "suit",
            emojis=self._kit.emojis.ids,
            tap=self.tap,
            hint=self.hint,
            hurry=self._clock.now() >= self._warning_time(),
            expiring=not fresh_token and self._expiring() and self._under_way(),
        )

    def _under_way(self) -> bool:
        return self.table is not None and self.table.phase in (Phase.LOBBY, Phase.PLAYING)

    def _expiring(self) -> bool:
        return self._link is not None and self._clock.now() >= self._link.expires - _LAST_PUSH_SECONDS

    def _warning_time(self) -> float:
        table = self.table
        if table and table.timed and table.seat_of(self._user_id) in table.people_to_act:
            return timing.warning_time(table)
        return float("inf")

    def _next_change(self, link: PrivateMessage) -> float:
        """When the passing of time alone will next change it."""
        moments = (self._warning_time(), link.expires - _LAST_PUSH_SECONDS)
        return min([link.expires, *(when for when in moments if when > self._clock.now())])
