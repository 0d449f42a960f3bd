"""The flow of one deal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy

from engine.bigtwo.dealer import Dealer
from engine.bigtwo.listing import plays_in
from engine.bigtwo.players import Player
from engine.bigtwo.plays import Play
from engine.bigtwo.rules import CLASSIC, HAND_SIZE, SEATS, Rules
from engine.bigtwo.view import Move, Strategy, View
from engine.cards import Card, Hand, mask_of
from engine.refusal import Reason, Refusal


class GameController:
    """One deal, from the dealt hands to the penalties. The holder of the lowest card opens."""

    def __init__(self, rules: Rules, hands: Iterable[Iterable[Card]], seed: bytes | None = None) -> None:
        self.rules = rules
        self.seed = seed
        self.players = tuple(Player(cards) for cards in hands)
        self.dealt = tuple(tuple(player.hand) for player in self.players)
        if len(self.dealt) != SEATS or not all(1 <= len(hand) <= HAND_SIZE for hand in self.dealt):
            raise ValueError(f"a deal needs {SEATS} hands of 1 to {HAND_SIZE} cards")
        cards = [card for hand in self.dealt for card in hand]
        if mask_of(cards).bit_count() < len(cards):
            raise ValueError("a card is in two hands")

        self._opening_card = min(cards, key=rules.strength)
        self.turn = next(seat for seat, hand in enumerate(self.dealt) if self._opening_card in hand)
        self.history: tuple[Move, ...] = ()
        self.winner: int | None = None
        self._to_beat: Play | None = None
        self._played_by: int | None = None
        self._passed: frozenset[int] = frozenset()
        self._plays: dict[int, tuple[Play, ...]] = {}  # By seat: listed on first need, then only thinned.

    @classmethod
    def deal(
        cls, rules: Rules = CLASSIC, players: int = SEATS, seed: int | bytes | None = None
    ) -> GameController:
        """Shuffle and deal. With no seed, a secret one is drawn."""
        if players != SEATS:
            raise ValueError(f"Big Two is played by {SEATS}, not {players}")
        dealer = Dealer(rules)
        seed = dealer.shuffle(seed)
        hands = [Hand() for _ in range(players)]
        dealer.deal_out(hands)
        return cls(rules, hands, seed)

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def penalties(self) -> tuple[int, ...]:
        """One number a seat: all 0 until the deal ends."""
        return tuple(player.penalty for player in self.players)

    def view(self, seat: int | None = None) -> View:
        """What `seat` may know; with no seat, what a spectator may."""
        if seat is not None and not 0 <= seat < len(self.players):
            raise ValueError(f"there is no seat {seat}")
        to_move = seat == self.turn and not self.finished
        return View(
            rules=self.rules,
            seat=seat,
            hand=() if seat is None else tuple(self.players[seat].hand),
            counts=tuple(len(player.hand) for player in self.players),
            turn=self.turn,
            to_beat=self._to_beat,
            played_by=self._played_by,
            passed=self._passed,
            history=self.history,
            legal_plays=self._legal_plays() if to_move else (),
            may_pass=to_move and self._objection(None) is None,
            must_include=self._opening_card if to_move and not self.history else None,
        )

    def check(self, seat: int, play: Play | None) -> None:
        """Raise the Refusal that `apply` would raise, and change nothing."""
        if self.finished:
            raise Refusal(Reason.DEAL_OVER)
        if seat != self.turn:
            raise Refusal(Reason.NOT_YOUR_TURN)
        if play is not None:
            if play.rules != self.rules:
                raise ValueError("that play was made under other rules")
            if missing := [card for card in play.cards if card not in self.players[seat].hand]:
                raise Refusal(Reason.NOT_IN_HAND, missing)
        if reason := self._objection(play):
            if reason is Reason.MUST_INCLUDE:
                raise Refusal(reason, [self._opening_card])
            raise Refusal(reason, play.cards if play else ())

    def apply(self, seat: int, play: Play | None) -> None:
        """Make a play, or pass with None."""
        self.check(seat, play)
        self.history += (Move(seat, play),)
        if play is None:
            self._passed |= {seat}
        else:
            self._lay_down(seat, play)
        if self.players[seat].has_won:
            self._finish(seat)
        else:
            self._next_turn()

    def play(self, strategies: Sequence[Strategy]) -> None:
        """Play to the end, with one strategy a seat."""
        if len(strategies) != len(self.players):
            raise ValueError(f"{len(self.players)} seats need {len(self.players)} strategies")
        while not self.finished:
            self.apply(self.turn, strategies[self.turn].choose(self.view(self.turn)))

    def copy(self) -> GameController:
        """The same position, to be played on without changing this one."""
        twin = copy(self)
        twin._plays = dict(self._plays)
        twin.players = tuple(Player(player.hand) for player in self.players)
        for player, penalty in zip(twin.players, self.penalties, strict=True):
            player.add_penalty(penalty)
        return twin

    def _objection(self, play: Play | None) -> Reason | None:
        """The one judge of a move from the hand of the seat to move."""
        to_beat = self._to_beat
        if play is None:
            return Reason.MUST_LEAD if to_beat is None else None
        if to_beat is None:
            return None if self.history or self._opening_card in play.cards else Reason.MUST_INCLUDE
        if len(play.cards) != len(to_beat.cards):
            return Reason.WRONG_SIZE
        return None if play.beats(to_beat) else Reason.TOO_WEAK

    def _legal_plays(self) -> tuple[Play, ...]:
        if self.turn not in self._plays:
            self._plays[self.turn] = plays_in(self.players[self.turn].hand, self.rules)
        return tuple(play for play in self._plays[self.turn] if self._objection(play) is None)

    def _lay_down(self, seat: int, play: Play) -> None:
        for card in play.cards:
            self.players[seat].hand.release(card)
        if seat in self._plays:
            self._plays[seat] = tuple(other for other in self._plays[seat] if not other.mask & play.mask)
        self._to_beat, self._played_by, self._passed = play, seat, frozenset()

    def _next_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.players)
        if self.turn == self._played_by:
            self._to_beat, self._played_by, self._passed = None, None, frozenset()

    def _finish(self, winner: int) -> None:
        self.winner = winner
        penalties = Dealer(self.rules).score(player.hand for player in self.players)
        for player, penalty in zip(self.players, penalties, strict=True):
            player.add_penalty(penalty)
