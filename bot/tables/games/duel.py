"""Duel, in the form that a table runs."""

from __future__ import annotations

from dataclasses import dataclass

from bot.storage.records import DealRecord, GameName, Result, TableRecord
from bot.tables.games.contract import computer_seed
from engine.cards import Card, card_codes, parse_cards
from engine.duel import Duel, DuelView, choose_card


@dataclass(frozen=True)
class DuelGame:
    _duel: Duel
    _open: bool

    @classmethod
    def deal(cls, table: TableRecord) -> DealRecord:
        duel = Duel.deal(table.seed)
        return DealRecord(
            table.game_name, "{}", table.seed, tuple(map(card_codes, duel.hands)), card_codes(duel.deck)
        )

    @classmethod
    def replay(cls, deal: DealRecord) -> DuelGame:
        duel = Duel(parse_cards(deal.deck), deal.seed)
        for seat, move, _cause in deal.moves:
            duel.choose(seat, Card.parse(move))
        return cls(duel, deal.game is GameName.OPEN_DUEL)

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
    def trick_began(self) -> int:
        return self.turn_token

    @property
    def outcome(self) -> tuple[Result, ...]:
        winner = self._duel.winner
        return tuple(Result(0, seat == winner, winner is None) for seat in range(2) if self._duel.finished)

    def view(self, seat: int | None = None) -> DuelView:
        return self._duel.view(seat)

    def after(self, seat: int, move: str) -> DuelGame:
        duel = self._duel.copy()
        duel.choose(seat, Card.parse(move))
        return DuelGame(duel, self._open)

    def move_on_timeout(self, seat: int) -> str:
        return self.view(seat).hand[0].code

    def can_only_pass(self, seat: int) -> bool:
        return False

    def computer_move(self, seat: int, level: str) -> str:
        return choose_card(self.view(seat), computer_seed(self._duel.seed, self.turn_token, seat)).code
