"""The steps of a tournament's rounds, and of the breaks between them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.features.tournament.entries import require_open
from bot.features.tournament.mode import TIME_TO_ARRIVE, TOURNAMENT
from bot.features.tournament.starting import TIME_TO_ANSWER
from bot.features.tournament.tournament import (
    SEATS,
    Seating,
    Status,
    Tournament,
    TournamentPlan,
    TournamentReason,
    TournamentStage,
    Why,
)
from bot.runtime.clock import MINUTE
from bot.storage.records import Ending
from bot.tables.refusal import TableRefusal
from bot.tables.table import Table

TICK = 30  # While its clock runs, a tournament is looked at this often.
PAUSE = 30 * MINUTE  # At most, so that it goes on if the organiser has gone.
_BREAK = 30
_NOTICE_AFTER_A_PAUSE = 5


class DealsReached(NamedTuple):
    """Of one table, in the deals of this round."""

    begun: int
    finished: int


def time_limit(plan: TournamentPlan) -> float:
    """Twice what brisk people need, with room for a few turns that run out."""
    return TIME_TO_ARRIVE + plan.deals * (4 * MINUTE + 6 * plan.turn)


def begin(tournament: Tournament, tables: Sequence[Sequence[int]], now: float) -> Tournament:
    """A pause that came while the tables were being set up holds it."""
    if tournament.stage is not TournamentStage.BREAK or now < tournament.due:
        return tournament
    return replace(
        tournament,
        stage=TournamentStage.ROUND,
        rounds=(*tournament.rounds, tuple(Seating(tuple(people)) for people in tables)),
        due=now + time_limit(tournament.plan),
        seen_at=now,
        settled=0,
        paused=False,
    )


def following_table(tournament: Tournament, table: Table) -> Tournament:
    """Someone whose seat a stand-in has is withdrawn, and is in again once they have taken it back."""
    spot = TOURNAMENT.state_of(table)
    if table.ending is Ending.CHANNEL_GONE and table.channel_id:
        tournament = without_thread(tournament, table.channel_id)
    for seat in table.seats if spot.round == tournament.round and not tournament.is_over else ():
        if seat.person and tournament.status_of(seat.person.id) in (Status.IN, Status.WITHDRAWN):
            tournament = tournament.with_status(
                Status.IN if seat.attended else Status.WITHDRAWN, seat.person.id
            )
    return tournament


def without_thread(tournament: Tournament, thread_id: int) -> Tournament:
    return replace(
        tournament, threads={n: each for n, each in tournament.threads.items() if each != thread_id}
    )


def after_progress(tournament: Tournament, progress: Mapping[int, DealsReached], now: float) -> Tournament:
    """`progress` is by the table's number. A table where nobody is left holds up no other."""
    if tournament.stage is not TournamentStage.ROUND:
        return tournament
    busy = [
        progress[number].finished
        for number, seating in tournament.seatings.items()
        if tournament.playing_at(seating) or progress[number].begun > progress[number].finished
    ]
    settled = max(tournament.settled, min(busy, default=tournament.plan.deals))
    is_the_end = (tournament.round, settled) == (tournament.plan.rounds, tournament.plan.deals)
    if is_the_end and not tournament.who(Status.IN) and not tournament.is_half_played:
        return tournament.called_off(Why.EVERYONE_LEFT)  # Or someone who never came would have the title.
    tournament = replace(tournament, settled=settled)
    if settled == tournament.plan.deals:
        return _after_the_round(tournament, now)
    # Whoever comes back to an empty table has missed those deals.
    seatings = [each._replace(first_deal=max(each.first_deal, settled + 1)) for each in tournament.rounds[-1]]
    if now < tournament.due:
        seatings = _with_latecomers(tournament, seatings, [each.begun for each in progress.values()])
    return replace(tournament, rounds=(*tournament.rounds[:-1], tuple(seatings)))


def with_lost_time_given_back(tournament: Tournament, now: float) -> Tournament:
    """That in which the bot was off, or out of reach."""
    if tournament.stage not in (TournamentStage.ROLL_CALL, TournamentStage.BREAK, TournamentStage.ROUND):
        return tournament
    lost, due = now - tournament.seen_at, tournament.due
    if lost > 2 * TICK:
        due = due + lost if tournament.stage is TournamentStage.ROUND else max(due, now + TIME_TO_ANSWER)
    return replace(tournament, due=due, seen_at=now)


def may_pause(tournament: Tournament) -> bool:
    return (
        tournament.stage in (TournamentStage.BREAK, TournamentStage.ROUND)
        and tournament.round < tournament.plan.rounds
    )


def set_paused(tournament: Tournament, now: float, *, paused: bool) -> Tournament:
    require_open(tournament)
    if not may_pause(tournament):
        raise TableRefusal(TournamentReason.NO_ROUND_TO_COME)
    if tournament.stage is TournamentStage.BREAK and (paused or tournament.paused):
        tournament = replace(tournament, due=now + (PAUSE if paused else _NOTICE_AFTER_A_PAUSE))
    return replace(tournament, paused=paused)


def _after_the_round(tournament: Tournament, now: float) -> Tournament:
    if tournament.round == tournament.plan.rounds:
        return replace(tournament, stage=TournamentStage.FINISHED, reposts=tournament.reposts + 1)
    return replace(
        tournament, stage=TournamentStage.BREAK, due=now + (PAUSE if tournament.paused else _BREAK)
    )


def _with_latecomers(tournament: Tournament, seatings: list[Seating], begun: list[int]) -> list[Seating]:
    """Each takes a computer's seat at its next deal, or else has a new table. In the last deal, they wait."""
    deals = tournament.plan.deals
    for user_id in [each for each in tournament.who(Status.IN) if tournament.table_of(each) is None]:
        held = [_holding_seats(tournament, each) for each in seatings]
        if free := [n for n in range(len(seatings)) if len(held[n]) < SEATS and begun[n] < deals]:
            number = min(free, key=lambda n: (not tournament.playing_at(seatings[n]), len(held[n])))
            people = list(seatings[number].people)
            seat = next((n for n, each in enumerate(people) if each not in held[number]), len(people))
            people[seat : seat + 1] = [user_id]
            seatings[number] = seatings[number]._replace(people=tuple(people))
        elif max(begun) < deals or tournament.settled + 1 < deals:  # One quick table can't shut them out.
            seatings.append(Seating((user_id,), first_deal=min(max(begun) + 1, deals)))
            begun.append(seatings[-1].first_deal - 1)
    return seatings


def _holding_seats(tournament: Tournament, seating: Seating) -> list[int]:
    """Someone who is removed or forgotten won't be back for theirs."""
    return [each for each in seating.people if tournament.status_of(each) not in (None, Status.REMOVED)]
