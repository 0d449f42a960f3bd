"""The daily deal, from day to day."""

import pytest

from bot.demo.script import cards_in
from bot.render.figures import signed
from engine.cards import parse_cards
from tests.daily import (
    HOUR,
    begin,
    board,
    experts_line,
    forge,
    front_page,
    give_up,
    jump_to,
    moment,
    moves_of,
    net_of,
    play_as_expert,
    post_winners_here,
    table_of,
    wait_until,
    winners_posts,
)
from tests.journeys.test_history import alt_text
from tests.world import http_error, labels, text


@pytest.fixture(autouse=True)
def fresh_seeds(world):
    world.seed_step = 1


@pytest.mark.slow
async def test_a_week_for_three_people_across_a_restart_a_change_of_the_clocks_and_a_new_month(world):
    """Ann follows the expert. Bob never finishes. Cat gives up, and misses a day."""
    ann, bob, cat = world.person("Ann", manage_guild=True), world.person("Bob"), world.person("Cat")
    await jump_to(world, "2026-03-26 10:00")
    await ann.command("daily", "bigtwo-admin", time_zone="Europe/London")
    await post_winners_here(ann)
    # The clocks go forward on the 29th, which has 23 hours.
    ends = {f"2026-03-{day}": f"2026-03-{day + 1} 00:00" for day in (26, 27, 28)}
    ends |= {day: f"{day} 23:00" for day in ("2026-03-29", "2026-03-30", "2026-03-31", "2026-04-01")}
    nets, hands = {ann: [], bob: [], cat: []}, set()

    for number, (day, end) in enumerate(ends.items(), 1):
        players = [ann, bob] if number == 3 else [ann, bob, cat]
        for person in players:
            await begin(person)
        assert {tuple(person.hand) for person in players} == {tuple(ann.hand)}
        hands.add(tuple(ann.hand))
        if number == 2:
            await play_as_expert(ann, turns=2)
            await world.simulator.restart()
            await ann.command("daily")
        await play_as_expert(ann)
        experts = signed(net_of(ann))
        assert f"-# Daily deal · {day}\n### 🏆 You matched the expert" in ann.told
        assert f"You **{experts}** · the expert **{experts}**\nPlace **1** of 1" in ann.told
        assert f"Streak: {number} day" in ann.told
        if cat in players:
            await give_up(cat)
            assert f"You **{signed(net_of(cat))}** · the expert **{experts}**" in cat.told
            assert "Place **2** of 2" in cat.told
            assert f"Streak: {number if number < 3 else number - 3} day" in cat.told

        await world.wait(moment(end) - world.env.now().timestamp() - 5)
        assert (net_of(bob), len(winners_posts(world))) == (None, number - 1)
        if number == 5:
            await world.simulator.restart()
        await world.wait(60)
        assert net_of(bob) < 0 < net_of(ann)
        post = text(winners_posts(world)[-1])
        assert f"🥇 Ann **{experts}**\n-# {day} · {len(players)} players" in post
        for person in players:
            nets[person].append(net_of(person))

    await world.simulator.restart()
    await world.wait(60)
    assert (len(hands), len(winners_posts(world)), len(world.public())) == (7, 7, 8)
    assert f"Yesterday: You **{signed(nets[bob][-1])}**" in text(await front_page(bob))
    assert "Streak: 7 days" in bob.told
    march = text(await board(cat, "Last month"))
    assert f"**1. Ann** · **{signed(sum(nets[ann][:6]))}**\n-# 6 days · 6 wins" in march
    assert "Cat 📍** · **0**\n-# 5 days · 0 wins" in march
    april = text(await board(cat, "This month"))
    assert "**2. Bob** · **0**\n-# 1 day · 0 wins · 🤖 1\n**2. Cat 📍**" in april
    for table in ("standings", "careers", "rivalries", "deals WHERE number"):
        assert world.sql(f"SELECT * FROM {table}") == []

    await world.wait(24 * HOUR)  # Somebody looked at that day's deal, but nobody played.
    assert len(winners_posts(world)) == 7
    assert "Streak" not in text(await front_page(ann))


