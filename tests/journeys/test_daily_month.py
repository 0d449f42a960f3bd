"""The daily deal's month: its board, and its winners."""

from datetime import date
from random import Random

import pytest

from bot.features.daily.board_store import read_placings
from bot.features.daily.days import Period
from tests.browser import needs_chromium
from tests.daily import (
    add_results,
    begin,
    front_page,
    jump_to,
    net_of,
    play_as_expert,
    post_winners_here,
    wait_until,
    winners_posts,
)
from tests.journeys.test_bars import bar
from tests.journeys.test_heights import NAMES, PAGE
from tests.world import labels, text


def month_posts(world):
    return [message for message in world.public() if "winners of 20" in text(message)]


async def test_the_months_winners_follow_its_last_day_once(world):
    ann, bob, cat = world.person("Ann", manage_guild=True), world.person("Bob"), world.person("Cat")
    await post_winners_here(ann)
    await jump_to(world, "2026-01-31 12:00")
    for person in (ann, bob):
        await begin(person)
        await play_as_expert(person)
    await begin(cat)  # The day's end finishes it.
    await wait_until(world, "2026-01-31 23:59")
    assert world.public() == []
    await wait_until(world, "2026-02-01 00:02")
    assert [m.id for m in world.public()] == [m.id for m in (*winners_posts(world), *month_posts(world))]
    [post] = month_posts(world)
    assert text(post).splitlines()[1:4:2] == [f"🥇 Ann, Bob **+{net_of(ann)}**", "-# 3 players"]
    await cat.tap("Boards", on=post)
    assert "**3. Cat 📍** · **0**" in cat.told
    await jump_to(world, "2026-02-01 06:00")
    await world.wait(60)
    assert len(month_posts(world)) == 1


@pytest.mark.parametrize("pass_time", [wait_until, jump_to])
async def test_a_month_is_announced_without_a_deal_on_its_last_day_or_the_bot(world, pass_time):
    ann, bob, zed = world.person("Ann", manage_guild=True), world.person("Bob"), world.person("Zed")
    await post_winners_here(ann)
    await jump_to(world, "2026-01-29 12:00")
    for person in (bob, zed):
        await begin(person)
        await play_as_expert(person)
    add_results(world, [3, 2, 1, 1, -4])
    await bar(ann, zed)
    await bob.command("forget-me")
    await bob.tap(labels(bob.private[-1])[0], on=bob.private[-1])
    await pass_time(world, "2026-02-03 00:00")
    await world.wait(60)
    [post] = month_posts(world)
    podium = ["🥇 1 Player **+3**", "🥈 2 Player **+2**", "🥉 3 Player, 4 Player **+1**"]
    assert text(post).splitlines()[1:4] == podium


async def test_one_more_day_never_lowers_a_figure_or_a_place(world):
    ann, chance, month = world.person("Ann"), Random(21), Period.month_of(date(2026, 1, 1))
    for day in range(1, 7):
        await jump_to(world, f"2026-01-0{day} 12:00")
        await front_page(ann)

    async def figures():
        placings = await read_placings(world.simulator.database, world.guild.id, month)
        return {each.user_id: (each.points, -each.place) for each in placings}

    tries = [(f"2026-01-0{day}", user_id) for day in range(1, 7) for user_id in range(1, 21)]
    before, rose = {}, 0
    for day, user_id in chance.sample(tries, len(tries)):
        net = chance.choice([-39, -20, -5, -1, 3, 9, 9, 30])
        world.sql("INSERT INTO daily_tries VALUES (?, ?, ?, 0, ?, 0, 0)", world.guild.id, day, user_id, net)
        after = await figures()
        points, place = before.get(user_id, (0, -len(after)))
        assert (after[user_id][0] >= points, after[user_id][1] >= place) == (True, True)
        before, rose = after, rose + (after[user_id][0] > points)
    assert [(rose,)] == world.sql("SELECT count(*) FROM daily_tries WHERE net > 0")


@needs_chromium
@pytest.mark.parametrize("locale", ["en-US", "zh-TW"])
async def test_a_post_names_all_who_share_a_place_or_none_of_them(world, browser, locale):
    ann = world.person("Ann", manage_guild=True)
    await post_winners_here(ann)
    await jump_to(world, "2026-01-30 12:00")
    await front_page(ann)
    add_results(world, [*range(20, 13, -1), *[9] * 9, 1], NAMES[locale][3])
    await jump_to(world, "2026-01-31 12:00")
    await front_page(ann)
    world.sql("INSERT INTO daily_tries SELECT guild_id, '2026-01-31', user_id, 0, 9, 0, 0 FROM daily_tries")
    await wait_until(world, "2026-02-01 00:02")
    sixteen, seventeen = map(text, winners_posts(world))
    assert (sixteen.count(", "), "🥇 17 players **+9**" in seventeen) == (8, True)
    assert max((await browser.heights(ann, f"winners-{locale}")).values()) <= PAGE
