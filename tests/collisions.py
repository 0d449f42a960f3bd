"""A standing check of the walks: a command or a tap changes only the table that its answer names."""

import re
from contextlib import asynccontextmanager

from bot.demo.script import text_of
from bot.features.tournament.joining import JoinTournament, LeaveTournament
from bot.features.tournament.mode import spot_of
from bot.features.tournament.organising import CallOff, RemoveEntrant
from bot.ui.controls import read_control
from tests.stored import unfinished

CHANNELS, TOURNAMENT = "This channel's table", "Tournament"
_NAMES = {
    "ordinary": "Your private game",
    "lesson": "Lesson",
    "practice": "Practice",
    "daily": "Daily deal",
    "puzzle": "Puzzle",
}
_FIRST_LINE = re.compile(f"(?:-#|###) ({'|'.join([CHANNELS, TOURNAMENT, *_NAMES.values()])})")
_PRIVATE = 64


def _names(table):
    """What it is called in its channel, or else by each of its people."""
    if table.channel_id:
        return {(table.channel_id, TOURNAMENT if spot_of(table) else CHANNELS)}
    return {(seat.user_id, _NAMES[table.mode_name]) for seat in table.seats if seat.person}


def substance(table):
    """Not its clocks, which a restart sets going one at a time."""
    return table and (table.phase, table.seats, table.deal, table.ending, table.group, table.options)


async def open_tables(world):
    return {
        table.id: table for table in await unfinished(world.simulator.database) if table.phase != "closed"
    }


def _named_by(answer, tapped_by_id, calls, before):
    """The message that was tapped counts too: a page that opens from a panel needn't repeat its name."""
    record = answer._interaction
    bodies = [call.body.get("data") or call.body for call in calls if record.token in call.path]
    texts = [text_of(body.get("components", [])) for body in bodies]
    tapped = tapped_by_id.get(record.id)
    found = (_FIRST_LINE.match(each) for each in [*texts, tapped.text if tapped else ""])
    names = {
        (record.channel_id if name in (CHANNELS, TOURNAMENT) else record.user_id, name)
        for [name] in (m.groups() for m in found if m)
    }
    in_public = any(body.get("components") and body.get("flags", _PRIVATE) & _PRIVATE == 0 for body in bodies)
    has_one_table = not any(
        not t.channel_id and t.seat_of(record.user_id) is not None for t in before.values()
    )
    if has_one_table or (not tapped.private if tapped else in_public) or (tapped and not names):
        names |= {(record.channel_id, CHANNELS), (record.channel_id, TOURNAMENT)}
    control = read_control(tapped.custom_id) if tapped else None
    for table in before.values():
        names |= _names(table) if _reaches(control, record.user_id, table) else set()
    return names


def _reaches(control, user_id, table):
    """From any channel, a tournament's button reaches the tables of those whom it is about."""
    if not (spot := spot_of(table)) or getattr(control, "tournament_id", None) != spot.tournament_id:
        return False
    match control:
        case JoinTournament() | LeaveTournament(sure=True):
            return table.seat_of(user_id) is not None
        case RemoveEntrant(sure=True):
            return table.seat_of(control.user_id) is not None
    return isinstance(control, CallOff) and control.sure


def _is_a_tournament_going_on(before, after):
    """It deals, and clears its results away, once whatever it was waiting for has happened."""
    return spot_of(before or after) and (before is None or (before.scored and after is None))


@asynccontextmanager
async def only_named_tables_change(world, tapped):
    """`tapped` has each click's message, by its id. Yields a set, which gets the names of those that did."""
    before, answers, calls, changed = await open_tables(world), len(world.answers), len(world.calls), set()
    yield changed
    after = await open_tables(world)
    named = set()
    for answer in world.answers[answers:]:
        named |= _named_by(answer, tapped, world.calls[calls:], before)
    for table_id in before.keys() | after.keys():
        was, now = before.get(table_id), after.get(table_id)
        if substance(was) != substance(now) and not _is_a_tournament_going_on(was, now):
            names = _names(was or now)
            if was is None and now.arrangements.first_channel:  # A second table is opened from the first's.
                names = {(now.arrangements.first_channel, CHANNELS)}
            assert names & named, f"{names} changed, but the answer was about {named or 'no table'}"
            changed |= {name for _, name in names}
