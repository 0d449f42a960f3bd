"""The steps of a table before its deal."""

from dataclasses import replace

from bot.storage.records import Ending, Person, Phase, Presence, Seat
from bot.tables.games.contract import Game
from bot.tables.options import COMMON_OPTIONS, SERVERS_TURN, TURN
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import again, groups, hosts, matches, waiting
from bot.tables.steps.dealing import IdAndSeeds, dealt, reseated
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


def play_again(current: Table | None, lobby: Table, person: Person, server_rules: str) -> Table:
    """Seat `person` for the next deal, or have them wait. `lobby` is used if there is no table."""
    if current is None:
        return lobby
    current.require_hosted()
    if current.phase is not Phase.RESULT or current.seat_of(person.id) is None:
        return join(current, person)
    fresh = IdAndSeeds(lobby.id, lobby.seed, lobby.next_seed)
    current = join(current, person)
    if matches.is_between_deals(current):
        return matches.get_ready(current, person.id, fresh)
    table = replace(again.next_lobby(current, fresh), opened_by=person.id)
    own_rules = table.game.same_rules(table.rules, server_rules)
    outdated = current.own_rules and current.next_rules is None and not own_rules
    table = replace(table, own_rules=own_rules, rules_outdated=outdated)
    if table.game.by_invitation:  # Whoever asks is the challenger.
        table = replace(table, host_id=person.id)
    return join(_with_servers_turn(table, SERVERS_TURN.of(lobby)), person)


def _with_servers_turn(table: Table, seconds: int) -> Table:
    """If the table had the server's turn time and that has changed, the host is asked, if they have a say."""
    outdated = table.turn_seconds == SERVERS_TURN.of(table) != seconds
    table = table.with_option(SERVERS_TURN, seconds)
    if outdated and TURN not in table.game.options:
        return table.with_option(TURN, seconds)
    return table.with_arrangements(turn_outdated=outdated)


def join(table: Table, person: Person) -> Table:
    """Take their own seat, or an open one; or else wait for one."""
    table.require_hosted()
    groups.require_not_removed(table, person.id)
    presence = table.presence_of(person.id)
    if presence is Presence.RESERVED:
        return _answered(table.with_seat(table.require_seat(person.id), Seat(person)), person.id)
    if presence is Presence.AWAY and table.phase is Phase.RESULT:
        seat = table.require_seat(person.id)
        return table.with_seat(seat, replace(table.seats[seat], presence=Presence.HERE, timeouts=0))
    if presence:
        return table
    if table.phase is Phase.LOBBY and table.channel_id and len(table.seats) < table.size:
        return reseated(table, (*table.seats, Seat(person)))
    return waiting.wait(table, person)


def give_up_seat(table: Table, user_id: int) -> Table:
    leaver = table.seats[table.require_seat(user_id)]
    table = reseated(table, tuple(seat for seat in table.seats if seat is not leaver))
    if table.game.by_invitation:
        return table.closed(Ending.DECLINED, by=leaver.person)
    table = waiting.fill_lobby(table)
    if table.host is None:
        return table.closed(Ending.ABANDONED)
    if table.host_id == user_id:
        table = replace(table, host_id=table.host.id)
    return _answered(table, user_id) if leaver.presence is Presence.RESERVED else table


def deal(table: Table, user_id: int) -> Table:
    if table.phase is not Phase.LOBBY:
        raise TableRefusal(TableReason.ALREADY_DEALT)
    table.require_host(user_id)
    table = table.with_seat(table.require_seat(user_id), Seat(table.host))
    if table.arrangements.reserved_until and waiting.owing_an_answer(table):
        raise TableRefusal(TableReason.SEATS_RESERVED)
    return waiting.ask_first(table) if waiting.must_ask_first(table) else _filled(table)


def deal_in_thread(table: Table, user_id: int, thread_id: int, new_id: int) -> Table:
    """A table never changes its channel, so another takes its place."""
    moved = replace(deal(table, user_id), id=new_id, match_id=new_id, channel_id=thread_id)
    return moved.with_group(id=table.group_id).with_arrangements(moved_here=True, called_role=None)


def release_seats(table: Table, now: float) -> Table:
    """At a slow table, once those whose seats are reserved have had their turn."""
    if not table.attending or table.game.by_invitation:
        return table.closed(Ending.EXPIRED)
    table = hosts.with_host_here(table, now).with_arrangements(reserved_until=None)
    if waiting.must_ask_first(table):
        return waiting.ask_first(table)
    goes_on = table.arrangements.deals_itself and table.attending > 1 and not _has_news(table)
    return _filled(table) if goes_on else waiting.without_the_silent(table)


def may_call(table: Table) -> bool:
    has_room = table.phase is Phase.LOBBY and table.has_waiting_list and table.attending < table.size
    return has_room and not table.arrangements.called_role


def require_call_allowed(table: Table) -> None:
    if not may_call(table):
        called = table.arrangements.called_role
        raise TableRefusal(TableReason.ALREADY_CALLED if called else TableReason.NOBODY_NEEDED)


def call(table: Table, role_id: int) -> Table:
    require_call_allowed(table)
    return table.with_arrangements(called_role=role_id)


def _answered(table: Table, user_id: int) -> Table:
    """A challenge, or another deal for the same people, needs no Deal, unless the server has news."""
    arranged = table.arrangements
    is_agreed = arranged.deals_itself or user_id not in arranged.newcomers
    all_here = table.attending == len(table.seats)
    return _filled(table) if is_agreed and all_here and not _has_news(table) else table


def _has_news(table: Table) -> bool:
    return table.rules_outdated or table.arrangements.turn_outdated


def _filled(table: Table) -> Table:
    table = waiting.fill_for_deal(table)
    return dealt(replace(table, seats=table.seats + (Seat(None),) * (table.size - len(table.seats))))
