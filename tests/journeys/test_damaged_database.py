from tests.damage import spoil_while_open


async def test_players_are_not_told_to_try_again(world, logged_errors):
    ann, _ = await world.deal(2)
    await ann.tap("3♦")
    spoil_while_open(world.path, "moves")

    await ann.tap("Play")
    tapped = ann.sees
    await ann.command("play", cards="3d")
    for told in (tapped, ann.told):
        assert "database is damaged" in told
        assert "Try again" not in told
    [error] = logged_errors()
    assert "bigtwo restore" in error.getMessage()
