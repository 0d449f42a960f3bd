"""People are shown by the name that they have now, and no two seats alike."""

import sqlite3
from contextlib import closing

from tests.world import text


def rename(world, person, name):
    world.env.backend.edit_member(world.guild.id, person.id, {"nick": name})


async def test_a_new_name_reaches_the_table_with_the_next_click_and_leaves_the_clock_alone(world):
    ann, bob = await world.deal(2)
    deadline = world.sql("SELECT deadline FROM tables")
    await world.wait(5)
    rename(world, ann, "Annie")

    await ann.tap(ann.hand[0])
    await world.wait(2)

    assert ("Annie" in text(world.table()), "Annie" in bob.sees) == (True, True)
    assert world.sql("SELECT name FROM people ORDER BY name") == [("Annie",), ("Bob",)]
    assert world.sql("SELECT deadline FROM tables") == deadline


async def test_someone_at_no_table_is_renamed_by_any_command(world):
    [ann] = await world.lobby(1)
    await ann.command("end")
    rename(world, ann, "Annie")
    await ann.command("help")
    assert world.sql("SELECT name FROM people") == [("Annie",)]


async def test_a_new_avatar_is_stored(world):
    [ann] = await world.lobby(1)
    world.env.backend.get_user(ann.id).avatar = "a" * 32
    await ann.command("help")
    assert "a" * 32 in world.sql("SELECT avatar FROM people")[0][0]


async def test_neither_an_onlooker_nor_someone_forgotten_is_stored(world):
    [ann] = await world.lobby(1)
    await ann.command("end")
    await ann.command("forget-me")
    await ann.tap("Forget me", on=ann.private[-1])
    rename(world, ann, "Annie")
    for person in (ann, world.person("Eve")):
        await person.command("help")
    assert world.sql("SELECT * FROM people") == []


async def test_a_locked_database_spoils_no_answer_and_the_name_follows_later(world):
    [ann] = await world.deal(1)
    rename(world, ann, "Annie")
    with closing(sqlite3.connect(world.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await ann.tap(card := ann.hand[0])
        await world.wait(2)
        assert ann.selected == [str(card)]
    await ann.tap(card)
    assert world.sql("SELECT name FROM people") == [("Annie",)]


async def test_a_person_cannot_take_a_computers_name(world):
    await world.deal([world.person("Computer A")])
    assert r"Computer A \#2" in text(world.table()).split("🔵")[0]
