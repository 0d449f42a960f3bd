import sqlite3
from contextlib import closing

import pytest

from bot.features.standings.totals import TOTALS
from tests.stored import unfinished
from tests.world import check_scores, text

TABLES = ("tables", "seats", "people", "deals", "moves", "results", *TOTALS)


def everything_stored(world):
    return [world.sql(f"SELECT * FROM {table}") for table in TABLES]


async def memory_matches_disk(world):
    return list(world.simulator.bot.tables) == (await unfinished(world.simulator.database))


def fail_write(world, number):
    """Make SQLite itself abort the numbered row-write of the next transaction, or at 0 stop doing so."""
    triggers = [(table, event) for table in TABLES for event in ("INSERT", "UPDATE", "DELETE")]
    script = "DROP TABLE IF EXISTS writes;" + "".join(f"DROP TRIGGER IF EXISTS {t}_{e};" for t, e in triggers)
    if number:
        script += "CREATE TABLE writes (n);" + "".join(
            f"CREATE TRIGGER {table}_{event} BEFORE {event} ON {table} BEGIN INSERT INTO writes VALUES (1);"
            f"SELECT RAISE(ABORT, 'disk fault') WHERE (SELECT count(*) FROM writes) = {number}; END;"
            for table, event in triggers
        )
    with closing(sqlite3.connect(world.path)) as connection:
        connection.executescript(f"BEGIN; {script} COMMIT;")


async def step_failure_through(world, attempt, complaint):
    """Fail each write of the attempt in turn until it goes through. Returns how many it has."""
    before = everything_stored(world)
    for number in range(1, 99):
        fail_write(world, number)
        answer = await attempt()
        fail_write(world, 0)
        assert await memory_matches_disk(world)
        if complaint not in text(answer.response):
            assert everything_stored(world) != before
            return number - 1
        assert everything_stored(world) == before
    raise AssertionError("it never went through")


@pytest.mark.slow
async def test_a_failure_at_each_write_from_the_start_to_the_result(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    assert await step_failure_through(world, lambda: ann.command("start"), "nothing changed") >= 3
    assert (
        await step_failure_through(world, lambda: bob.tap("Join", on=world.table()), "nothing changed") >= 5
    )
    people = [ann, bob, world.person("Cat"), world.person("Dan")]
    for person in people[2:]:
        await person.tap("Join", on=world.table())
    assert await step_failure_through(world, lambda: ann.tap("Deal"), "nothing changed") >= 2

    writes = []
    while ann.hand:
        [mover] = [person for person in people if "Your turn" in person.sees]
        move = await mover.pick_move()
        if writes and (move == "Pass" or len(mover.selected) < len(mover.hand)):
            await mover.tap(move)
        else:
            writes.append(await step_failure_through(world, lambda: mover.tap(move), "move was not made"))  # noqa: B023
    first, last = writes
    assert last >= first + 4, "the last move brings four results with it"
    assert check_scores(world) == 1


async def test_a_locked_database_refuses_the_move_and_stops_the_clock(world):
    ann, bob = await world.deal(2)
    [other] = await world.deal(1, world.guild.create_text_channel("other"))
    await ann.tap("3♦")
    await other.tap("3♦")
    await world.wait(55)
    with closing(sqlite3.connect(world.path, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        for fire in (ann.aim("Play"), other.aim("Play")):
            fire()
        await world.env.settle()
        assert all("Your move was not made" in person.sees for person in (ann, other))
        assert "Leaderboard" in text((await bob.command("leaderboard")).response)
    await world.wait(10)

    assert world.moves() == []
    assert await memory_matches_disk(world)
    await ann.tap("Play 3♦")
    assert world.moves() == [(0, "3d", "player")]


async def test_a_full_database_refuses_the_move_and_recovers(world):
    async def limit_pages(pages):
        await world.simulator.database.write(f"PRAGMA max_page_count = {pages}")

    ann, _ = await world.deal(2)
    await ann.tap("3♦")
    # SQLite's own limit gives the error that a full disk gives. The trigger makes a move need new pages.
    world.sql("CREATE TABLE ballast (bytes)")
    world.sql(
        "CREATE TRIGGER heavy AFTER INSERT ON moves BEGIN INSERT INTO ballast VALUES (zeroblob(50000)); END"
    )
    await limit_pages(1)

    await ann.tap("Play")
    assert "Your move was not made" in ann.sees
    assert (world.moves(), ann.selected) == ([], ["3♦"])
    assert await memory_matches_disk(world)

    await limit_pages(100_000)
    await ann.tap("Play")
    assert len(world.moves()) == 1


@pytest.mark.parametrize("people", [1, 2], ids=["a computer's move", "a timeout"])
async def test_a_timer_that_cannot_save_tries_again(world, people):
    ann, *_ = await world.deal(people)
    await ann.take_turn()
    fail_write(world, 2)
    await world.wait(90)
    assert len(world.moves()) == 1
    await ann.tap(ann.hand[0])
    assert ann.selected, "cards can be picked all the same"
    fail_write(world, 0)
    await world.wait(16)
    assert len(world.moves()) > 1
    assert await memory_matches_disk(world)
