"""A tournament that people come late to, are removed from, or walk away from."""

import pytest

from bot.features.tournament.mode import spot_of
from bot.runtime.clock import MINUTE
from tests.standings import forget
from tests.tournament import Club
from tests.world import text


async def remove(organiser, person):
    await organiser.command("tournament")
    for label in ("Options", "Remove someone"):
        await organiser.tap(label, on=organiser.private[-1])
    await organiser.choose(person.name, on=organiser.private[-1])
    await organiser.tap("Remove", on=organiser.private[-1])


@pytest.mark.parametrize("deals", ["1 deal a round", "3 deals a round"])
async def test_nobody_wins_a_single_round_that_nobody_came_to(world, deals):
    club = await Club.playing(world, 4, "1 round", deals)
    await world.wait(15 * MINUTE)
    assert ("everyone had left" in club.shown, world.sql("SELECT * FROM tournament_titles")) == (True, [])


async def test_it_has_a_winner_if_everyone_leaves_late_in_the_final(world):
    club = await Club.playing(world, 4, "1 round")
    await club.play_until(lambda tournament: tournament.settled == 2)
    for person in club.seated(club.tables[0]):
        await person.command("leave")
    await world.wait(5)
    assert "🏆" in club.shown


async def test_nobody_is_let_in_once_the_only_deal_is_dealt(world):
    club = await Club.playing(world, 5, "1 round", "1 deal a round")
    assert "takes nobody new" in await club.tap(world.person("Late"), "Join")


async def test_one_quick_table_does_not_keep_a_latecomer_from_the_last_deal(world):
    club = await Club.playing(world, 8, "1 round", "2 deals a round")
    await club.skip_deals(club.tables[:1])
    await world.wait(16)
    club.people.append(late := world.person("Late"))
    await club.tap(late, "Join")
    await world.wait(2)
    assert [spot_of(table).deal for table in club.tables] == [2, 1, 2]
    await club.finish()
    assert world.sql("SELECT deal FROM tournament_scores WHERE user_id = ?", late.id) == [(2,)]


@pytest.mark.parametrize("is_removed", [True, False])
async def test_a_latecomer_has_the_seat_of_someone_removed_or_forgotten(world, is_removed):
    club = await Club.playing(world, 4)
    gone = club.seated(club.tables[0])[1]
    await club.skip_deals()
    await (remove(club.organiser, gone) if is_removed else forget(gone))
    await club.tap(late := world.person("Late"), "Join")
    await world.wait(16)
    assert [(table.attending, table.seat_of(late.id)) for table in club.tables] == [(4, 1)]


async def test_a_removal_is_told_in_the_tournaments_channel_wherever_it_was_done(world):
    club = await Club.playing(world, 4)
    organiser = club.organiser.at(world.guild.create_text_channel("staff"))
    await remove(organiser, club.people[0])
    assert ("Org removed Player 1" in text(world.public()[-1]), world.public(organiser.channel)) == (True, [])


async def test_a_stand_in_does_not_wait_out_the_time_to_arrive(world):
    club = await Club.playing(world, 4)
    [table] = club.tables
    await club.seated(table)[table.people_to_act[0]].command("leave")
    await world.wait(10)
    assert [cause for *_move, cause in world.moves()] == ["computer"]


async def test_people_at_the_tables_are_told_that_it_is_called_off(world):
    club = await Club.playing(world, 5)
    threads = [club.thread_of(table) for table in club.tables]
    await club.organise("Call it off", "Call it off")
    await world.wait(5)
    assert [world.notices(thread) for thread in threads] == [["🛑 The tournament is called off."]] * 2
