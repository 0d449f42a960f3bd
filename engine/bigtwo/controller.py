"""The flow of one deal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial
from itertools import combinations

from engine.bigtwo.dealer import Dealer
from engine.bigtwo.listing import plays_beating, plays_in
from engine.bigtwo.players import Player
from engine.bigtwo.plays import Play
from engine.bigtwo.rules import CLASSIC, LARGEST_HAND, SEAT_COUNTS, SEATS, Rules
from engine.bigtwo.view import Move, Strategy, View, must_guard, next_with_cards
from engine.cards import Card, Hand, cards_in
from engine.refusal import Reason, Refusal

_NOBODY: frozenset[int] = frozenset()
_PASSES = tuple(Move(seat, None) for seat in range(SEATS))  # Most moves are passes, so each is made once.
_view_of = partial(tuple.__new__, View)  # What `View(*fields)` does, in half the time.


class GameController:
    """One deal, from the dealt hands to the penalties. The holder of the lowest card opens.

    A seat named as `opener`, such as the last winner's, opens instead, and with anything.
    """

    def __init__(
        self,
        rules: Rules,
        hands: Iterable[Iterable[Card]],
        seed: bytes | None = None,
        opener: int | None = None,
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.players = tuple(Player(cards) for cards in hands)
        self.dealt = tuple(tuple(player.hand) for player in self.players)
        if len(self.dealt) not in SEAT_COUNTS or not all(
            1 <= len(hand) <= LARGEST_HAND for hand in self.dealt
        ):
            raise ValueError(f"a deal needs 2 to 4 hands of 1 to {LARGEST_HAND} cards")
        if any(a.hand.mask & b.hand.mask for a, b in combinations(self.players, 2)):
            raise ValueError("a card is in two hands")

        if opener is not None and not 0 <= opener < len(self.dealt):
            raise ValueError(f"there is no seat {opener}")

        # By seat, kept ready for the views. A seat's plays are listed on first need, and then only thinned.
        self._hands = [tuple(sorted(hand, key=rules.strength)) for hand in self.dealt]
        self._counts = tuple(map(len, self.dealt))
        self._seat_after = (*range(1, len(self.dealt)), 0)
        self._plays: list[tuple[Play, ...] | None] = [None] * len(self.dealt)

        strengths = [rules.strength(hand[0]) for hand in self._hands]
        holder = strengths.index(min(strengths))
        lowest = self._hands[holder][0]
        # The card that the first play must contain, until it is made.
        self.opening_card = lowest if opener is None and rules.open_with_lowest else None
        self.opener = self.turn = holder if opener is None else opener
        self.trick_began = 0  # How many moves had been made when the present trick was led.
        self.history: tuple[Move, ...] = ()
        self.winner: int | None = None  # The first to go out, named once the deal is over.
        self._to_beat: Play | None = None
        self._played_by: int | None = None
        self._passed = _NOBODY
        self._guard_card = self._find_guard_card()

    @classmethod
    def deal(
        cls,
        rules: Rules = CLASSIC,
        players: int = SEATS,
        seed: int | bytes | None = None,
        opener: int | None = None,
    ) -> GameController:
        """Shuffle and deal. With no seed, a secret one is drawn."""
        if players not in SEAT_COUNTS:
            raise ValueError(f"Big Two is played by 2 to 4, not {players}")
        dealer = Dealer(rules)
        seed = dealer.shuffle(seed)
        hands = [Hand() for _ in range(players)]
        dealer.deal_out(hands)
        return cls(rules, hands, seed, opener)

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def penalties(self) -> tuple[int, ...]:
        """One number a seat: all 0 until the deal ends."""
        return tuple(player.penalty for player in self.players)

    def view(self, seat: int | None = None) -> View:
        """What `seat` may know; with no seat, what a spectator may."""
        if seat == self.turn and self.winner is None:
            hand, must_include = self._hands[seat], self.opening_card
            legal_plays, may_pass = self._legal_plays(seat), self._objection(None) is None
        elif seat is None or 0 <= seat < len(self.players):
            hand, must_include = () if seat is None else self._hands[seat], None
            legal_plays, may_pass = (), False
        else:
            raise ValueError(f"there is no seat {seat}")
        fields = (
            self.rules,
            seat,
            hand,
            self._counts,
            self.turn,
            self._to_beat,
            self._played_by,
            self._passed,
            self.history,
            legal_plays,
            may_pass,
            must_include,
        )
        return _view_of(fields)

    def check(self, seat: int, play: Play | None) -> None:
        """Raise the Refusal that `apply` would raise, and change nothing."""
        if self.winner is not None:
            raise Refusal(Reason.DEAL_OVER)
        if seat != self.turn:
            raise Refusal(Reason.NOT_YOUR_TURN)
        if play is not None:
            if play.rules is not self.rules and play.rules.differences(self.rules):
                raise ValueError("that play was made under other rules")
            if missing := play.mask & ~self.players[seat].hand.mask:
                raise Refusal(Reason.NOT_IN_HAND, sorted(cards_in(missing), key=self.rules.strength))
        if reason := self._objection(play):
            if reason is Reason.MUST_INCLUDE and self.opening_card:
                raise Refusal(reason, [self.opening_card])
            if reason is Reason.MUST_GUARD and self._guard_card:
                raise Refusal(reason, [self._guard_card])
            raise Refusal(reason, play.cards if play else ())

    def apply(self, seat: int, play: Play | None) -> None:
        """Make a play, or pass with None."""
        self.check(seat, play)
        if play is None:
            self.history += (_PASSES[seat],)
            self._passed |= {seat}
        else:
            self.history += (Move(seat, play),)
            self._lay_down(seat, play)
        if self._counts[seat] or not self.rules.ends_deal(self._counts):
            self._next_turn()
        else:
            self._finish()

    def play(self, strategies: Sequence[Strategy]) -> None:
        """Play to the end, with one strategy a seat."""
        if len(strategies) != len(self.players):
            raise ValueError(f"{len(self.players)} seats need {len(self.players)} strategies")
        while self.winner is None:
            self.apply(self.turn, strategies[self.turn].choose(self.view(self.turn)))

    def copy(self) -> GameController:
        """The same position, to be played on without changing this one."""
        twin = copy(self)
        twin._hands, twin._plays = list(self._hands), list(self._plays)
        twin.players = tuple(Player(player.hand) for player in self.players)
        for player, penalty in zip(twin.players, self.penalties, strict=True):
            player.add_penalty(penalty)
        return twin

    def _objection(self, play: Play | None) -> Reason | None:
        """The one judge of a move from the hand of the seat to move."""
        to_beat, guard_card = self._to_beat, self._guard_card
        if play is None:
            if to_beat is None:
                return Reason.MUST_LEAD
            could_block = guard_card and Play([guard_card], self.rules).beats(to_beat)
            return Reason.MUST_GUARD if could_block else None
        if self.opening_card:
            return None if self.opening_card.bit & play.mask else Reason.MUST_INCLUDE
        if to_beat is not None and not play.beats(to_beat):
            if play.answers(to_beat):
                return Reason.TOO_WEAK
            return Reason.WRONG_KIND if len(play) == len(to_beat) else Reason.WRONG_SIZE
        if guard_card and len(play) == 1 and play.top != guard_card:
            return Reason.MUST_GUARD
        return None

    def _find_guard_card(self) -> Card | None:
        """The highest card of the seat to move, if the next seat is down to one."""
        return self._hands[self.turn][-1] if must_guard(self.rules, self.turn, self._counts) else None

    def _legal_plays(self, seat: int) -> tuple[Play, ...]:
        plays = self._plays[seat]
        if plays is None:
            plays = self._plays[seat] = plays_in(self._hands[seat], self.rules)
        if self.opening_card or self._guard_card:
            return self._allowed(plays)
        return plays if self._to_beat is None else plays_beating(self._to_beat, plays)

    def _allowed(self, plays: Iterable[Play]) -> tuple[Play, ...]:
        return tuple([play for play in plays if self._objection(play) is None])

    def _lay_down(self, seat: int, play: Play) -> None:
        gone = play.mask
        self.players[seat].hand.discard(gone)
        self._hands[seat] = tuple([card for card in self._hands[seat] if not card.bit & gone])
        self._counts = tuple(map(len, self._hands))
        if plays := self._plays[seat]:
            self._plays[seat] = tuple([other for other in plays if not other.mask & gone])
        self._to_beat, self._played_by, self.opening_card = play, seat, None
        if not self.rules.lock_out:
            self._passed = _NOBODY

    def _next_turn(self) -> None:
        turn = self._seat_after[self.turn]
        while turn != self._played_by and (turn in self._passed or not self._counts[turn]):
            turn = self._seat_after[turn]
        if turn == self._played_by:
            self.trick_began = len(self.history)
            self._to_beat, self._played_by, self._passed = None, None, _NOBODY
            if not self._counts[turn]:
                turn = next_with_cards(turn, self._counts)
        self.turn = turn
        if self.rules.last_card_guard:
            self._guard_card = self._find_guard_card()

    def _finish(self) -> None:
        out = self.view().out if self.rules.for_places else (self.turn,)
        self.winner = out[0]
        hands = [player.hand for player in self.players]
        penalties = Dealer(self.rules).score(hands, map(len, self.dealt), out)
        for player, penalty in zip(self.players, penalties, strict=True):
            player.add_penalty(penalty)
