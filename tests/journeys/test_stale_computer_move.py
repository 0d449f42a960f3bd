import pytest

# Counts to a million whenever a table is saved, which takes far longer than a stand-in thinks.
SLOW_WRITE = """
CREATE TRIGGER slow_{event} BEFORE {event} ON tables BEGIN
    SELECT count(*) FROM (
        WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 1e6) SELECT n FROM up
    );
END
"""


@pytest.mark.slow
async def test_a_computers_move_does_not_undo_what_happened_while_it_thought(world):
    ann, bob, *_ = await world.deal(4)
    await ann.tap("3♦", "Play", "More")
    await bob.tap("More")
    await world.wait(5)  # So that a stand-in for Bob starts thinking at once.
    for event in ("INSERT", "UPDATE"):
        world.sql(SLOW_WRITE.format(event=event))

    # Bob's stand-in chooses its move while Ann's break is being saved.
    for tap in (bob.aim("Leave the deal"), ann.aim("Break")):
        tap()
    await world.env.settle()
    await world.wait(3)
    assert len(world.moves()) == 1

    await ann.tap("End break")
    await world.wait(3)
    assert [(seat, cause) for seat, _, cause in world.moves()] == [(0, "player"), (1, "computer")]