async def test_the_same_moves_get_the_same_replies_and_a_try_resumes_in_any_channel(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    await bob.command("start")
    await bob.set_options("2 seats", "Easy")  # His own choices must not follow him.
    await bob.command("end")
    await begin(ann)
    assert (len(ann.private), len(ann.hand), "Hint" in labels(ann.panel)) == (1, 13, False)
    await world.finish([ann])
    assert moves_of(ann) != experts_line(world)
    assert "Place **1** of 1" in ann.told

    await begin(bob)
    await world.wait(4)
    await bob.take_turn()
    await world.simulator.restart()
    bob = bob.at(world.guild.create_text_channel("elsewhere"))
    await bob.command("daily")
    await world.finish([bob])
    assert (moves_of(bob), net_of(bob)) == (moves_of(ann), net_of(ann))
    assert "Place **1** of 2" in bob.told
    assert labels(await front_page(bob)) == ["Share", "Boards", "Review"]
    assert world.public(bob.channel) == []


async def test_an_upgrade_or_new_rules_in_the_middle_of_a_day_leave_its_win_alone(world, monkeypatch):
    """Ann is in the middle of her try. Bob begins afterwards, and leaves the stored line."""
    ann, bob = world.person("Ann", manage_guild=True), world.person("Bob")
    await begin(ann)
    dealt = ann.hand
    await play_as_expert(ann, turns=1)
    settings = (await ann.command("settings", "bigtwo-admin")).response
    await ann.choose("Rules", on=settings)
    await ann.choose("Taiwan", on=settings)
    monkeypatch.setattr(
        "engine.computers.expert.player.Expert.choose", lambda _, view: (None, *view.legal_plays)[-1]
    )
    await world.simulator.restart()
    await ann.command("daily")
    await play_as_expert(ann)
    assert ("You matched the expert" in ann.told, moves_of(ann)) == (True, experts_line(world))
    await begin(bob)
    assert bob.hand == dealt
    await give_up(bob)
    assert ("of 2 so far" in bob.told, moves_of(bob) != experts_line(world)) == (True, True)


async def test_after_a_long_stop_an_unfinished_try_is_scored_before_the_next_and_old_news_is_not_posted(
    world,
):
    ann = world.person("Ann", manage_guild=True)
    await post_winners_here(ann)
    await begin(ann)
    old_hand = ann.panel
    await jump_to(world, "2026-01-04 09:00")
    await ann.tap("Clear", on=old_hand)
    await world.wait(1)
    assert (net_of(ann) < 0, ann.hand) == (True, [])
    page = await front_page(ann)
    assert f"2026-01-01: You **{signed(net_of(ann))}**" in text(page)
    await world.wait(120)
    assert winners_posts(world) == []
    await ann.tap("Play today's deal", on=page)
    assert len(ann.hand) == 13


async def test_anyone_can_step_through_the_experts_line_from_the_winners_which_are_posted_once(world):
    ann, bob = world.person("Ann", manage_guild=True), world.person("Bob")
    await post_winners_here(ann)
    await begin(ann)
    dealt, line = ann.hand, experts_line(world)
    await give_up(ann)

    async def fail(call):
        if "nonce" in call.body:
            raise http_error(503)

    world.before_call = fail
    await wait_until(world, "2026-01-02 00:01")
    world.before_call = None
    for _ in range(2):
        await world.simulator.restart()
        await world.wait(120)
    [post] = winners_posts(world)
    # Had a failed try landed after all, Discord would know it by its nonce.
    nonces = [call.body["nonce"] for call in world.calls if "nonce" in call.body]
    assert (len(nonces), len(set(nonces))) == (3, 1)
    assert "Nobody won it" in text(post)
    assert world.sql("SELECT stage FROM daily_deals") == [("done",)]

    await bob.tap("The expert's line", on=post)
    page = bob.private[-1]
    assert f"Step 0 of {len(line)}" in text(page)
    assert set(dealt) < set(cards_in(alt_text(page)))
    await bob.tap("›", on=page)
    assert set(parse_cards(line[0][1])) <= set(cards_in(text(page)))
    await bob.tap("»", on=page)
    assert "**The expert wins**" in text(page)
    await bob.tap("Back", on=page)
    assert "Yesterday\n**1. Ann**" in text(page)
    await bob.tap("Today's deal", on=post)
    assert "Play today's deal" in labels(bob.private[-1])
    assert "Yesterday's daily deal" in text(post)


async def test_share_posts_one_line_once_and_tries_again_if_discord_refuses_it(world, logged_errors):
    ann = world.person("@everyone *Ann*")
    await begin(ann)
    assert "no result to share" in await forge(ann, "Share:2026-01-01", on=ann.panel)
    await ann.command("daily")
    await give_up(ann)
    result = ann.private[-1]

    async def refuse(call):
        raise http_error(400)

    world.before_call = refuse
    ann.aim("Share", on=result)()
    await world.wait(1)
    world.before_call = None
    world.answers.pop()
    assert len(logged_errors()) == 1
    for _ in range(2):
        await world.wait(2)
        await ann.tap("Share", on=result)

    [shared] = map(text, world.public())
    assert f"made **{signed(net_of(ann))}** in the daily deal of 2026-01-01 (expert +" in shared
    assert ("\n" in shared, cards_in(shared), "@everyone" in shared) == (False, [], False)
    assert "already shared" in ann.told
    await ann.tap("Boards", on=result)
    assert "Not this time" in text(result)
    assert "**1. " in ann.told


async def test_no_change_of_time_zone_gives_a_second_try_cuts_one_short_or_breaks_a_streak(world):
    ann = world.person("Ann", manage_guild=True)
    await wait_until(world, "2026-01-01 20:00")
    await begin(ann)
    for zone in ("Pacific/Kiritimati", "los angeles"):
        await ann.command("daily", "bigtwo-admin", time_zone=zone)
        assert f"Today's deal still ends <t:{moment('2026-01-02'):.0f}:R>" in ann.told
        await ann.command("daily")
        assert (len(ann.hand), net_of(ann)) == (13, None)
    first = table_of(ann)

    await wait_until(world, "2026-01-02 20:00")  # In Taipei it is already the 3rd.
    await ann.command("daily", "bigtwo-admin", time_zone="Asia/Taipei")
    await begin(ann)
    await give_up(ann)
    assert ("2026-01-02" in ann.told, "Streak: 2 days" in ann.told, table_of(ann) != first) == (True,) * 3
    assert world.sql("SELECT ends_at FROM daily_deals ORDER BY day") == [
        (moment("2026-01-02 00:00"),),
        (moment("2026-01-03 08:00"),),
    ]


async def test_only_an_admin_sets_the_zone_and_the_channel_and_mistakes_are_explained(world):
    ann, bob = world.person("Ann", manage_guild=True), world.person("Bob")
    suggested = await ann.actor.autocomplete(world.channel, "bigtwo-admin daily", "time_zone", "hong k")
    assert [(each["name"], each["value"]) for each in suggested] == [
        ("Asia/Hong Kong · UTC+8", "Asia/Hong_Kong")
    ]
    assert len(await ann.actor.autocomplete(world.channel, "bigtwo-admin daily", "time_zone", "")) == 23
    await ann.command("daily", "bigtwo-admin", time_zone="../../etc/passwd")
    assert "I know no time zone called" in ann.told
    page = (await ann.command("daily", "bigtwo-admin", time_zone="taipei")).response
    assert (
        f"**Asia/Taipei**\n-# The day turns at midnight there: next <t:{moment('2026-01-01 16:00'):.0f}"
        in text(page)
    )

    world.set_bot_permissions(send_messages=False)
    await ann.tap("Post them here", on=page)
    assert "**Send Messages**" in ann.told
    world.set_bot_permissions()
    await world.wait(2)
    await bob.command("help")
    assert "Manage Server" in await forge(bob, "PostWinners:True", on=bob.private[-1])
    await ann.tap("Post them here", on=page)
    assert f"<#{world.channel.id}>" in text(page)
    await ann.tap("Stop posting", on=page)
    assert "are not posted" in text(page)
