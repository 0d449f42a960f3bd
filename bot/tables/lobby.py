"""The steps of a table before its deal."""

from dataclasses import replace

from bot.storage.records import Ending, Person, Phase, Presence, Seat
from bot.tables.bigtwo import BigTwo
from bot.tables.denial import Denied, Why
from bot.tables.table import Table
from bot.tables.timing import HOSTS_GRACE, TURN_CHOICES, idle_for
from engine.bigtwo.rules import SEATS

LEVELS = ("random", "easy", "normal")
DEFAULT_LEVEL = "normal"


def new_lobby(
    table_id: int, guild_id: int, channel_id: int, host: Person, turn_seconds: int, locale: str
) -> Table:
    return Table(
        id=table_id,
        guild_id=guild_id,
        channel_id=channel_id,
        opened_by=host.id,
        host_id=host.id,
        level=DEFAULT_LEVEL,
        turn_seconds=turn_seconds,
        locale=locale,
        seats=(Seat(host),),
    )


def start(current: Table | None, lobby: Table) -> Table:
    """Give the channel to `lobby`. A finished deal doesn't stand in its way."""
    if current and current.phase is not Phase.RESULT:
        raise Denied(Why.ALREADY_OPEN)
    return lobby


def play_again(current: Table | None, lobby: Table, person: Person, seed: bytes) -> Table:
    """Seat `person` for the channel's next deal, in `lobby` if nobody has opened one yet."""
    if current is None:
        return lobby
    if current.phase is Phase.RESULT:
        if current.seat_of(person.id) is None:
            raise Denied(Why.NOT_A_PLAYER)
        reserved = tuple(Seat(seat.person, Presence.RESERVED) for seat in current.seats if seat.attended)
        current = replace(
            lobby,
            seats=reserved,
            host_id=current.host_id,
            level=current.level,
            turn_seconds=current.turn_seconds,
            tracker=current.tracker,
        )
    return join(current, person, seed)


def join(table: Table, person: Person, seed: bytes) -> Table:
    presence = table.presence_of(person.id)
    if presence is Presence.RESERVED:
        return _deal_if_all_answered(table.with_seat(table.require_seat(person.id), Seat(person)), seed)
    if presence:
        return table
    _require_lobby(table)
    if len(table.seats) == SEATS:
        raise Denied(Why.SEATS_RESERVED if _awaits_answers(table) else Why.TABLE_FULL)
    return replace(table, seats=(*table.seats, Seat(person)))


def give_up_seat(table: Table, user_id: int, seed: bytes) -> Table:
    leaver = table.seats[table.require_seat(user_id)]
    table = replace(table, seats=tuple(seat for seat in table.seats if seat is not leaver))
    if table.host is None:
        return table.closed(Ending.ABANDONED)
    if table.host_id == user_id:
        table = replace(table, host_id=table.host.id)
    return _deal_if_all_answered(table, seed) if leaver.presence is Presence.RESERVED else table


def choose_level(table: Table, user_id: int, level: str) -> Table:
    _require_host_of_lobby(table, user_id)
    if level not in LEVELS:
        raise Denied(Why.UNKNOWN_CHOICE)
    return replace(table, level=level)


def choose_turn_time(table: Table, user_id: int, seconds: int) -> Table:
    _require_host_of_lobby(table, user_id)
    if seconds not in TURN_CHOICES:
        raise Denied(Why.UNKNOWN_CHOICE)
    return replace(table, turn_seconds=seconds)


def allow_tracker(table: Table, user_id: int, allowed: bool) -> Table:
    _require_host_of_lobby(table, user_id)
    return replace(table, tracker=allowed)


def deal(table: Table, user_id: int, seed: bytes, now: float) -> Table:
    _require_host_of_lobby(table, user_id)
    # Whoever answers Play again first stands in as host, but can't rush past the real one.
    if table.host_id != user_id and _awaits_answers(table) and idle_for(table, now) < HOSTS_GRACE:
        raise Denied(Why.HOST_MAY_ANSWER)
    return _dealt(replace(table, host_id=user_id), seed)


def _deal_if_all_answered(table: Table, seed: bytes) -> Table:
    return table if _awaits_answers(table) else _dealt(table, seed)


def _dealt(table: Table, seed: bytes) -> Table:
    people = tuple(seat for seat in table.seats if seat.attended)
    computers = (Seat(None),) * (SEATS - len(people))
    game, record = BigTwo.deal(seed)
    return replace(table, phase=Phase.PLAYING, seats=people + computers, game=game, deal=record)


def _awaits_answers(table: Table) -> bool:
    return any(seat.presence is Presence.RESERVED for seat in table.seats)


def _require_lobby(table: Table) -> None:
    if table.phase is not Phase.LOBBY:
        raise Denied(Why.ALREADY_DEALT)


def _require_host_of_lobby(table: Table, user_id: int) -> None:
    _require_lobby(table)
    table.require_host(user_id)
