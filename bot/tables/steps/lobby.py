"""The steps of a table before its deal."""

from dataclasses import replace

from bot.storage.records import Ending, Person, Phase, Presence, Seat
from bot.tables.games.contract import Game
from bot.tables.options import COMMON_OPTIONS
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import matches
from bot.tables.steps.dealing import IdAndSeeds, dealt, successor
from bot.tables.steps.timing import HOSTS_GRACE, idle_for
from bot.tables.table import Table


def new_lobby(fresh: IdAndSeeds, game: Game, guild_id: int, channel_id: int | None, host: Person) -> Table:
    """With the game's default rules and options."""
    defaults = {option.name: option.default for option in (*COMMON_OPTIONS, *game.options)}
    return Table(
        id=fresh.id,
        match_id=fresh.id,
        seed=fresh.seed,
        next_seed=fresh.next_seed,
        guild_id=guild_id,
        channel_id=channel_id,
        opened_by=host.id,
        host_id=host.id,
        game_name=game.name,
        rules=game.server_rules(lambda setting: setting.default),
        options={**defaults, **game.fixed_options},
        seats=(Seat(host),),
    )


def challenge(lobby: Table, opponent: Person | None) -> Table:
    """A lobby that waits for the opponent's answer; or, against the computer, a deal."""
    if opponent is None:
        return _filled(lobby)
    return replace(lobby, seats=(*lobby.seats, Seat(opponent, Presence.RESERVED)))


def start(current: Table | None, lobby: Table) -> Table:
    """Give the channel to `lobby`. A finished deal doesn't stand in its way, but a match does."""
    if current and (current.phase is not Phase.RESULT or matches.is_between_deals(current)):
        raise TableRefusal(TableReason.ALREADY_OPEN)
    return lobby


def play_again(current: Table | None, lobby: Table, person: Person, server_rules: str) -> Table:
    """Seat `person` for the next deal. `lobby` is used if there is no table."""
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
    # Someone who only ran out of time has not said that they are leaving.
    reserved = tuple(_reserved(s) for s in people if s.attended or s.timeouts or s.user_id == person.id)
    so_far = () if matches.is_match(current) else matches.sheet(current)
    again = replace(successor(current, fresh, so_far), opened_by=person.id, match_id=fresh.id)
    again = _reseated(replace(again, seats=tuple(map(_reserved, people))), reserved)
    own_rules = again.game.same_rules(again.rules, server_rules)
    outdated = current.own_rules and current.next_rules is None and not own_rules
    return join(replace(again, own_rules=own_rules, rules_outdated=outdated), person)


def _reserved(seat: Seat) -> Seat:
    return Seat(seat.person, Presence.RESERVED)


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
    if table.game.by_invitation:
        return table.closed(Ending.DECLINED, by=leaver.person)
    if table.host is None:
        return table.closed(Ending.ABANDONED)
    if table.host_id == user_id:
        table = replace(table, host_id=table.host.id)
    return _deal_if_all_answered(table) if leaver.presence is Presence.RESERVED else table


def deal(table: Table, user_id: int, now: float) -> Table:
    _require_host_of_lobby(table, user_id)
    # Whoever answers Play again first stands in as host, but can't rush past the real one.
    if table.host_id != user_id and _awaits_answers(table) and idle_for(table, now) < HOSTS_GRACE:
        raise TableRefusal(TableReason.HOST_MAY_ANSWER)
    return _filled(replace(table, host_id=user_id))


def _deal_if_all_answered(table: Table) -> Table:
    """But not before the host has seen that the server's rules have changed."""
    return table if _awaits_answers(table) or table.rules_outdated else _filled(table)


def _filled(table: Table) -> Table:
    table = _reseated(table, tuple(seat for seat in table.seats if seat.attended))
    return dealt(replace(table, seats=table.seats + (Seat(None),) * (table.size - len(table.seats))))


def _reseated(table: Table, seats: tuple[Seat, ...]) -> Table:
    """The last winner opens, and the score runs on, only while the seats are unchanged."""
    return table if seats == table.seats else replace(table, seats=seats, opener=None, earlier=())


def _awaits_answers(table: Table) -> bool:
    return any(seat.presence is Presence.RESERVED for seat in table.seats)


def _require_lobby(table: Table) -> None:
    if table.phase is not Phase.LOBBY:
        raise TableRefusal(TableReason.ALREADY_DEALT)


def _require_host_of_lobby(table: Table, user_id: int) -> None:
    _require_lobby(table)
    table.require_host(user_id)
