"""The steps from a sign-up to the first round: the organiser's choices, and the roll call."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from typing import Any

from bot.features.tournament.entries import require_open, signed_up
from bot.features.tournament.tournament import (
    FEWEST_PEOPLE,
    SERVERS_RULES,
    Ranked,
    Status,
    Tournament,
    TournamentReason,
    TournamentStage,
    Why,
)
from bot.runtime.clock import HOUR, MINUTE
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.options import TURN
from bot.tables.refusal import TableReason, TableRefusal

CHOICES: Mapping[str, Sequence[Any]] = {  # By the plan's field.
    "rounds": range(1, 6),
    "deals": range(1, 6),
    "rules": (SERVERS_RULES, *BIG_TWO.presets),
    "turn": [seconds for seconds in TURN.choices if seconds <= 5 * MINUTE],
    "ranked": list(Ranked),
}

TIME_TO_ANSWER = 2 * MINUTE
_LONG_BEFORE = 30 * MINUTE  # Whoever signed up earlier than this before the roll call has to confirm.
_NOTICE_OF_A_START = 10 * MINUTE
_WAIT_FOR_ENOUGH = 15 * MINUTE
_LATEST_START = HOUR


def choose(tournament: Tournament, name: str, code: str, longest_turn: int) -> Tournament:
    _require_not_begun(tournament)
    chosen = next((choice for choice in CHOICES.get(name, ()) if str(choice) == code), None)
    if chosen is None:
        raise TableRefusal(TableReason.UNKNOWN_CHOICE)
    if name == "turn" and chosen > longest_turn:
        raise TableRefusal(TableReason.TURN_TOO_LONG)
    return replace(tournament, plan=replace(tournament.plan, **{name: chosen}))


def capped(tournament: Tournament, longest_turn: int) -> Tournament:
    """An admin may lower the cap after the turn clock has been chosen."""
    return replace(tournament, plan=replace(tournament.plan, turn=min(tournament.plan.turn, longest_turn)))


def set_time(tournament: Tournament, starts_at: float | None, now: float, *, weekly: bool) -> Tournament:
    _require_not_begun(tournament)
    if starts_at is not None and starts_at <= now:
        raise TableRefusal(TournamentReason.TIME_PASSED)
    return replace(_roll_call_dropped(tournament), starts_at=starts_at, weekly=weekly and bool(starts_at))


def start(tournament: Tournament, now: float) -> Tournament:
    """It begins as soon as everyone is known to be there."""
    _require_not_begun(tournament)
    if len(signed_up(tournament)) < FEWEST_PEOPLE:
        raise TableRefusal(TournamentReason.TOO_FEW)
    if tournament.stage is TournamentStage.ROLL_CALL:
        return replace(tournament, due=min(tournament.due, now + TIME_TO_ANSWER), hurried=True)
    return replace(_roll_call(tournament, now, now + TIME_TO_ANSWER), hurried=True)


def time_passes(tournament: Tournament, now: float, rules: str) -> Tournament:
    """`rules` are those that its plan stands for just now."""
    if tournament.stage is TournamentStage.SIGN_UP and (starts_at := tournament.starts_at):
        if now > starts_at + _LATEST_START:
            return tournament.called_off(Why.MISSED)
        if now >= starts_at - _NOTICE_OF_A_START:
            tournament = _roll_call(tournament, now, starts_at)
    if tournament.stage is not TournamentStage.ROLL_CALL:
        return tournament
    is_time = now >= tournament.due or (tournament.hurried and not tournament.who(Status.UNCONFIRMED))
    if is_time and len(tournament.who(Status.IN)) >= FEWEST_PEOPLE:
        return replace(tournament, stage=TournamentStage.BREAK, due=now, rules=rules)
    if now < tournament.due + _WAIT_FOR_ENOUGH:
        return tournament
    return _roll_call_dropped(tournament) if tournament.hurried else tournament.called_off(Why.TOO_FEW)


def roll_call_time(tournament: Tournament) -> float | None:
    return tournament.starts_at and tournament.starts_at - _NOTICE_OF_A_START


def next_week(ended: Tournament, new_id: int, now: float, zone: tzinfo) -> Tournament:
    """At the same time on the server's clocks, even if they change meanwhile."""
    assert ended.starts_at
    when = datetime.fromtimestamp(ended.starts_at, zone) + timedelta(weeks=1)
    while when.timestamp() <= now:
        when += timedelta(weeks=1)
    return Tournament(
        id=new_id,
        guild_id=ended.guild_id,
        channel_id=ended.channel_id,
        locale=ended.locale,
        plan=ended.plan,
        starts_at=when.timestamp(),
        weekly=True,
    )


def _roll_call(tournament: Tournament, now: float, due: float) -> Tournament:
    doubtful = [
        each for each in signed_up(tournament) if tournament.entries[each].heard_at < now - _LONG_BEFORE
    ]
    due = max(due, now + TIME_TO_ANSWER) if doubtful else due
    called = tournament.with_status(Status.UNCONFIRMED, *doubtful)
    return replace(called, stage=TournamentStage.ROLL_CALL, due=due, seen_at=now)


def _roll_call_dropped(tournament: Tournament) -> Tournament:
    tournament = tournament.with_status(Status.IN, *tournament.who(Status.UNCONFIRMED))
    return replace(tournament, stage=TournamentStage.SIGN_UP, hurried=False)


def _require_not_begun(tournament: Tournament) -> None:
    require_open(tournament)
    if tournament.has_begun:
        raise TableRefusal(TournamentReason.BEGUN)
