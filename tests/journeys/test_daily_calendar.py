"""The daily deal, when the zone, the clock or the bot's presence changes."""

import pytest

from bot.demo.script import cards_in
from engine.cards import parse_cards
from tests.daily import begin, board, front_page, give_up, jump_to, moment, moves_of, net_of, wait_until
from tests.world import text


async def set_zone(admin, zone):
    return (await admin.command("daily", "bigtwo-admin", time_zone=zone)).response


async def play(person):
    await begin(person)
    await give_up(person)


async def test_an_offset_is_ahead_of_utc_and_a_name_with_two_meanings_is_asked_about(world):
    ann = world.person("Ann", manage_guild=True)
    turns = f"**UTC+8**\n-# The day turns at midnight there: next <t:{moment('2026-01-01 16:00'):.0f}"
    assert turns in text(await set_zone(ann, "GMT+8"))
    page = await set_zone(ann, "CST")
    assert world.sql("SELECT value FROM settings WHERE name = 'time_zone'") == [("UTC+8",)]
    await ann.choose("America/Chicago · UTC-6", on=page)
    assert "**America/Chicago**" in text(page)


async def test_a_zone_that_was_saved_wrongly_is_mended_and_an_admin_is_asked_if_it_is_in_doubt(world):
    ann, bob = world.person("Ann", manage_guild=True), world.person("Bob")
    await set_zone(ann, "UTC")
    world.sql("UPDATE settings SET value = 'EST' WHERE name = 'time_zone'")
    await world.simulator.restart()
    await ann.command("daily", "bigtwo-admin")
    assert ("**America/New York**" in ann.told, "saved as" in ann.told) == (True, False)
    world.sql("UPDATE settings SET value = 'Etc/GMT+8' WHERE name = 'time_zone'")
    await world.simulator.restart()
    assert "saved as" not in text(await front_page(bob))
    assert world.sql("SELECT ends_at FROM daily_deals") == [(moment("2026-01-01 16:00"),)]
    page = await front_page(ann)
    assert "saved as Etc/GMT+8" in text(page)
    await ann.choose("UTC-8", on=page)
    assert ("**UTC-8**" in text(page), "saved as" in text(page)) == (True, False)


async def test_only_a_day_that_could_be_played_ends_a_streak(world):
    ann = world.person("Ann", manage_guild=True)
    await wait_until(world, "2026-01-01 12:00")
    await set_zone(ann, "Honolulu")
    await play(ann)
    await set_zone(ann, "Kiritimati")
    await wait_until(world, "2026-01-02 11:00")
    await play(ann)
    assert ("2026-01-03" in ann.told, "Streak: 2 days" in ann.told) == (True, True)
    await jump_to(world, "2026-01-05 11:00")
    await play(ann)
    assert "Streak: 3 days" in ann.told
    await wait_until(world, "2026-01-06 17:00")  # The bot is on, and nobody asks for this day's deal.
    await jump_to(world, "2026-01-07 11:00")
    assert "Streak" not in text(await front_page(ann))


async def test_a_few_minutes_after_midnight_are_no_chance_to_play(world):
    ann = world.person("Ann")
    await wait_until(world, "2026-01-01 20:00")
    await play(ann)
    await wait_until(world, "2026-01-02 00:02")
    await jump_to(world, "2026-01-03 09:00")
    await play(ann)
    assert "Streak: 2 days" in ann.told
    await wait_until(world, "2026-01-04 00:02")
    await world.simulator.restart()
    await wait_until(world, "2026-01-04 07:00")
    await jump_to(world, "2026-01-05 09:00")
    assert "Streak" not in text(await front_page(ann))


@pytest.mark.parametrize("days", [2, 365])
async def test_a_deal_that_was_chosen_while_the_clock_was_ahead_waits_for_its_date(world, days):
    ann = world.person("Ann")
    await play(ann)
    world.sql("PRAGMA foreign_keys = OFF")
    world.sql("UPDATE daily_tries SET day = date(day, ?)", f"+{days} days")
    world.sql(
        "UPDATE daily_deals SET day = date(day, ?), ends_at = ends_at + ?", f"+{days} days", days * 86400
    )
    await world.simulator.restart()
    await play(ann)
    assert ("2026-01-01" in ann.told, "Streak: 1 day" in ann.told) == (True, True)
    assert "Today\n**1. Ann" in text(await board(ann))
    assert len(world.sql("SELECT * FROM daily_tries")) == 2


async def test_a_try_goes_on_when_the_bot_is_invited_back(world):
    ann = world.person("Ann")
    await begin(ann)
    dealt, bot = ann.hand, world.simulator.bot
    await bot.on_guild_remove(bot.get_guild(world.guild.id))
    await bot.on_guild_join(bot.get_guild(world.guild.id))
    await ann.command("daily")
    assert ann.hand == dealt
    await give_up(ann)
    assert net_of(ann) < 0


async def test_a_result_shows_how_the_deal_ended_and_who_played_it(world):
    ann = world.person("Ann")
    await play(ann)
    result, moves = ann.private[-1], moves_of(ann)
    [last] = [line for line in text(result).splitlines() if "went out with" in line]
    assert set(cards_in(last)) == set(parse_cards(moves[-1][1]))
    assert text(result).count(" kept ") == 3
    assert "The expert played the same cards from your seat" in text(result)
    await ann.tap("Share", on=result)
    for page in (result, world.public()[-1], await board(ann), await board(ann, "This month")):
        assert "🤖 Finished by a computer" in text(page)
