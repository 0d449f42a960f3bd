"""A standing check of the walks: a command or a tap changes only the table that its answer names."""

import re
from contextlib import asynccontextmanager

from bot.demo.script import text_of
from tests.stored import unfinished

CHANNELS = "This channel's table"
_NAMES = {"ordinary": "Your private game", "lesson": "Lesson", "practice": "Practice", "daily": "Daily deal"}
_FIRST_LINE = re.compile(f"(?:-#|###) ({'|'.join([CHANNELS, *_NAMES.values()])})")
_PRIVATE = 64


def _names(table):
    """What each of its people calls it."""
    if table.channel_id:
        return {CHANNELS}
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
        name if name == CHANNELS else (record.user_id, name) for [name] in (m.groups() for m in found if m)
    }
    in_public = any(body.get("components") and body.get("flags", _PRIVATE) & _PRIVATE == 0 for body in bodies)
    has_one_table = not any(
        not t.channel_id and t.seat_of(record.user_id) is not None for t in before.values()
    )
    if has_one_table or (not tapped.private if tapped else in_public) or (tapped and not names):
        names.add(CHANNELS)
    return names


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
        if substance(before.get(table_id)) != substance(after.get(table_id)):
            names = _names(before.get(table_id) or after[table_id])
            assert names & named, f"{names} changed, but the answer was about {named or 'no table'}"
            changed |= {name if name == CHANNELS else name[1] for name in names}
