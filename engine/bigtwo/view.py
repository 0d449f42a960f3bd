"""What one seat, or a spectator, may know about a deal."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.bigtwo.plays import Play
from engine.bigtwo.rules import Rules
from engine.cards import ALL_CARDS, Card, mask_of


class Move(NamedTuple):
    seat: int
    play: Play | None  # None is a pass.


def next_with_cards(seat: int, counts: Sequence[int]) -> int:
    seat = (seat + 1) % len(counts)
    return seat if counts[seat] else next_with_cards(seat, counts)


def must_guard(rules: Rules, seat: int, counts: Sequence[int]) -> bool:
    """Whether the last-card guard binds this seat."""
    return rules.last_card_guard and counts[next_with_cards(seat, counts)] == 1


class View(NamedTuple):
    """A snapshot that holds no hidden card, and nothing that leads to one."""

    rules: Rules
    seat: int | None  # None for a spectator, whose hand is empty.
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    turn: int
    to_beat: Play | None
    played_by: int | None  # Who made `to_beat`.
    passed: frozenset[int]  # Who has passed on it; with lock-out, in this trick.
    history: tuple[Move, ...]
    legal_plays: tuple[Play, ...]  # Fewest cards first, then weakest. Empty out of turn.
    may_pass: bool
    must_include: Card | None  # The opening card, shown to the opener alone.

    @property
    def legal_moves(self) -> tuple[Play | None, ...]:
        """The legal plays, and then the pass if it is allowed."""
        return (*self.legal_plays, None) if self.may_pass else self.legal_plays

    @property
    def finished(self) -> bool:
        return self.rules.ends_deal(self.counts)

    @property
    def is_locked_out(self) -> bool:
        """Whether the seat has passed, and by the rules has no more turns in this trick."""
        return self.rules.lock_out and self.seat in self.passed

    @property
    def next_seat(self) -> int:
        """The first seat after the one to move that still has cards, locked out or not."""
        return next_with_cards(self.turn, self.counts)

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have no cards left, in the order that they went out."""
        if 0 not in self.counts:
            return ()
        last_moved = {move.seat: number for number, move in enumerate(self.history)}
        empty = [seat for seat, count in enumerate(self.counts) if not count]
        return tuple(sorted(empty, key=last_moved.__getitem__))

    @property
    def unseen(self) -> list[Card]:
        """The cards that are neither in this hand nor played, in the classic order."""
        seen = mask_of(self.hand) | sum(move.play.mask for move in self.history if move.play)
        return [card for card in ALL_CARDS if not card.bit & seen]

    @property
    def unseen_highest_first(self) -> list[Card]:
        """By the order of this deal's rules."""
        return sorted(self.unseen, key=self.rules.strength, reverse=True)


class Strategy(Protocol):
    def choose(self, view: View) -> Play | None:
        """One of `view.legal_plays`, or None to pass."""
