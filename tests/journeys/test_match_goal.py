import pytest

from engine import GameController, strategy
from tests.world import labels, text


def played_out(seed):
    game = GameController.deal(players=2, seed=seed)
    game.play([strategy("lowest")] * 2)
    return game


@pytest.mark.slow
async def test_a_total_that_lands_exactly_on_the_goal_ends_the_match(world):
    world.seed = next(seed for seed in range(999) if max(played_out(seed).penalties) == 5)
    ann, bob = people = world.person("Ann"), world.person("Bob")
    await ann.command("start", seats=2)
    await bob.tap("Join", on=world.table())
    await ann.set_options("Match to 25 points")
    await ann.tap("Deal")

    for number in range(5):  # The same deal each time.
        if number:
            await ann.tap("Next deal")
            await bob.tap("Next deal")
        for seat, play in played_out(world.seed).history:
            await people[seat].command("play", cards=" ".join(map(str, play.cards)) if play else "pass")
        await world.wait(2)

    assert world.sql("SELECT sum(penalty) FROM results GROUP BY seat ORDER BY 1") == [(0,), (25,)]
    assert "wins the match" in text(world.table())
    assert "Next deal" not in labels(ann.panel)
