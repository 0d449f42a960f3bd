"""Who is on the daily deal's boards, and among its winners."""

from tests.daily import (
    add_results,
    begin,
    board,
    forge,
    front_page,
    give_up,
    net_of,
    play_as_expert,
    post_winners_here,
    wait_until,
    winners_posts,
)
from tests.journeys.test_bars import REFUSAL, bar
from tests.world import text


async def test_a_long_board_has_pages_and_always_your_own_place(world):
    ann = world.person("Ann")
    await begin(ann)
    await give_up(ann)
    add_results(world, range(1, 11))
    page = await board(ann)
    assert ("1/2" in text(page), "**+3**\n**11. Ann 📍**" in text(page)) == (True, True)
    await ann.tap("›", on=page)
    assert [line[:5] for line in text(page).splitlines()[1:4]] == ["**9. ", "**10.", "**11."]
    for days in ("0001-01-01:0001-01-31", "9999-12-31:9999-12-31"):
        assert "Today" in await forge(ann, f"ShowDailyBoard:{days}:-7", on=page)


async def test_winners_who_do_not_fit_the_post_are_counted(world):
    ann = world.person("Ann", manage_guild=True)
    await post_winners_here(ann)
    await front_page(ann)
    add_results(world, [9, 9, 8, *[5] * 7, 4, 4, -1])
    await wait_until(world, "2026-01-02 00:01")
    [post] = map(text, winners_posts(world))
    first, third, fourth, *rest = post.splitlines()[1:]
    assert (first, third) == ("🥇 1 Player, 2 Player **+9**", "🥉 3 Player **+8**")
    assert (fourth.count("Player"), rest[0]) == (7, "and 2 more winners")
    assert rest[1].startswith("-# 2026-01-01 · 13 players")


async def test_a_barred_member_is_off_the_boards_and_the_winners_until_the_bar_is_lifted(world):
    admin, bob, zed = world.person("Eve", manage_guild=True), world.person("Bob"), world.person("Zed")
    await post_winners_here(admin)
    await begin(zed)
    await play_as_expert(zed)
    await begin(bob)
    await give_up(bob)
    await bar(admin, zed)

    await zed.tap("Share", on=await front_page(zed))
    assert (REFUSAL in zed.told, world.public()) == (True, [])
    assert "Place **1** of 1" in text(await front_page(bob))
    for period in ("Today", "This month"):
        shown = text(await board(bob, period))
        assert ("**1. Bob" in shown, "Zed" in shown) == (True, False)
    await wait_until(world, "2026-01-02 00:01")
    assert "Nobody won it.\n-# 2026-01-01 · 1 player" in text(winners_posts(world)[0])
    await begin(zed)
    assert (REFUSAL in zed.told, zed.hand) == (True, [])

    await bar(admin, zed, "Lift the bar")
    assert "**1. Zed" in text(await board(bob, "Yesterday"))


async def test_a_bar_ends_a_try_that_is_under_way_or_idle(world):
    admin, bob, zed = world.person("Eve", manage_guild=True), world.person("Bob"), world.person("Zed")
    await begin(bob)
    await world.simulator.restart()
    await begin(zed)
    for member in (bob, zed):
        await bar(admin, member)
    await bob.command("daily")
    await world.wait(2)
    assert (net_of(bob) < 0, net_of(zed) < 0) == (True, True)
    assert "Nobody has a result" in text(await board(admin))
