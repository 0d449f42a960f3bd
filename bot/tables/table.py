"""The state of one table. It never changes: each step returns a new one."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from bot.runtime.clock import HOUR
from bot.storage.records import Ending, Person, Phase, Presence, Result, Seat, TableRecord
from bot.tables.games import GAMES
from bot.tables.games.contract import Game, Position
from bot.tables.mode import ORDINARY_MODE, Mode
from bot.tables.options import SIZE, TURN, Option, Value
from bot.tables.refusal import TableReason, TableRefusal

Seen = TypeVar("Seen")


@dataclass(frozen=True, kw_only=True)
class Table(TableRecord):
    """What is stored, with its mode and the position that its deal has reached."""

    mode: Mode = field(default=ORDINARY_MODE, compare=False)
    position: Position | None = field(default=None, compare=False)

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def size(self) -> int:
        return SIZE.of(self)

    @property
    def turn_seconds(self) -> int:
        return TURN.of(self)

    @property
    def is_slow(self) -> bool:
        """Its people are seldom there together."""
        return self.turn_seconds >= HOUR and self.mode.has_clock

    @cached_property
    def host(self) -> Person | None:
        """Even while their seat is only reserved. If they have gone, the next person, here if any is."""
        if not self.mode.has_host:
            return None
        start = self.seat_of(self.host_id) or 0
        seats = [seat for seat in self.seats[start:] + self.seats[:start] if seat.person]
        staying = [seat for seat in seats if seat.presence is not Presence.AWAY]
        first = (seat for seat in staying if seat.attended or seat.user_id == self.host_id)
        return next(first, staying[0]).person if staying else None

    @cached_property
    def paused(self) -> bool:
        return self.paused_until is not None

    @cached_property
    def alone(self) -> bool:
        """One person, and computers."""
        return sum(seat.person is not None for seat in self.seats) == 1

    @property
    def attending(self) -> int:
        return sum(seat.attended for seat in self.seats)

    @property
    def group_id(self) -> int:
        return self.group.id or self.id

    @property
    def has_waiting_list(self) -> bool:
        return self.channel_id is not None and self.mode.has_host and not self.game.by_invitation

    @property
    def earlier_at_these_seats(self) -> tuple[tuple[int, ...], ...]:
        return self.earlier[self.match_seats.reseated_after :]

    @cached_property
    def anyone_ready(self) -> bool:
        return any(seat.ready and seat.attended for seat in self.seats)

    @cached_property
    def away(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.presence is Presence.AWAY)

    @cached_property
    def scored(self) -> bool:
        return self.deal is not None and bool(self.deal.results)

    @cached_property
    def timed(self) -> bool:
        """Someone alone with computers keeps nobody waiting, so has no clock, unless already drifting off."""
        here = [seat for seat in self.seats if seat.attended]
        return len(here) > 1 or any(seat.timeouts for seat in here) or not self.mode.has_host

    @cached_property
    def turn_token(self) -> int | None:
        return self.position.turn_token if self.position else None

    @cached_property
    def seats_to_act(self) -> tuple[int, ...]:
        under_way = self.phase is Phase.PLAYING and not self.paused
        return self.position.seats_to_act if self.position and under_way else ()

    @cached_property
    def people_to_act(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats_to_act if self.seats[seat].attended and not self.ending)

    @cached_property
    def computers_to_act(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats_to_act if seat not in self.people_to_act)

    @cached_property
    def _seat_numbers(self) -> dict[int | None, int]:
        return {seat.user_id: number for number, seat in enumerate(self.seats) if seat.person}

    def view(self, view_type: type[Seen], seat: int | None = None) -> Seen:
        """For code that knows one game."""
        view = self.position.view(seat) if self.position else None
        if not isinstance(view, view_type):
            raise TableRefusal(TableReason.NO_DEAL)
        return view

    def seat_of(self, user_id: int) -> int | None:
        return self._seat_numbers.get(user_id)

    def presence_of(self, user_id: int) -> Presence | None:
        seat = self.seat_of(user_id)
        return None if seat is None else self.seats[seat].presence

    def is_waiting(self, user_id: int) -> bool:
        return any(person.id == user_id for person in self.group.waiting)

    def has_place(self, user_id: int) -> bool:
        """A seat, or a place on the waiting list."""
        return user_id in self._seat_numbers or self.is_waiting(user_id)

    def includes(self, user_id: int) -> bool:
        """Whether they have a place, or have just lost one without asking to."""
        return self.has_place(user_id) or user_id in self.left_out

    @property
    def left_out(self) -> list[int]:
        """The ids of those who have just lost their place without asking to, and have taken no other."""
        loser = self.arrangements.sitting_out
        ids = (*self.arrangements.dealt_out, *([loser.id] if loser else []))
        return [user_id for user_id in ids if not self.has_place(user_id)]

    def queued_move(self, seat: int) -> str | None:
        """None once the trick that it was meant for is over."""
        when = self.seats[seat].queued_at
        is_current = when is not None and self.position is not None and when >= self.position.trick_began
        return self.seats[seat].queued_move if is_current else None

    def is_out(self, user_id: int) -> bool:
        """Whether they have played their last card in a deal that goes on."""
        seat = self.seat_of(user_id)
        return seat is not None and self.position is not None and self.position.is_out(seat)

    def is_host(self, user_id: int) -> bool:
        return self.host is not None and self.host.id == user_id

    def require_seat(self, user_id: int) -> int:
        if (seat := self.seat_of(user_id)) is None:
            raise TableRefusal(TableReason.NOT_SEATED)
        return seat

    def require_cards(self, user_id: int) -> int:
        """Their seat."""
        if self.is_out(user_id):
            raise TableRefusal(TableReason.ALREADY_OUT)
        return self.require_seat(user_id)

    def require_hosted(self) -> None:
        if self.mode.why_no_host:
            raise TableRefusal(self.mode.why_no_host)

    def require_host(self, user_id: int) -> None:
        self.require_hosted()
        if not self.is_host(user_id):
            raise TableRefusal(TableReason.HOST_ONLY)

    def require_position(self) -> Position:
        """The deal under way, which people can still affect."""
        if self.position is None or self.phase is not Phase.PLAYING:
            raise TableRefusal(TableReason.NO_DEAL)
        if self.ending:
            raise TableRefusal(TableReason.PLAYING_OUT)
        return self.position

    def with_seat(self, number: int, seat: Seat) -> Table:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_group(self, **changes: Any) -> Table:
        return replace(self, group=replace(self.group, **changes))

    def with_arrangements(self, **changes: Any) -> Table:
        return replace(self, arrangements=replace(self.arrangements, **changes))

    def with_option(self, option: Option[Value], value: Value) -> Table:
        return replace(self, options={**self.options, option.name: value})

    def with_results(self, results: tuple[Result, ...]) -> Table:
        assert self.deal
        return replace(self, deal=replace(self.deal, results=results))

    def closed(self, ending: Ending, by: Person | None = None) -> Table:
        return replace(self, phase=Phase.CLOSED, ending=ending, ended_by=by, paused_until=None)
