"""A tournament that people come late to, are removed from, or walk away from."""

from tests.tournament import Club
from tests.world import text


async def remove(organiser, person):
    await organiser.command("tournament")
    for label in ("Options", "Remove someone"):
        await organiser.tap(label, on=organiser.private[-1])
    await organiser.choose(person.name, on=organiser.private[-1])
    await organiser.tap("Remove", on=organiser.private[-1])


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
