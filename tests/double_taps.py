"""A standing check of the walks: the second tap of a double tap does nothing, and leaves no error."""

from dataclasses import replace

from bot.demo.script import flatten
from bot.ui.controls import read_control
from tests.collisions import open_tables, substance
from tests.person import text
from tests.tournament import stored_tournaments

GAP = 0.3


def buttons_by_spot(message):
    """Rows count from the bottom, which a phone holds still."""
    rows = [part["components"] for part in flatten(message.components) if part["type"] == 1]
    return {
        (from_bottom, column): button
        for from_bottom, row in enumerate(reversed(rows))
        for column, button in enumerate(row)
        if button["type"] == 2 and "custom_id" in button and not button.get("disabled")
    }


def counts_every_tap(button):
    return read_control(button["custom_id"]).every_tap_counts


async def _all_that_counts(world, person):
    tables = {table_id: substance(table) for table_id, table in (await open_tables(world)).items()}
    # The tournaments are looked at by the clock, too.
    tournaments = [replace(each, seen_at=0) for each in stored_tournaments(world)]
    return (
        (tables, tournaments),
        world.sql("SELECT * FROM settings"),
        [(m.id, text(m)) for m in person.private],
    )


async def tap_twice(walk, person, spot, on=None):
    """On their panel by default: the button in that spot, and then that again or whatever is now in its row.

    Returns whether the first tap changed a table or a tournament, which is when a second could do harm.
    """
    world, first = walk.world, on or person.panel
    tap = walk.aim_at(person, first, buttons_by_spot(first)[spot]["custom_id"])
    tables, *_ = await _all_that_counts(world, person)
    tap()
    await world.env.settle()
    if tables == (await _all_that_counts(world, person))[0]:
        return False
    await world.wait(GAP)
    there = [m for m in person.private if m.id == on.id] if on else person.panels
    buttons = buttons_by_spot(there[-1]) if there else {}
    in_that_row = [
        button["custom_id"]
        for (row, _), button in buttons.items()
        if row == spot[0] and not counts_every_tap(button)
    ]
    tap = walk.random.choice([tap, *(walk.aim_at(person, there[-1], each) for each in in_that_row)])
    before = await _all_that_counts(world, person)
    tap()
    await world.env.settle()
    assert await _all_that_counts(world, person) == before, "a double tap counts once"
    return True
