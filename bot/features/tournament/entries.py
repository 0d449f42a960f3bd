"""The steps by which people come into a tournament, and go out of it."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.tournament.tournament import MOST_PEOPLE, Entry, Status, Tournament, TournamentReason
from bot.tables.refusal import TableRefusal


def require_open(tournament: Tournament) -> None:
    if tournament.is_over:
        raise TableRefusal(TournamentReason.OVER)


def signed_up(tournament: Tournament) -> list[int]:
    """Whoever holds a place. One that wasn't confirmed is free again once it has begun."""
    also = () if tournament.has_begun else (Status.UNCONFIRMED,)
    return tournament.who(Status.IN, Status.WITHDRAWN, *also)


def join(tournament: Tournament, user_id: int, now: float) -> Tournament:
    """Or confirm, or come back."""
    require_open(tournament)
    if tournament.status_of(user_id) is Status.REMOVED:
        raise TableRefusal(TournamentReason.REMOVED)
    places = [*signed_up(tournament), *tournament.who(Status.BARRED)]
    if user_id not in places and not tournament.takes_newcomers:
        raise TableRefusal(TournamentReason.TOO_LATE)
    if user_id not in places and len(places) >= MOST_PEOPLE:
        raise TableRefusal(TournamentReason.FULL)
    return replace(tournament, entries={**tournament.entries, user_id: Entry(Status.IN, now)})


def leave(tournament: Tournament, user_id: int) -> Tournament:
    require_open(tournament)
    if user_id not in signed_up(tournament):
        raise TableRefusal(TournamentReason.NOT_ENTERED)
    if tournament.has_begun:
        return tournament.with_status(Status.WITHDRAWN, user_id)
    return tournament.without(user_id)


def remove(tournament: Tournament, user_id: int) -> Tournament:
    require_open(tournament)
    # With no entry, they have just left.
    return replace(tournament, entries={**tournament.entries, user_id: Entry(Status.REMOVED, 0)})


def following_bars(tournament: Tournament, is_barred: Callable[[int], bool]) -> Tournament:
    """Someone whose bar is lifted can come back. Places that are final stay as they are."""
    if tournament.is_over:
        return tournament
    barred = [*filter(is_barred, tournament.who(Status.IN, Status.UNCONFIRMED, Status.WITHDRAWN))]
    lifted = [user_id for user_id in tournament.who(Status.BARRED) if not is_barred(user_id)]
    placed = [user_id for user_id in barred if tournament.has_begun and user_id in signed_up(tournament)]
    tournament = tournament.with_status(Status.BARRED, *placed).with_status(Status.WITHDRAWN, *lifted)
    return tournament.without(*set(barred) - set(placed))


def forgetting(tournament: Tournament, user_id: int, alias: int) -> Tournament:
    """The alias keeps a place that is final, so that nobody else is given it."""

    def renamed(each: int) -> int:
        return alias if each == user_id else each

    rounds = tuple(
        tuple(seating._replace(people=tuple(map(renamed, seating.people))) for seating in seatings)
        for seatings in tournament.rounds
    )
    if not tournament.is_over:
        tournament = tournament.without(user_id)
    entries = {renamed(each): entry for each, entry in tournament.entries.items()}
    return replace(tournament, entries=entries, rounds=rounds)
