"""What a panel should show: its table, and what its owner has selected and opened."""

from collections.abc import Iterable, Mapping

from bot.storage.records import Phase, Presence
from bot.tables.mode import ORDINARY_MODE
from bot.tables.settings import CALL_ROLE, SORT
from bot.tables.steps import timing
from bot.tables.table import Table
from bot.ui.languages import language_of
from bot.ui.messages.live import MessageServices
from bot.ui.messages.sight import Moment
from bot.ui.screens.panel_state import PanelPage, PanelRecord, PanelState, Question
from engine import Card, Hand

_REFUSAL_SECONDS = 20
_LIVE = (Phase.LOBBY, Phase.PLAYING)


class PanelContent:
    def __init__(self, user_id: int, services: MessageServices) -> None:
        self.table: Table | None = None
        self.hand = Hand()  # Holds the selection.
        self.mode = ORDINARY_MODE
        self.refusal: str | None = None
        self.refusal_until = 0.0
        self.question: Question | None = None
        self.page = PanelPage.MAIN
        self.switch: str | None = None
        self.records: Mapping[type[PanelRecord], PanelRecord] = {}
        self.locale = ""  # Discord's, as of its owner's last tap.
        self.tap = 0
        self.left = False  # Its owner gave up their seat, and wasn't just dealt out.
        self.stranded = False
        self._user_id = user_id
        self._services = services
        self._core = services.core
        self._seat: int | None = None
        self._last_result: Table | None = None

    def follow(self, table: Table, *, keep_page: bool) -> None:
        before, self.table, self._seat = self.table, table, table.seat_of(self._user_id)
        self.mode = table.mode
        self.left &= self._seat is None and not table.is_waiting(self._user_id)
        self.stranded &= not table.has_place(self._user_id)
        same_table = before is not None and before.id == table.id
        same_phase = before is not None and same_table and before.phase is table.phase
        if before != table:  # Whatever it said may no longer hold.
            self.refusal = None
        if not (before and same_phase and before.seats == table.seats):
            self.question = None
        if before and same_phase and before.turn_token == table.turn_token:
            return
        if not same_table:
            played = before is not None and before.scored and before.seat_of(self._user_id) is not None
            self._last_result = before if played and table.phase is Phase.LOBBY else None
        still_choosing = self.page is PanelPage.OPTIONS and table.phase is not Phase.PLAYING
        if not (same_phase or still_choosing) or (self._seat in table.people_to_act and not keep_page):
            self.page = PanelPage.MAIN
        selection = self.hand.selection if same_table else ()
        self.hand = Hand(table.position.hand(self._seat) if table.position and self._seat is not None else ())
        self.select(selection)

    def select(self, cards: Iterable[Card]) -> None:
        """Those of them that are in the hand, and no others."""
        self.hand.clear_selection()
        for card in cards:
            if card in self.hand:
                self.hand.toggle(card)

    def refuse(self, text: str) -> None:
        """For a while only, since time alone can make one untrue."""
        self.refusal, self.refusal_until = text, self._core.clock.now() + _REFUSAL_SECONDS

    def keep(self, record: PanelRecord) -> None:
        self.records = {**self.records, type(record): record}

    def back_to_main(self) -> None:
        self.refusal, self.question, self.page = None, None, PanelPage.MAIN

    def open_options(self, switch: str | None = None) -> None:
        self.page, self.switch = PanelPage.OPTIONS, switch

    def close_more(self) -> None:
        if self.page is PanelPage.MORE:
            self.page = PanelPage.MAIN

    def state(self, *, expiring: bool) -> PanelState:
        table, settings, auto_moves = self.table, self._core.settings, self._core.auto_moves
        server_rules = ""
        if table and self.page is PanelPage.OPTIONS:
            server_rules = settings.server_rules(table.guild_id, table.game)
        return PanelState(
            self._user_id,
            table,
            language_of(settings, self._user_id, self.locale),
            self.hand.selection,
            self.refusal if self._core.clock.now() < self.refusal_until else None,
            self.page,
            by_suit=settings.get(self._user_id, SORT) == "suit",
            emojis=self._services.emojis.ids,
            tap=self.tap,
            hurry=self._core.clock.now() >= self.warning_time(),
            expiring=expiring and table is not None and table.phase in _LIVE and table.mode.has_clock,
            auto_move=self._auto_move(),
            offers_auto_pass=table is not None and auto_moves.is_on_offer(table, self._user_id),
            asks_about_passes=table is not None and auto_moves.must_ask(table, self._user_id),
            server_rules=server_rules,
            server_turn=settings.server_turn(table.guild_id) if table and server_rules else 0,
            switch=self.switch,
            last_result=self._last_result,
            left=self.left,
            stranded=self.stranded,
            barred=table is not None and self._core.bars.is_barred(table.guild_id, self._user_id),
            has_role_to_call=table is not None
            and table.phase is Phase.LOBBY
            and bool(settings.get(table.guild_id, CALL_ROLE)),
            mode=self.mode,
            named=table is not None and self._core.focus.needs_naming(table, self._user_id),
            question=self.question,
            records=self.records,
            additions=self._services.drawing.additions,
        )

    def moment(self) -> Moment | None:
        """None if its owner has no need to see it."""
        table, seat = self.table, self._seat
        if table is None or seat is None or table.seats[seat].presence is Presence.AWAY:
            return None
        if seat in table.people_to_act and not self._auto_move():
            return Moment(table.id, table.phase, table.turn_token, awaited=table.mode.has_clock)
        if table.phase is Phase.LOBBY:
            awaited = table.is_host(self._user_id) or not table.seats[seat].attended
        else:
            awaited = table.phase is Phase.RESULT and table.mode.has_clock and not table.seats[seat].ready
        return None if table.phase is Phase.CLOSED else Moment(table.id, table.phase, None, awaited)

    def warning_time(self) -> float:
        table = self.table
        if table and table.timed and self._seat in table.people_to_act:
            return timing.warning_time(table)
        return float("inf")

    def _auto_move(self) -> str | None:
        table, seat = self.table, self._seat
        return None if table is None or seat is None else self._core.auto_moves.move_for(table, seat)
