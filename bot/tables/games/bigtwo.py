"""Big Two, in the form that a table runs."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from bot.storage.records import PASS, DealRecord, Result, TableRecord
from bot.tables.games.contract import Game, Position, RankedBy, computer_seed
from bot.tables.options import COMMON_OPTIONS, Option, Setting
from engine import Card, GameController, Play, Reason, Refusal, Rules, Strategy, View, strategy
from engine.bigtwo.outlook import visibly_cannot_answer
from engine.bigtwo.rules import PRESETS, SWITCHES
from engine.cards import card_codes, parse_cards
from engine.computers.manners import Polite

TRACKER = Option("tracker", (True, False), True)
HINTS = Option("hints", (False, True), False)  # Someone alone has them anyway.

PRESET = Setting("rules", "classic", tuple(PRESETS))
AS_IN_PRESET = "preset"
_POSITIONS = {switch: {str(each): each for each in positions} for switch, positions in SWITCHES.items()}
RULE_SWITCHES = {
    switch: Setting(f"rule_{switch}", AS_IN_PRESET, (AS_IN_PRESET, *codes))
    for switch, codes in _POSITIONS.items()
}


@dataclass(frozen=True)
class BigTwoPosition(Position):
    _controller: GameController
    _views: dict[int | None, View] = field(default_factory=dict, init=False)  # Every tap needs one.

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
        game = self._controller
        return tuple(
            Result(player.penalty, seat == game.winner, caught=len(player.hand) == len(game.dealt[seat]))
            for seat, player in enumerate(game.players)
        )

    def hand(self, seat: int) -> tuple[Card, ...]:
        return self.view(seat).hand

    def view(self, seat: int | None = None) -> View:
        if seat not in self._views:
            self._views[seat] = self._controller.view(seat)
        return self._views[seat]

    def after(self, seat: int, move: str) -> BigTwoPosition:
        controller = self._controller.copy()
        controller.apply(seat, decode_move(move, controller.rules))
        return BigTwoPosition(controller)

    def move_on_timeout(self, seat: int) -> str:
        view = self.view(seat)
        return encode_move(None if view.may_pass else view.legal_plays[0])

    def is_out(self, seat: int) -> bool:
        return not (self._controller.finished or self._controller.players[seat].hand)

    def can_only_pass(self, seat: int) -> bool:
        return not self.view(seat).legal_plays

    def check_ahead(self, seat: int, move: str) -> None:
        view = self.view(seat)
        if view.is_locked_out:
            raise Refusal(Reason.NOT_YOUR_TURN)
        play = Play.parse(move, view.rules)
        if missing := [card for card in play.cards if card not in view.hand]:
            raise Refusal(Reason.NOT_IN_HAND, missing)
        if view.to_beat and not play.beats(view.to_beat):
            raise Refusal(Reason.TOO_WEAK, play.cards)

    @property
    def visibly_must_pass(self) -> bool:
        return not self._controller.finished and visibly_cannot_answer(self.view())

    def computer_move(self, seat: int, level: str) -> str:
        return encode_move(self._computer(seat, level).choose(self.view(seat)))

    def polite_move(self, seat: int, level: str) -> str:
        if level == "beginner":  # It knows no manners.
            return self.computer_move(seat, level)
        return encode_move(Polite(self._computer(seat, level)).choose(self.view(seat)))

    def _computer(self, seat: int, level: str) -> Strategy:
        return strategy(level, computer_seed(self._controller.seed, self.turn_token, seat))


class BigTwo(Game):
    name = "bigtwo"
    ranked_by = RankedBy.PENALTY
    has_passes = True
    options = (*COMMON_OPTIONS, TRACKER, HINTS)
    server_settings = (PRESET, *RULE_SWITCHES.values())

    def __init__(self) -> None:
        self.presets = {name: encode_rules(rules) for name, rules in PRESETS.items()}
        self.switches = {switch: tuple(codes) for switch, codes in _POSITIONS.items()}

    def deal(self, table: TableRecord, seats: int) -> DealRecord:
        controller = GameController.deal(decode_rules(table.rules), seats, table.seed, table.opener)
        hands, free_lead = tuple(map(card_codes, controller.dealt)), table.opener is not None
        return DealRecord(
            self.name, table.rules, table.seed, hands, opener=controller.opener, free_lead=free_lead
        )

    def replay(self, deal: DealRecord) -> BigTwoPosition:
        rules, opener = decode_rules(deal.rules), deal.opener if deal.free_lead else None
        controller = GameController(rules, map(parse_cards, deal.hands), deal.seed, opener)
        for seat, move, _cause in deal.moves:
            controller.apply(seat, decode_move(move, rules))
        return BigTwoPosition(controller)

    def server_rules(self, value_of: Callable[[Setting], str]) -> str:
        chosen = {switch: value_of(setting) for switch, setting in RULE_SWITCHES.items()}
        changed = {switch: code for switch, code in chosen.items() if code != AS_IN_PRESET}
        return self.with_switches(self.presets[value_of(PRESET)], changed)

    def same_rules(self, one: str, other: str) -> bool:
        return not decode_rules(one).differences(decode_rules(other))

    def positions(self, rules: str) -> Mapping[str, str]:
        return {switch: str(getattr(decode_rules(rules), switch)) for switch in SWITCHES}

    def with_switches(self, rules: str, positions: Mapping[str, str]) -> str:
        changed: dict[str, Any] = {switch: _POSITIONS[switch][code] for switch, code in positions.items()}
        return encode_rules(replace(decode_rules(rules), **changed)) if changed else rules

    def winner_opens(self, rules: str) -> bool:
        return decode_rules(rules).next_opener == "last-winner"

    def is_competitive(self, table: TableRecord) -> bool:
        """Asked as the cards are dealt, so that nothing is a way out of a bad deal."""
        return sum(seat.person is not None for seat in table.seats) > 1 and not HINTS.of(table)


_STORED_RULES = TypeAdapter(dict[str, str | bool])


def encode_rules(rules: Rules) -> str:
    """Every switch is spelt out, so that a stored deal outlives any change to its preset."""
    return json.dumps({"preset": rules.name} | {switch: getattr(rules, switch) for switch in SWITCHES})


@lru_cache
def decode_rules(text: str) -> Rules:
    """A switch that is missing is newer than the text. It takes its default, and not the preset's value."""
    switches = _STORED_RULES.validate_json(text)
    defaults = {switch: getattr(Rules(), switch) for switch in SWITCHES}
    return Rules.preset(str(switches.pop("preset", "")), **defaults | switches)


def encode_move(play: Play | None) -> str:
    return PASS if play is None else card_codes(play.cards)


def decode_move(move: str, rules: Rules) -> Play | None:
    return None if move == PASS else Play.parse(move, rules)


BIG_TWO = BigTwo()
