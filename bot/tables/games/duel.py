"""Duel, in the form that a table runs."""

from __future__ import annotations

from dataclasses import dataclass

from bot.storage.records import DealRecord, Result, TableRecord
from bot.tables.games.contract import Game, Position, RankedBy, computer_seed
from bot.tables.options import SIZE
from engine.cards import Card, card_codes, parse_cards
from engine.duel import Duel, DuelView, choose_card


@dataclass(frozen=True)
class DuelPosition(Position):
    _duel: Duel
    _open: bool

    @property
    def laid_open(self) -> Duel | None:
        """The deck and the hands, if they are no secret."""
        return self._duel if self._open or self._duel.finished else None

    @property
    def seats_to_act(self) -> tuple[int, ...]:
        return self._duel.waiting_for

    @property
    def turn_token(self) -> int:
        return len(self._duel.tricks)  # Both seats act at once, so a turn is a trick.

    @property
    def outcome(self) -> tuple[Result, ...]:
        if not self._duel.finished:
            return ()
        winner = self._duel.winner
        return tuple(Result(0, won=seat == winner, drew=winner is None) for seat in range(2))

    def hand(self, seat: int) -> tuple[Card, ...]:
        return self._duel.hands[seat]

    def view(self, seat: int | None = None) -> DuelView:
        return self._duel.view(seat)

    def after(self, seat: int, move: str) -> DuelPosition:
        duel = self._duel.copy()
        duel.choose(seat, Card.parse(move))
        return DuelPosition(duel, self._open)

    def move_on_timeout(self, seat: int) -> str:
        return self.hand(seat)[0].code

    def computer_move(self, seat: int, level: str) -> str:
        return choose_card(self.view(seat), computer_seed(self._duel.seed, self.turn_token, seat)).code


class DuelGame(Game):
    by_invitation = True

    def __init__(self, name: str, *, laid_open: bool) -> None:
        self.name = name
        self.ranked_by = RankedBy.NOTHING if laid_open else RankedBy.WINS
        self.fixed_options = {SIZE.name: 2}
        self._laid_open = laid_open

    def deal(self, table: TableRecord, seats: int) -> DealRecord:
        duel = Duel.deal(table.seed)
        hands = tuple(map(card_codes, duel.hands))
        return DealRecord(self.name, "{}", table.seed, hands, deck=card_codes(duel.deck))

    def replay(self, deal: DealRecord) -> DuelPosition:
        duel = Duel(parse_cards(deal.deck), deal.seed)
        for seat, move, _cause in deal.moves:
            duel.choose(seat, Card.parse(move))
        return DuelPosition(duel, self._laid_open)


DUEL = DuelGame("duel", laid_open=False)
OPEN_DUEL = DuelGame("open-duel", laid_open=True)
