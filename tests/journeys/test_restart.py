import pytest

from tests.world import check_scores, labels, text


async def test_three_tables_resume_in_the_middle_of_a_trick(world):
    channels = [world.guild.create_text_channel(name) for name in "abc"]
    tables = [await world.deal(3, channel) for channel in channels]
    for ann, bob, _ in tables:
        await ann.tap("3♦", "Play")
        await bob.tap("Pass")
    await world.wait(55)
    hands = [[person.hand for person in people] for people in tables]
    moves = world.moves()

    await world.simulator.restart()
    await world.wait(58)

    assert world.moves() == moves, "each clock starts afresh"
    for people, dealt, channel in zip(tables, hands, channels, strict=True):
        for person in people:
            await person.tap("Clear")
        assert [person.hand for person in people] == dealt
        assert "Bob · 13 · passed\n⚪ **Cat** · 13 👈" in text(world.table(channel))
    assert len(world.pings_sent()) == 3, "a ping from before the restart that is still fresh isn't repeated"
    await world.finish(*tables)
    assert check_scores(world) == 3


async def test_computers_go_on_and_the_person_is_pinged(world):
    [ann] = await world.deal(1)
    await ann.tap("3♦", "Play")
    await world.simulator.restart()
    await world.wait(4)
    assert len(world.moves()) == 4
    assert world.pings_sent() == [ann.id]


async def test_a_lobby_a_break_and_a_result_all_survive(world):
    [waiting] = await world.lobby(1, world.guild.create_text_channel("lobby"))
    finished = await world.deal(1, world.guild.create_text_channel("result"))
    await world.finish(finished)
    ann, _ = await world.deal(2)
    await ann.tap("More", "Break")
    result, notices = text(world.table(finished[0].channel)), world.notices(finished[0].channel)

    await world.simulator.restart()
    await world.wait(120)

    assert "break ends" in text(world.table())
    assert text(world.table(finished[0].channel)) == result
    assert world.notices(finished[0].channel) == notices
    await waiting.tap("Deal")
    await finished[0].tap("Play again")
    assert len(waiting.hand) == len(finished[0].hand) == 13


async def test_a_result_that_was_saved_but_not_shown_is_shown_and_counts_once(world):
    [ann] = await world.deal(1)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await ann.leave()
    assert "wins" not in text(world.table())
    world.env.backend.faults.clear()

    await world.simulator.restart()
    await world.wait(1)

    assert "wins" in text(world.table())
    assert check_scores(world) == 1
    await world.wait(15 * 60)
    assert world.sql("SELECT * FROM postings") == []


async def test_tables_are_republished_a_few_at_a_time(world):
    channels = [world.guild.create_text_channel(f"c{n}") for n in range(30)]
    hosts = [(await world.lobby(1, channel))[0] for channel in channels]
    await world.wait(5)
    world.calls.clear()
    await world.simulator.restart()

    await hosts[-1].tap("Deal")
    assert len(hosts[-1].hand) == 13, "a click doesn't wait for its table's turn"
    await world.wait(1)
    assert 10 <= sum(call.is_table_edit for call in world.calls) <= 18
    await world.wait(2)
    assert all(world.edits(channel) for channel in channels)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = '2s 2s' WHERE table_id = ?",
        "UPDATE moves SET cause = 'fate' WHERE table_id = ?",
        "UPDATE deals SET hands = '3d' WHERE table_id = ?",
        "UPDATE deals SET hands = CAST(x'ff' AS TEXT) || hands WHERE table_id = ?",
        "UPDATE deals SET rules = '{' WHERE table_id = ?",
        "DELETE FROM deals WHERE table_id = ?",
        "DELETE FROM seats WHERE seat = 3 AND table_id = ?",
        "UPDATE tables SET deadline = 'soon' WHERE id = ?",
        "UPDATE tables SET options = json_set(options, '$.level', 'psychic') WHERE id = ?",
        "UPDATE tables SET options = '[]' WHERE id = ?",
        "UPDATE tables SET earlier = '5' WHERE id = ?",
        "UPDATE tables SET game_name = 'snap' WHERE id = ?",
        "UPDATE tables SET rules = '[]' WHERE id = ?",
        "UPDATE deals SET rules = json_set(rules, '$.jokers', 'wild') WHERE table_id = ?",
        "UPDATE moves SET move = x'00' WHERE table_id = ?",
    ],
)
async def test_one_unreadable_table_is_set_aside_and_the_rest_run(world, caplog, damage):
    ann, _ = await world.deal(2)
    await ann.tap("3♦", "Play")
    [(table_id,)] = world.sql("SELECT id FROM tables")
    sound, _ = await world.deal(2, world.guild.create_text_channel("sound"))
    world.sql(damage, table_id)

    await world.simulator.restart()

    assert f"Table {table_id} can't be read" in caplog.text
    assert world.endings() == [("closed", "unreadable"), ("playing", None)]
    await sound.tap("3♦", "Play")
    assert len(sound.hand) == 12
    await ann.tap("Queue pass")
    assert "There's no table here" in ann.sees
    await ann.tap("Play again")
    await world.wait(1)
    assert "Join" in labels(world.table())


async def test_someone_who_timed_out_is_pinged_when_a_restart_has_cut_off_their_panel(world):
    ann, *others = await world.deal(4)
    await world.wait(60)
    for person in others:
        await person.tap("Pass")
    assert world.pings_sent() == [ann.id]
    await world.simulator.restart()
    await world.wait(1)
    assert world.pings_sent() == [ann.id] * 2
