"""A tournament that people come late to, are removed from, or walk away from."""

from tests.tournament import Club


async def test_a_stand_in_does_not_wait_out_the_time_to_arrive(world):
    club = await Club.playing(world, 4)
    [table] = club.tables
    await club.seated(table)[table.people_to_act[0]].command("leave")
    await world.wait(10)
    assert [cause for *_move, cause in world.moves()] == ["computer"]
