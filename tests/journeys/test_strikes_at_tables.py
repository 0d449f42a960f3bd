"""A strike reaches what tables add up: the score so far, a match and the evening. And who won a match."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.render.figures import signed
from bot.storage.matches import match_wins
from tests.archive import record
from tests.browser import needs_chromium
from tests.journeys.test_evening import so_far
from tests.journeys.test_heights import PAGE, seat
from tests.journeys.test_strikes import strike
from tests.night import deal_with, everyone_taps
from tests.world import labels, text


def totals(world, *numbers):
    """By seat, in those deals."""
    among = ", ".join(map(str, numbers))
    return [
        n for (n,) in world.sql(f"SELECT sum(penalty) FROM results WHERE number IN ({among}) GROUP BY seat")
    ]


def net(world, person, *numbers):
    lost = [totals(world, number) for number in numbers]
    [(own,)] = world.sql("SELECT DISTINCT seat FROM results WHERE user_id = ?", person.id)
    return signed(sum(-deal[own] or sum(deal) for deal in lost))


def wins(world, people):
    with closing(sqlite3.connect(world.path)) as connection:
        return [match_wins(connection, world.guild.id, person.id) for person in people]


def lowest(figures):
    return [int(figure == min(figures)) for figure in figures]


def summary(world):
    [posted] = [notice for notice in world.notices() if "The evening" in notice]
    return posted


async def play(world, people, deals, label):
    await world.skip_to_result(people)
    for _ in range(deals - 1):
        await everyone_taps(world, label, people)
        await world.skip_to_result(people)


async def rule(admin, number, label="Strike it"):
    await strike(admin, number, label)
    await admin.world.wait(2)


async def history(person):
    return text((await person.command("history")).response)


async def test_a_strike_reaches_the_score_so_far_and_the_summary_before_and_after_it_is_posted(world):
    admin = world.person("Eve", manage_guild=True)
    ann, bob = people = await world.deal(2)
    await play(world, people, 4, "Play again")
    await rule(admin, 2)
    assert so_far(world) == sorted(totals(world, 1, 3, 4))
    await rule(admin, 4)
    await world.simulator.restart()
    await ann.command("hand")
    await world.wait(2)
    assert (so_far(world), "This deal is struck" in text(world.table())) == (
        sorted(totals(world, 1, 3)),
        True,
    )
    details = text((await ann.tap("Details", on=world.table(), scrolling=True)).response)
    assert re.search(rf"Net points: \*\*0\*\* · par \S+ · so far {net(world, ann, 1, 3)}\n", details)

    await ann.command("end")
    await world.wait(2)
    assert ("2 deals" in summary(world), f"Bob **{net(world, bob, 1, 3)}**" in summary(world)) == (True, True)
    await world.wait(3600)
    await world.simulator.restart()
    await rule(admin, 2, "Restore it")
    assert ("3 deals" in summary(world), f"Bob **{net(world, bob, 1, 2, 3)}**" in summary(world)) == (
        True,
        True,
    )


async def test_a_strike_that_the_bot_stopped_after_is_taken_up_at_the_next_start(world):
    admin = world.person("Eve", manage_guild=True)
    people = await world.deal(2)
    await play(world, people, 2, "Play again")
    world.sql("UPDATE deals SET struck = 1 WHERE number = 1")
    insert = "INSERT INTO rulings (guild_id, admin_id, made_at, kind, deal) VALUES (?, ?, 0, 'strike', 1)"
    world.sql(insert, world.guild.id, admin.id)
    await world.simulator.restart()
    await world.wait(5)
    assert so_far(world) == sorted(totals(world, 2))


async def test_a_matchs_winners_are_stored_and_follow_strikes(world):
    admin = world.person("Eve", manage_guild=True)
    world.seed_step = 1
    people = await deal_with(world, 4, "Match of 3")
    await play(world, people, 2, "Next deal")
    assert (wins(world, people), "match" in await history(admin)) == ([0] * 4, False)
    await everyone_taps(world, "Next deal", people)
    await rule(admin, 1)  # In mid-deal.
    await world.skip_to_result(people)

    seen = set()
    for number, label, counted in (
        (1, "Restore it", (1, 2, 3)),
        (3, "Strike it", (1, 2)),
        (2, "Strike it", (1,)),
    ):
        await rule(admin, number, label)
        won = lowest(totals(world, *counted))
        verdict = "🏅 " + ", ".join(person.name for person, n in zip(people, won, strict=True) if n) + " "
        assert (wins(world, people), verdict in text(world.table())) == (won, True)
        assert re.search(rf"Deal 3.*\n.*\n-# {verdict}", await history(admin))
        seen.add(verdict)
    assert len(seen) > 1
    await rule(admin, 1)
    assert (wins(world, people), "🏅" in text(world.table()) + await history(admin)) == ([0] * 4, False)


async def test_a_shared_win_counts_for_each_until_they_are_forgotten(world):
    admin = world.person("Eve", manage_guild=True)
    ann, bob, *_ = people = await deal_with(world, 4, "Match of 3")
    await play(world, people, 3, "Next deal")
    world.sql("UPDATE results SET penalty = iif(seat > 1, 9, iif(seat = number % 2, 0, 4))")
    await rule(admin, 3)
    assert (wins(world, people), "🏅 Ann, Bob share the match" in await history(admin)) == (
        [1, 1, 0, 0],
        True,
    )
    stats = [text((await admin.command("stats", member=person.actor)).response) for person in people]
    assert ["Match wins: **1**" in page for page in stats] == [True, True, False, False]
    await bob.command("forget-me")
    await bob.tap(labels(bob.private[-1])[0], on=bob.private[-1])
    assert (wins(world, [ann, bob]), "Bob" in await history(admin)) == ([1, 0], False)


async def test_no_strike_reopens_a_match_to_points(world):
    admin = world.person("Eve", manage_guild=True)
    people = await deal_with(world, 2, "Match to 25")
    await world.skip_to_result(people)
    while "Next deal" in labels(world.table()):
        await everyone_taps(world, "Next deal", people)
        await world.skip_to_result(people)
    [(last,)] = world.sql("SELECT max(number) FROM deals")
    await rule(admin, last)
    assert ("Play again" in labels(world.table()), "This deal is struck" in text(world.table())) == (
        True,
        True,
    )


@needs_chromium
@pytest.mark.parametrize("locale", ["en-US", "zh-TW", "id"])
async def test_a_page_of_history_with_a_match_on_each_line_fits_a_phone(world, browser, locale):
    people = seat(world, locale)
    for _ in range(7):
        await record(world, people, [0, 39, 39, 39])
    world.sql("UPDATE tables SET ends_match = 1")
    world.sql("INSERT INTO match_winners SELECT table_id, seat, guild_id, user_id FROM results WHERE won")
    page = (await people[0].command("history")).response
    height = (await browser.heights(people[0], f"matches-{locale}"))[page.id]
    assert (text(page).count("🏅"), height <= PAGE) == (6, True)
