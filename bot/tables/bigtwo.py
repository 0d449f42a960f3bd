"""Big Two, in the form that a table runs."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field

from bot.storage.records import DealRecord, Result
from bot.tables.game import PASS
from engine import GameController, Play, Rules, View, strategy
from engine.cards import card_codes, parse_cards

GAME = "bigtwo"


@dataclass(frozen=True)
class BigTwo:
    _controller: GameController
    _views: dict[int | None, View] = field(default_factory=dict, init=False)  # Every tap needs one.

    @classmethod
    def deal(cls, seed: bytes) -> tuple[BigTwo, DealRecord]:
        controller = GameController.deal(Rules.preset("classic"), seed=seed)
        rules = json.dumps({"preset": controller.rules.name})
        return cls(controller), DealRecord(GAME, rules, seed, tuple(map(card_codes, controller.dealt)))

    @classmethod
    def replay(cls, deal: DealRecord) -> BigTwo:
        rules = Rules.preset(json.loads(deal.rules)["preset"])
        controller = GameController(rules, map(parse_cards, deal.hands), deal.seed)
        for seat, move, _cause in deal.moves:
            controller.apply(seat, _read(move, rules))
        return cls(controller)

    @property
    def seats_to_act(self) -> tuple[int, ...]:
        return () if self._controller.finished else (self._controller.turn,)

    @property
    def turn_token(self) -> int:
        return len(self._controller.history)

    @property
    def trick_began(self) -> int:
        history, others = self._controller.history, len(self._controller.players) - 1
        ends = range(len(history), others, -1)
        return next((end for end in ends if not any(move.play for move in history[end - others : end])), 0)

    @property
    def outcome(self) -> tuple[Result, ...]:
        if not self._controller.finished:
            return ()
        return tuple(Result(player.penalty, player.has_won) for player in self._controller.players)

    def view(self, seat: int | None = None) -> View:
        if seat not in self._views:
            self._views[seat] = self._controller.view(seat)
        return self._views[seat]

    def after(self, seat: int, move: str) -> BigTwo:
        controller = self._controller.copy()
        controller.apply(seat, _read(move, controller.rules))
        return BigTwo(controller)

    def move_on_timeout(self, seat: int) -> str:
        view = self.view(seat)
        return move_text(None if view.may_pass else view.legal_plays[0])

    def computer_move(self, seat: int, level: str) -> str:
        # Seeded from the deal, so a restart doesn't change a computer's mind. Hashed, so it can't redeal.
        digest = hashlib.sha256(f"{self._controller.seed!r} {self.turn_token}".encode()).digest()
        return move_text(strategy(level, int.from_bytes(digest[:8])).choose(self.view(seat)))


def _read(move: str, rules: Rules) -> Play | None:
    return None if move == PASS else Play.parse(move, rules)


def move_text(play: Play | None) -> str:
    return PASS if play is None else card_codes(play.cards)
