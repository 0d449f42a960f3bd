"""Leaving a table, coming back to it, and ending it."""

from dataclasses import replace

from bot.storage.records import Ending, Person, Phase, Presence
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import groups, matches, waiting
from bot.tables.steps.lobby import give_up_seat
from bot.tables.table import Table


def leave(table: Table, user_id: int) -> Table:
    groups.require_not_removed(table, user_id)
    table = waiting.stop_waiting(table, user_id) if table.is_waiting(user_id) else give_up(table, user_id)
    return table.with_arrangements(dealt_out=tuple(o for o in table.arrangements.dealt_out if o != user_id))


def leaving_is_final(table: Table, user_id: int) -> bool:
    """Whether it would end a deal, a match or a private table, so that they couldn't come back to it."""
    is_last = table.attending == 1 and table.presence_of(user_id) is Presence.HERE
    under_way = table.phase is Phase.PLAYING or matches.is_between_deals(table)
    is_open = not table.ending and table.phase is not Phase.CLOSED
    return is_last and is_open and (under_way or table.channel_id is None)


def give_up(table: Table, user_id: int) -> Table:
    if table.phase is Phase.LOBBY:
        return give_up_seat(table, user_id)
    seat = table.require_seat(user_id)
    if table.phase is Phase.RESULT:
        left = sorted({*table.arrangements.left_result, groups.pseudonym(table, user_id)})
        table = table.with_arrangements(left_result=tuple(left))
    # With timeouts, their seat would be kept for the next deal.
    return stand_in(table.with_seat(seat, replace(table.seats[seat], timeouts=0)), seat)


def stand_in(table: Table, seat: int) -> Table:
    """Hand the seat to a computer. It stays that person's, and so does its penalty."""
    if not table.mode.has_stand_ins:
        return table.closed(Ending.ABANDONED)
    table = table.with_seat(seat, replace(table.seats[seat], presence=Presence.AWAY))
    if table.host:
        return replace(table, host_id=table.host.id)
    if table.attending:  # It is of a mode with no host.
        return table
    if table.phase is Phase.PLAYING:
        return play_out(table, Ending.ABANDONED)
    return table.closed(Ending.ABANDONED)


def come_back(table: Table, user_id: int) -> Table:
    if table.presence_of(user_id) is not Presence.AWAY or table.phase is not Phase.PLAYING or table.ending:
        return table
    groups.require_not_removed(table, user_id)
    seat = table.require_seat(user_id)
    return table.with_seat(seat, replace(table.seats[seat], presence=Presence.HERE, timeouts=0))


def end(table: Table, person: Person, *, moderator: bool) -> Table:
    if table.phase is not Phase.PLAYING:
        if not (moderator or table.is_host(person.id)):
            raise TableRefusal(TableReason.HOST_ENDS)
        return table.closed(Ending.ENDED, by=person)
    table.require_position()
    if not moderator:
        raise TableRefusal(TableReason.DEAL_UNDER_WAY)
    if table.seat_of(person.id) is None:
        return table.closed(Ending.VOIDED, by=person)
    # Whoever has a penalty at stake can't make it go away, even after leaving.
    return play_out(table, Ending.ENDED, by=person)


def play_out(table: Table, ending: Ending, by: Person | None = None) -> Table:
    return table if table.ending else replace(table, ending=ending, ended_by=by, paused_until=None)
