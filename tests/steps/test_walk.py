"""Seven people take steps at random in one channel, and time passes."""

from random import Random

from bot.storage.records import PASS, Phase, Presence
from bot.tables.refusal import TableRefusal
from bot.tables.steps import (
    choosing,
    giving_way,
    groups,
    lobby,
    moves,
    presence,
    queueing,
    removing,
    timing,
    waiting,
)
from tests.steps.build import ANN, CLASSIC, NOW, PEOPLE, fresh, lobby_of, moved, played_out, scored, seated

WALKS, STEPS = 40, 300
CHOICES = [
    ("size", "2"),
    ("size", "3"),
    ("size", "4"),
    ("goal", "deals 1"),
    ("goal", "deals 3"),
    ("rotate", "on"),
    ("turn", "60"),
    ("turn", "3600"),
]


def some_step(chance, table, now):
    """By name, and not yet taken."""
    person, other = chance.choices(PEOPLE, k=2)
    if chance.random() < 0.6:
        person = chance.choice([each for each in seated(table) if each])
    moderator, new = chance.random() < 0.3, lobby_of(person, after=table)
    steps = {
        "join": (6, lambda: lobby.join(table, other)),
        "deal": (4, lambda: lobby.deal(table, person.id)),
        "again": (8, lambda: lobby.play_again(table, new, person, CLASSIC)),
        "start": (1, lambda: giving_way.start(table, new, now)),
        "choose": (4, lambda: choosing.choose_option(table, person.id, *chance.choice(CHOICES))),
        "leave": (1.5, lambda: presence.leave(table, person.id)),
        "come back": (1, lambda: presence.come_back(table, person.id)),
        "remove": (1.5, lambda: removing.remove(table, person.id, other, moderator=moderator)),
        "end": (0.1, lambda: presence.end(table, person, moderator=moderator)),
        "pause": (0.3, lambda: timing.pause(table, person.id, now)),
        "queue": (1, lambda: queueing.queue(table, person.id, table.turn_token or 0, PASS)),
        "time": (2, lambda: moves.time_passes(table, max(now, moves.next_due(table)), fresh(table))),
    }
    if table.seats_to_act:
        steps["move"] = (3, lambda: moved(table))
        steps["finish"] = (5, lambda: scored(table, *chance.sample(range(table.size), table.size)))
    if table.ending:
        steps["finish"] = (20, lambda: played_out(table))
    if vote := table.arrangements.vote:
        steps["agree"] = (
            10,
            lambda: removing.agree(table, person.id, groups.pseudonym(table, vote.about.id)),
        )
    [name] = chance.choices(list(steps), [weight for weight, _ in steps.values()])
    return name, steps[name][1]


def check_table(table):
    people = [person for person in (*seated(table), *table.group.waiting) if person]
    assert len(people) == len(set(people)), "nobody has two places"
    here = [seat.person for seat in table.seats if seat.person and seat.presence is not Presence.AWAY]
    assert not any(groups.is_removed(table, person.id) for person in (*here, *table.group.waiting))
    assert sum(tally.net for tally in groups.evening(table)) == 0
    assert all(len(points) == table.size for points in table.earlier)
    assert all(seated(table)[seat] is None for seat in table.match_seats.vacated)
    if table.phase is Phase.LOBBY:
        assert len(table.seats) == table.size if table.group.waiting else len(table.seats) <= table.size
    elif table.phase is not Phase.CLOSED:
        assert len(table.seats) == table.size
    if table.phase is not Phase.CLOSED and not table.ending:
        assert table.host, "someone can always move the table on"


def check_slow_step(name, before, after, now):
    if name in ("join", "deal", "time", "again") and now < (before.arrangements.reserved_until or 0):
        owing = waiting.owing_an_answer(before)
        assert all(after.seat_of(user_id) is not None for user_id in owing), "a reserved seat lasts a turn"


def check_step(name, before, after):
    still = [person for person in before.group.waiting if person in after.group.waiting]
    assert [p for p in after.group.waiting if p in still] == still, "the list keeps its order"
    if name not in ("leave", "remove", "agree"):
        assert all(after.includes(p.id) for p in before.group.waiting), "nobody loses their place unawares"
    if after.group_id == before.group_id:
        assert set(before.group.removed) <= set(after.group.removed)
    if after.id == before.id and before.deal:
        assert after.deal.moves[: len(before.deal.moves)] == before.deal.moves
        assert seated(after) == seated(before), "a deal's result stays with those who were dealt in"


def walk(seed):
    """Gives the name of each step that changed something."""
    chance, table, now = Random(seed), lobby_of(ANN), NOW
    for _ in range(STEPS):
        if table.phase is Phase.CLOSED:
            table = timing.started_afresh(lobby_of(chance.choice(PEOPLE), after=table), now)
        table = timing.with_old_taps_dropped(table, now)
        name, step = some_step(chance, table, now)
        if name == "time":
            now = max(now, moves.next_due(table))
        try:
            after = step()
        except TableRefusal:
            continue
        check_table(after)
        check_step(name, table, after)
        check_slow_step(name, table, after, now)
        if after != table:
            yield name
        table = timing.keep_time(table if after.id == table.id else None, after, now)
        now += chance.choice([0, 1, 20])


def test_what_must_hold_after_any_step():
    taken = {name for seed in range(WALKS) for name in walk(seed)}
    assert len(taken) == 15, f"the walks took only {sorted(taken)}"
