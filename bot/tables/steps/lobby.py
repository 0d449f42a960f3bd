"""The steps of a table before its deal."""

from dataclasses import replace

from bot.storage.records import Ending, GameName, Person, Phase, Presence, Seat
from bot.tables.games.bigtwo import decode_rules
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import matches
from bot.tables.steps.dealing import IdAndSeeds, dealt, successor
from bot.tables.steps.timing import DEFAULT_TURN, HOSTS_GRACE, TURN_CHOICES, idle_for
from bot.tables.table import Table
from engine.bigtwo.rules import SEAT_COUNTS

LEVELS = ("random", "easy", "normal", "expert")


def new_lobby(fresh: IdAndSeeds, guild_id: int, channel_id: int, host: Person) -> Table:
    """For one deal of classic Big Two, until it is told otherwise."""
    return Table(
        id=fresh.id,
        match_id=fresh.id,
        seed=fresh.seed,
        next_seed=fresh.next_seed,
        guild_id=guild_id,
        channel_id=channel_id,
        opened_by=host.id,
        host_id=host.id,
        level="normal",
        turn_seconds=DEFAULT_TURN,
        seats=(Seat(host),),
    )


def as_duel(lobby: Table, opponent: Person | None, *, laid_open: bool) -> Table:
    """A challenge that waits for its answer; or, against the computer, a duel already dealt."""
    lobby = replace(
        lobby, game_name=GameName.OPEN_DUEL if laid_open else GameName.DUEL, size=2, tracker=False
    )
    return (
        replace(lobby, seats=(*lobby.seats, Seat(opponent, Presence.RESERVED)))
        if opponent
        else _filled(lobby)
    )


def start(current: Table | None, lobby: Table) -> Table:
    """Give the channel to `lobby`. A finished deal doesn't stand in its way, but a match does."""
    if current and (current.phase is not Phase.RESULT or matches.is_between_deals(current)):
        raise TableRefusal(TableReason.ALREADY_OPEN)
    return lobby


def play_again(current: Table | None, lobby: Table, person: Person) -> Table:
    """Seat `person` for the channel's next deal, in `lobby`, which has the server's rules, if need be."""
    if current is None:
        return lobby
    if current.phase is not Phase.RESULT:
        return join(current, person)
    if current.seat_of(person.id) is None:
        raise TableRefusal(TableReason.NOT_A_PLAYER)
    fresh = IdAndSeeds(lobby.id, lobby.seed, lobby.next_seed)
    if matches.is_between_deals(current):
        return matches.get_ready(current, person.id, fresh)
    people = [seat for seat in current.seats if seat.person]
    reserved = tuple(
        Seat(s.person, Presence.RESERVED) for s in people if s.attended or s.user_id == person.id
    )
    again = replace(
        successor(current, fresh), seats=reserved, opened_by=person.id, match_id=fresh.id, earlier=()
    )
    again = replace(again, own_rules=not decode_rules(again.rules).differences(decode_rules(lobby.rules)))
    return join(again if len(reserved) == len(people) else replace(again, opener=None), person)


def join(table: Table, person: Person) -> Table:
    presence = table.presence_of(person.id)
    if presence is Presence.RESERVED:
        return _deal_if_all_answered(table.with_seat(table.require_seat(person.id), Seat(person)))
    if presence:
        return table
    _require_lobby(table)
    if len(table.seats) == table.size:
        raise TableRefusal(TableReason.SEATS_RESERVED if _awaits_answers(table) else TableReason.TABLE_FULL)
    return _reseated(table, (*table.seats, Seat(person)))


def give_up_seat(table: Table, user_id: int) -> Table:
    leaver = table.seats[table.require_seat(user_id)]
    table = _reseated(table, tuple(seat for seat in table.seats if seat is not leaver))
    if table.is_duel:
        return table.closed(Ending.DECLINED, by=leaver.person)
    if table.host is None:
        return table.closed(Ending.ABANDONED)
    if table.host_id == user_id:
        table = replace(table, host_id=table.host.id)
    return _deal_if_all_answered(table) if leaver.presence is Presence.RESERVED else table


def choose(table: Table, user_id: int, option: str, choice: str) -> Table:
    """One of the host's menus."""
    _require_host_of_lobby(table, user_id)
    match option:
        case "level" if choice in LEVELS:
            return replace(table, level=choice)
        case "turn" if choice in map(str, TURN_CHOICES):
            return replace(table, turn_seconds=int(choice))
        case "tracker" if choice in ("on", "off"):
            return replace(table, tracker=choice == "on")
        case "hints" if choice in ("on", "off"):
            return replace(table, hints=choice == "on")
        case "goal" if choice in matches.GOALS:
            return replace(table, goal=choice)
        case "size" if choice in map(str, SEAT_COUNTS):
            if int(choice) < len(table.seats):
                raise TableRefusal(TableReason.TOO_FEW_SEATS)
            return table if int(choice) == table.size else replace(table, size=int(choice), opener=None)
    raise TableRefusal(TableReason.UNKNOWN_CHOICE)


def deal(table: Table, user_id: int, now: float) -> Table:
    _require_host_of_lobby(table, user_id)
    # Whoever answers Play again first stands in as host, but can't rush past the real one.
    if table.host_id != user_id and _awaits_answers(table) and idle_for(table, now) < HOSTS_GRACE:
        raise TableRefusal(TableReason.HOST_MAY_ANSWER)
    return _filled(replace(table, host_id=user_id))


def _deal_if_all_answered(table: Table) -> Table:
    return table if _awaits_answers(table) else _filled(table)


def _filled(table: Table) -> Table:
    table = _reseated(table, tuple(seat for seat in table.seats if seat.attended))
    return dealt(replace(table, seats=table.seats + (Seat(None),) * (table.size - len(table.seats))))


def _reseated(table: Table, seats: tuple[Seat, ...]) -> Table:
    """The last winner opens only while the seats are unchanged."""
    return table if seats == table.seats else replace(table, seats=seats, opener=None)


def _awaits_answers(table: Table) -> bool:
    return any(seat.presence is Presence.RESERVED for seat in table.seats)


def _require_lobby(table: Table) -> None:
    if table.phase is not Phase.LOBBY:
        raise TableRefusal(TableReason.ALREADY_DEALT)


def _require_host_of_lobby(table: Table, user_id: int) -> None:
    _require_lobby(table)
    table.require_host(user_id)
