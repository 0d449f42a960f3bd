import pytest

from tests.world import labels


async def use_up_the_breaks(host):
    """Returns how many there were."""
    for taken in range(10):
        await host.command("hand")
        await host.tap("More", "Break")
        if "End break" not in labels(host.panel):
            return taken
        await host.tap("End break")
    raise AssertionError("the breaks never ran out")


@pytest.mark.parametrize(("goal", "go_on"), [("Match of 3 deals", "Next deal"), ("One deal", "Play again")])
async def test_each_deal_has_three_breaks_of_its_own(world, goal, go_on):
    ann, bob = people = await world.lobby(2)
    await ann.set_options(goal)
    await ann.tap("Deal")
    assert await use_up_the_breaks(ann) == 3
    await ann.command("hand")
    await world.skip_to_result(people)

    await ann.tap(go_on)
    await bob.tap(go_on)

    assert await use_up_the_breaks(ann) == 3
