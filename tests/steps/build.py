"""Tables in a given state, reached by the steps themselves."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from bot.storage.records import Person, Phase, Result
from bot.tables.games.bigtwo import BIG_TWO
from bot.tables.games.duel import DUEL
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.steps import lobby, matches, moves, timing
from bot.tables.steps.dealing import IdAndSeeds
from engine.shuffle import as_seed

PEOPLE = [Person(n, name) for n, name in enumerate(["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"], 1)]
ANN, BOB, CAT, DAN, EVE, FAY, GUS = PEOPLE
SERVER, CHANNEL = 100, 200
CLASSIC, TAIWAN = BIG_TWO.presets["classic"], BIG_TWO.presets["taiwan"]
WINNER_OPENS = BIG_TWO.with_switches(CLASSIC, {"next_opener": "last-winner"})
NOW = 10_000  # When every table here was last touched.
SEED_OPENED_BY_FIRST_SEAT = 1


def fresh(after=None):
    number = after.id + 1 if after else SEED_OPENED_BY_FIRST_SEAT
    return IdAndSeeds(number, as_seed(number), as_seed(number + 1))


def lobby_of(host, *others, rules=CLASSIC, after=None, **options):
    """Those who don't fit wait."""
    table = lobby.new_lobby(fresh(after), BIG_TWO, SERVER, CHANNEL, host)
    table = replace(table, rules=rules, options={**table.options, **options})
    return clocked(joined(table, *others))


def challenge_of(host, opponent, after=None):
    return clocked(lobby.challenge(lobby.new_lobby(fresh(after), DUEL, SERVER, CHANNEL, host), opponent))


def deal_of(host, *others, **choices):
    """At four seats, it is the host's turn."""
    return clocked(lobby.deal(lobby_of(host, *others, **choices), host.id))


def result_of(*people, penalties=(), **choices):
    return scored(deal_of(*people, **choices), *penalties)


def scored(table, *penalties):
    """As if its deal had ended so. By default the first seat wins, and the last loses most."""
    results = tuple(Result(penalty, won=penalty == 0) for penalty in penalties or range(table.size))
    return clocked(replace(matches.with_end_noted(table.with_results(results)), phase=Phase.RESULT))


def clocked(table):
    return timing.started_afresh(table, NOW)


def later(table, seconds=timing.QUICK_PATIENCE):
    """As a step finds it, so long after everyone's last tap."""
    return timing.with_old_taps_dropped(clocked(table), NOW + seconds)


def joined(table, *people):
    for person in people:
        table = lobby.join(table, person)
    return table


def played_again(table, *people, server_rules=None):
    """They tap Play again, or Next deal."""
    for person in people:
        table = lobby.play_again(table, lobby_of(person, after=table), person, server_rules or table.rules)
    return clocked(table)


def moved(table):
    """Whoever is to act passes if they may, and otherwise plays their lowest."""
    seat = table.seats_to_act[0]
    move = table.position.move_on_timeout(seat)
    if seat in table.people_to_act:
        return moves.person_moves(table, table.seats[seat].user_id, table.turn_token, move)
    return moves.computer_moves(table, seat, move)


def played_out(table):
    while table.seats_to_act:
        table = moved(table)
    return table


def at_turn_of(table, person):
    while table.seat_of(person.id) not in table.seats_to_act:
        table = moved(table)
    return table


def timed_out(table, person):
    table = at_turn_of(table, person)
    return moves.time_passes(table, table.deadline, fresh(table))


def seated(table):
    """None is a computer."""
    return [seat.person for seat in table.seats]


@contextmanager
def refused(reason):
    with pytest.raises(TableRefusal) as refusal:
        yield
    assert refusal.value.reason is TableReason[reason]
