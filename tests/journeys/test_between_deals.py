"""What one person's tap between deals must not do to another."""

from tests.world import labels, text


async def finished(world, people=2):
    seated = await world.deal(people)
    await world.skip_to_result(seated)
    return seated


async def test_the_host_keeps_the_options_when_someone_else_plays_again_first(world):
    ann, bob = await finished(world)
    await ann.tap("Options")
    await bob.tap("Play again")
    await world.wait(1)
    assert "Options" not in labels(bob.panel)
    assert "The host, Ann" in text((await bob.tap("Options", on=world.table(), scrolling=True)).response)

    await ann.choose("Match of 3")
    await ann.tap("Done")
    assert {"Play again", "Options"} <= set(labels(ann.panel))
    await ann.tap("Play again")
    await world.wait(1)
    assert "Deal 1 of 3" in text(world.table())


async def test_a_challenge_after_a_deal_is_shown_as_a_challenge(world):
    ann, bob = await finished(world)
    await ann.command("duel", opponent=bob.actor)
    await world.wait(1)
    assert (bob.sees, labels(bob.panel)) == ("Ann challenges you: **Duel**", ["Accept", "Decline"])


async def test_a_result_that_was_deleted_does_not_come_back_below_the_next_table(world):
    ann, _ = await finished(world)
    world.env.backend.delete_message(world.channel.id, world.table().id)
    await world.wait(1)
    await ann.tap("Play again")
    await world.wait(2)
    await world.simulator.restart()
    await world.wait(2)
    assert ["Join" in labels(message) for message in world.public()] == [True]


async def test_someone_who_only_ran_out_of_time_has_their_seat_kept(world):
    ann, bob = await world.deal(2)
    while ann.hand:
        await ann.take_turn()
        await world.wait(10)
    assert world.sql("SELECT presence FROM seats WHERE user_id = ?", bob.id) == [("away",)]
    await ann.tap("Play again")
    await bob.command("hand")
    await bob.tap("Play again")
    assert (len(ann.hand), len(bob.hand)) == (13, 13)


async def test_leaving_and_joining_again_leaves_one_private_message(world):
    _, bob = await world.lobby(2)
    for _ in range(2):
        await bob.tap("Leave", on=world.table())
        assert list(map(text, bob.private)) == ["You have left the table."]
        await bob.tap("Join", on=world.table())
    assert list(map(text, bob.private)) == ["Your cards will appear here."]


async def test_the_last_to_answer_is_told_that_they_left_though_it_starts_the_deal(world):
    ann, bob = await finished(world)
    await ann.tap("Play again")
    await world.wait(1)
    await bob.tap("Leave")
    assert (bob.told, len(ann.hand)) == ("You have left the table.", 13)


async def test_the_host_is_told_when_the_rules_are_not_the_servers(world):
    ann = world.person("Ann")
    await ann.command("start", rules="taiwan")
    assert "Not the server's rules" in ann.sees
    await ann.set_options("Rules: this server's")
    assert "Not the server's" not in ann.sees
