"""Taking someone off a table. It is as if they had left for good, so any penalty stays theirs."""

from dataclasses import replace

from bot.storage.records import Person, Phase, Vote
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import groups, matches, presence, waiting
from bot.tables.table import Table


def remove(table: Table, user_id: int, target: Person, *, moderator: bool) -> Table:
    """In a match, this may only put it to the others."""
    table.require_hosted()
    if target.id == user_id:
        raise TableRefusal(TableReason.REMOVING_SELF)
    if all(person.id != target.id for person in removable(table)):
        raise TableRefusal(TableReason.NOT_AT_TABLE)
    if table.ending:
        raise TableRefusal(TableReason.PLAYING_OUT)
    # A moderator with a seat has a penalty at stake, and is a player like the rest.
    if moderator and table.seat_of(user_id) is None:
        return taken_off(table, target.id)
    if table.phase is Phase.PLAYING:
        raise TableRefusal(TableReason.REMOVING_IN_A_DEAL)
    vote, host = table.arrangements.vote, table.host
    if vote and vote.about.id == target.id:
        about = groups.pseudonym(table, target.id)
        return table if vote.asked_by.id == user_id else agree(table, user_id, about)
    if host is None or host.id != user_id:
        raise TableRefusal(TableReason.HOST_REMOVES)
    if not matches.is_between_deals(table) or target.id in groups.timed_out(table):
        return taken_off(table, target.id)
    vote = Vote(target, asked_by=host)
    if not _voters(table, vote):
        raise TableRefusal(TableReason.NOBODY_TO_AGREE)
    if table.is_slow:  # The next deal waits for each voter again.
        voters = _voters(table, vote)
        seats = (replace(seat, ready=False) if seat.user_id in voters else seat for seat in table.seats)
        table = replace(table, seats=tuple(seats))
    return table.with_arrangements(vote=vote)


def agree(table: Table, user_id: int, about: str) -> Table:
    """`about` is the pseudonym of the person whom they were asked about."""
    vote = table.arrangements.vote
    if vote is None or groups.pseudonym(table, vote.about.id) != about:
        raise TableRefusal(TableReason.VOTE_OVER)
    if user_id not in _voters(table, vote):
        raise TableRefusal(TableReason.NOT_A_VOTER)
    vote = vote._replace(agreed=tuple({*vote.agreed, user_id}))
    return (
        table.with_arrangements(vote=vote) if still_needed(table, vote) else taken_off(table, vote.about.id)
    )


def still_needed(table: Table, vote: Vote) -> int:
    voters = _voters(table, vote)
    return max(0, len(voters) // 2 + 1 - len(voters.intersection(vote.agreed)))


def yet_to_vote(table: Table) -> list[int]:
    """Their ids. Whoever taps Next deal instead has had their say."""
    vote = table.arrangements.vote
    undecided = _voters(table, vote) - set(vote.agreed) if vote else set()
    return [s.person.id for s in table.seats if s.person and s.person.id in undecided and not s.ready]


def removable(table: Table) -> list[Person]:
    people = groups.people_at(table)
    return [person for person in people if not (person.forgotten or groups.is_removed(table, person.id))]


def _voters(table: Table, vote: Vote) -> set[int | None]:
    return {seat.user_id for seat in table.seats if seat.attended} - {vote.about.id, vote.asked_by.id}


def taken_off(table: Table, user_id: int) -> Table:
    vote = table.arrangements.vote
    if vote and user_id in (vote.about.id, vote.asked_by.id):
        table = table.with_arrangements(vote=None)
    removed = (*table.group.removed, groups.pseudonym(table, user_id))
    table = waiting.stop_waiting(table, user_id).with_group(removed=removed)
    return table if table.seat_of(user_id) is None else presence.give_up(table, user_id)
