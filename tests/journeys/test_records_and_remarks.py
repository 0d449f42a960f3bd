"""What there is to talk about: records, podiums, and the line on a remarkable result."""

import pytest

from bot.features.standings.remarks import remark_text
from bot.storage.records import Person
from tests.archive import played_table, record, store
from tests.standings import (
    alone,
    choose_settings,
    end_season,
    forget,
    in_company,
    records_for,
    rule,
)
from tests.world import labels, text


async def club(world):
    """Enough deals for a record to be news. Ann leads, and has won two running."""
    ann, bob = world.person("Ann", manage_guild=True), world.person("Bob")
    await record(world, [ann, bob], *[[0, 9], [0, 9], [3, 0]] * 7, pars=(-1, -1, 1, 1))
    return ann, bob


def remarks(world):
    return [
        remark for (remark,) in world.sql("SELECT max(remark) FROM results GROUP BY number ORDER BY number")
    ]


async def test_records_lead_to_their_replays_and_back(world):
    ann, bob = await club(world)
    await record(world, [ann, bob], None)
    await record(world, [ann, bob], [39, 0], pars=(9, -9, 0, 0))
    await record(world, [ann], [0], *[[0]] * 9, pars=(-20, 0, 0, 20))
    world.sql("UPDATE careers SET biggest_win = 999, biggest_win_in = 22 WHERE user_id = ?", ann.id)

    page = await records_for(bob)

    assert text(page).splitlines()[2:6] == [
        "Biggest win: **+999**",
        "-# Ann",
        "Worst cards to win: **par −9.0**",
        "-# Bob",
    ]
    await bob.choose("Biggest win", on=page)
    assert "Deal 22" in text(page)
    await bob.tap("›", "Back", on=page)
    assert "### Records" in text(page)


async def test_records_and_podiums_are_shared_and_obey_strikes_bars_and_forget_me(world):
    admin = world.person("Eve", manage_guild=True)
    people = {}
    for number, (name, lost) in enumerate({"Ann": 39, "Bob": 39, "Cat": 9, "Dan": 5}.items(), 1):
        people[name] = world.person(name)
        await record(world, [people[name], Person(-number, "")], [0, lost], *[[1, 0]] * 4, size=2)
    await choose_settings(admin, "order", "By net")
    await end_season(admin)

    async def shown():
        page = await records_for(admin)
        biggest = text(page).splitlines()[2:4]
        await admin.tap("Podiums", on=page)
        return [*biggest, *text(page).splitlines()[2:]]

    assert await shown() == ["Biggest win: **+39**", "-# Ann, Bob", "🥇 Ann, Bob", "🥉 Cat"]
    await rule(admin, "bar", "Bar them", member=people["Ann"].actor)
    await forget(people["Bob"])
    assert await shown() == ["Biggest win: **+9**", "-# Cat", "🥉 Cat"]
    assert world.sql("SELECT 1 FROM podiums WHERE user_id = ?", people["Bob"].id) == []
    assert world.sql("SELECT 1 FROM rating_sheets WHERE instr(sheet, ?)", str(people["Bob"].id)) == []
    await rule(admin, "bar", "Lift the bar", member=people["Ann"].actor)
    await rule(admin, "strike", "Strike it", deal=1)
    await world.wait(60)
    assert await shown() == ["Biggest win: **+9**", "-# Cat", "🥇 Ann", "🥉 Cat"]


async def test_a_server_with_no_records_says_how_to_set_one(world):
    page = await records_for(await alone(world, "Ann", [0]))
    assert ("None yet" in text(page), labels(page)) == (True, ["Back"])


async def test_during_a_recount_nobody_is_told_that_they_have_no_record_or_competitive_deal(world):
    ann, _bob = await club(world)
    # As an upgrade leaves them.
    world.sql("UPDATE careers SET biggest_win = NULL, worst_cards = NULL, longest_run = NULL")
    world.sql("UPDATE standings SET rating = NULL")
    world.sql("INSERT INTO recounts (guild_id) VALUES (?)", world.guild.id)
    assert "being worked out" in text(await records_for(ann))
    assert "being worked out" in text((await ann.command("stats")).response)

    await world.simulator.restart()
    await world.wait(60)
    assert "Biggest win: **+11**" in text(await records_for(ann))
    assert "Rating: **" in text((await ann.command("stats")).response)


@pytest.mark.parametrize(
    ("penalties", "pars", "hints", "line"),
    [
        ([0, 9, 1, 1], (-1, -1, 1, 1), False, ""),
        ([0, 9, 2, 1], (0, 0, 0, 0), False, "📜 Record: the biggest win, +12"),
        ([0, 9, 2, 1], (0, 0, 0, 0), True, ""),
        ([0, 1, 1, 1], (-2, 2, 0, 0), False, "📜 Record: the worst cards to win"),
        ([0, 39, 39, 39], (0, 0, 0, 0), True, "🧹 A sweep: nobody else played"),
        ([0, 39, 24, 20], (0, 0, 0, 0), True, "💥 A huge win: +83"),
        ([0, 1, 1, 1], (-9, 3, 3, 3), True, "🪄 A win from the worst cards"),
        ([0, 1, 1, 1], (-9, -10, 9, 10), True, ""),
    ],
)
async def test_a_result_has_one_line_at_most(world, penalties, pars, hints, line):
    table = played_table(world.guild.id, await club(world), penalties, pars, hints=hints)
    [results] = await store(world.simulator.database, [table])
    assert remark_text(table.with_results(results)) == line


async def test_streaks_and_a_new_leader(world):
    ann, bob = await club(world)
    await record(world, [ann], *[[0]] * 4, [1])
    assert remarks(world)[21:] == [None, None, None, "streak 4", None]
    await record(world, [ann, bob], *[[9, 0]] * 20)
    assert remarks(world)[26:29] == [None, "longest_run 3", "longest_run 4"]

    cat = await in_company(world, "Cat", [1] * 4)
    await choose_settings(ann, "order", "By penalty")
    await record(world, [cat, bob], [1, 2], [1, 2])
    assert remarks(world)[-3:] == [None, "new_leader", None]


async def test_the_line_is_on_the_public_result_across_a_restart_until_its_deal_is_struck(world):
    ann, bob = await club(world)
    world.sql("UPDATE careers SET biggest_win = 0")
    await world.skip_to_result(await world.deal([ann, bob, world.person("Cat"), world.person("Dan")]))
    await world.simulator.restart()
    await world.wait(5)
    assert "-# **📜 Record: the biggest win, +" in text(world.table())
    await rule(ann, "strike", "Strike it", deal=len(remarks(world)))
    await world.wait(60)
    assert "Record" not in text(world.table())
