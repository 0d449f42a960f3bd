"""Big Two, in the form that a table runs."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import lru_cache

from bot.storage.records import DealRecord, Result, TableRecord
from bot.tables.games.contract import PASS, computer_seed
from engine import GameController, Play, Rules, View, strategy
from engine.bigtwo.rules import SWITCHES
from engine.cards import card_codes, parse_cards


@dataclass(frozen=True)
class BigTwo:
    _controller: GameController
    _views: dict[int | None, View] = field(default_factory=dict, init=False)  # Every tap needs one.

    @classmethod
    def deal(cls, table: TableRecord) -> DealRecord:
        game = GameController.deal(decode_rules(table.rules), table.size, table.seed, table.opener)
        hands = tuple(map(card_codes, game.dealt))
        return DealRecord(
            table.game_name, table.rules, table.seed, hands, "", game.opener, table.opener is not None
        )

    @classmethod
    def replay(cls, deal: DealRecord) -> BigTwo:
        rules, opener = decode_rules(deal.rules), deal.opener if deal.free_lead else None
        controller = GameController(rules, map(parse_cards, deal.hands), deal.seed, opener)
        for seat, move, _cause in deal.moves:
            controller.apply(seat, decode_move(move, rules))
        return cls(controller)

    @property
    def seats_to_act(self) -> tuple[int, ...]:
        return () if self._controller.finished else (self._controller.turn,)

    @property
    def turn_token(self) -> int:
        return len(self._controller.history)

    @property
    def trick_began(self) -> int:
        return self._controller.trick_began

    @property
    def outcome(self) -> tuple[Result, ...]:
        if not self._controller.finished:
            return ()
        return tuple(
            Result(player.penalty, player.has_won, caught=len(player.hand) == len(dealt))
            for player, dealt in zip(self._controller.players, self._controller.dealt, strict=True)
        )

    def view(self, seat: int | None = None) -> View:
        if seat not in self._views:
            self._views[seat] = self._controller.view(seat)
        return self._views[seat]

    def after(self, seat: int, move: str) -> BigTwo:
        controller = self._controller.copy()
        controller.apply(seat, decode_move(move, controller.rules))
        return BigTwo(controller)

    def move_on_timeout(self, seat: int) -> str:
        view = self.view(seat)
        return encode_move(None if view.may_pass else view.legal_plays[0])

    def can_only_pass(self, seat: int) -> bool:
        return not self.view(seat).legal_plays

    def computer_move(self, seat: int, level: str) -> str:
        computer = strategy(level, computer_seed(self._controller.seed, self.turn_token, seat))
        return encode_move(computer.choose(self.view(seat)))


def encode_rules(rules: Rules) -> str:
    """Every switch is spelt out, so that a stored deal outlives any change to its preset."""
    return json.dumps({"preset": rules.name} | {switch: getattr(rules, switch) for switch in SWITCHES})


@lru_cache
def decode_rules(text: str) -> Rules:
    switches = json.loads(text)
    return Rules.preset(switches.pop("preset"), **switches)


def decode_move(move: str, rules: Rules) -> Play | None:
    return None if move == PASS else Play.parse(move, rules)


def encode_move(play: Play | None) -> str:
    return PASS if play is None else card_codes(play.cards)
