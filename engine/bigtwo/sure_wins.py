"""Exact search for a win that no cards can stop, from what one seat knows.

The others are taken as one adversary, who may play any unseen cards from any seat that holds enough. Every
such line is possible in some deal, and every deal's lines are among them. They aren't held to the last-card
guard, so a win never rests on what an earlier move gave away.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from engine.bigtwo.listing import plays_in
from engine.bigtwo.plays import Play
from engine.bigtwo.view import Move, View, must_guard
from engine.cards import mask_of


class TooDeep(Exception):
    """The search has looked at as many positions as it was allowed."""


class _Spot(NamedTuple):
    hand: int
    unseen: int
    counts: tuple[int, ...]
    turn: int
    to_beat: Play | None
    played_by: int | None
    passed: frozenset[int]


class SureWins:
    """For the seat to move, in a deal that nobody has gone out of. To win is to go out first."""

    def __init__(self, view: View, most_positions: float = inf) -> None:
        self._view, self._rules, self._seat = view, view.rules, view.turn
        self._own_plays = plays_in(view.hand, view.rules)
        self._positions_left = most_positions
        self._known: dict[tuple[_Spot, bool], bool] = {}
        cards = mask_of(view.hand), mask_of(view.unseen)
        self._start = _Spot(*cards, view.counts, view.turn, view.to_beat, view.played_by, view.passed)

    def wins(self, move: Play | None) -> bool:
        """Whether a win is still sure after this legal move."""
        return self._is_sure(self._after(self._start, move))

    def shortest_way(self) -> list[Play | None]:
        """The fewest sure moves that empty the hand, if the others only pass. Empty if no win is sure."""
        ways: dict[_Spot, list[Play | None]] = {self._start: []}
        while ways:
            longer = {}
            for spot, way in ways.items():
                for move in self._own_moves(spot):
                    if self._is_sure(after := self._after(spot, move)):
                        if not after.hand:
                            return [*way, move]
                        longer[self._after_passes(after)] = [*way, move]
            ways = longer
        return []

    def refutation(self, move: Play | None) -> list[Move]:
        """A way in which this move could fail. It ends on a play that goes out, or that they can't answer."""
        reply: Play | None
        line, spot = [Move(self._seat, move)], self._after(self._start, move)
        while all(spot.counts):
            if spot.turn == self._seat:
                answers = [each for each in self._own_moves(spot) if each]
                if not answers:
                    break
                reply = min(answers, key=lambda play: (self._can_be_beaten(spot, play), -len(play)))
            else:
                reply = next(
                    each for each in self._replies(spot) if not self._is_sure(self._after(spot, each))
                )
            line.append(Move(spot.turn, reply))
            spot = self._after(spot, reply)
        return [line[0], *(each for each in line[1:] if each.play)]

    def _is_sure(self, spot: _Spot) -> bool:
        # A win that holds even if the others may play each card again is proved in far fewer positions.
        return self._holds(spot._replace(unseen=self._start.unseen), again=True) or self._holds(
            spot, again=False
        )

    def _holds(self, spot: _Spot, *, again: bool) -> bool:
        if not all(spot.counts):
            return not spot.hand
        if (known := self._known.get((spot, again))) is None:
            self._positions_left -= 1
            if self._positions_left < 0:
                raise TooDeep
            is_own = spot.turn == self._seat
            afters = (
                self._after(spot, move) for move in (self._own_moves if is_own else self._replies)(spot)
            )
            outcomes: Iterator[bool]
            if again:
                outcomes = (self._holds(after._replace(unseen=spot.unseen), again=True) for after in afters)
            else:
                outcomes = map(self._is_sure, afters)
            known = self._known[spot, again] = any(outcomes) if is_own else all(outcomes)
        return known

    def _own_moves(self, spot: _Spot) -> list[Play | None]:
        """The strongest first, as the likeliest to win."""
        if spot is self._start:
            return [*reversed(self._view.legal_plays), *([None] if self._view.may_pass else [])]
        held = [play for play in self._own_plays if play.mask & spot.hand == play.mask]
        plays = spot.to_beat.beaten_by(held) if spot.to_beat else held
        may_pass = spot.to_beat is not None
        if must_guard(self._rules, spot.turn, spot.counts):
            highest = max((play for play in held if len(play) == 1), key=lambda play: play.strength)
            may_pass &= highest not in plays
            plays = [play for play in plays if len(play) > 1 or play is highest]
        return [*reversed(plays), *([None] if may_pass else [])]

    def _replies(self, spot: _Spot) -> Iterator[Play | None]:
        """The likeliest to stop a win come first: a pass on one another's play, and then the longest."""
        to_beat, held = spot.to_beat, spot.counts[spot.turn]
        is_theirs = to_beat is not None and spot.played_by != self._seat
        if is_theirs:
            yield None
        for size in range(min(held, 5), 0, -1):
            if to_beat is None or size == len(to_beat) or (size == 5 and self._rules.bombs):
                for play in self._unseen_plays[size]:
                    if to_beat and play.strength < to_beat.strength:
                        break
                    if play.mask & spot.unseen == play.mask and (to_beat is None or play.beats(to_beat)):
                        yield play
        if to_beat and not is_theirs:
            yield None

    @cached_property
    def _unseen_plays(self) -> dict[int, list[Play]]:
        """By size, the strongest first."""
        plays = plays_in(self._view.unseen, self._rules)[::-1]
        return {size: [play for play in plays if len(play) == size] for size in range(1, 6)}

    def _can_be_beaten(self, spot: _Spot, play: Play) -> bool:
        after = self._after(spot, play)
        while after.to_beat is play and all(after.counts):
            if any(self._replies(after)):
                return True
            after = self._after(after, None)
        return False

    def _after_passes(self, spot: _Spot) -> _Spot:
        """Someone who has to lead plays their lowest card."""
        while spot.turn != self._seat:
            spot = self._after(spot, None if spot.to_beat else list(self._replies(spot))[-1])
        return spot

    def _after(self, spot: _Spot, move: Play | None) -> _Spot:
        """As `GameController.apply`, which needs to know every hand."""
        hand, unseen, counts, seat, to_beat, played_by, passed = spot
        if move:
            hand, unseen = hand & ~move.mask, unseen & ~move.mask
            counts = (*counts[:seat], counts[seat] - len(move), *counts[seat + 1 :])
            to_beat, played_by, passed = move, seat, passed if self._rules.lock_out else frozenset()
        else:
            passed |= {seat}
        turn = (seat + 1) % len(counts)
        while turn != played_by and turn in passed:
            turn = (turn + 1) % len(counts)
        if turn == played_by:
            to_beat, played_by, passed = None, None, frozenset()
        return _Spot(hand, unseen, counts, turn, to_beat, played_by, passed)
