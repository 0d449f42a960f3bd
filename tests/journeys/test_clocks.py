import pytest

from bot.demo.script import hand_of
from engine.cards import card_codes
from tests.world import check_scores, labels, text


async def test_the_clock_runs_out_on_an_opener_a_follower_and_a_leader(world):
    ann, bob, cat, dan = await world.deal(4)
    deadline = int(world.sql("SELECT deadline FROM tables")[0][0])
    assert f"<t:{deadline}:R>" in text(world.table())
    assert f"<t:{deadline}:R>" in ann.sees

    await world.wait(58)
    assert world.moves() == []
    await world.wait(1 + 60)
    assert world.moves() == [(0, "3d", "timeout"), (1, "pass", "timeout")]
    assert "Your time ran out" in bob.sees

    await cat.tap(cat.hand[-1], "Play")
    for person in (dan, ann, bob):
        await person.tap("Pass")
    lowest = card_codes(cat.hand[:1])
    await world.wait(60)
    assert world.moves()[-1] == (2, lowest, "timeout")
    assert world.sql("SELECT timeouts FROM seats ORDER BY seat") == [(0,), (0,), (1,), (0,)]


async def test_a_dawdler_gets_one_ping_and_a_warning(world):
    ann, bob, *_ = await world.deal(4)
    await world.wait(27)
    assert world.notices() == []
    await world.wait(3)
    assert f"<@{ann.id}>, it's your turn" in world.notices()[0]
    assert labels(world.public()[-1]) == ["My hand"]
    assert "Hurry" not in ann.sees
    await world.wait(15)
    assert "Hurry" in ann.sees
    assert "Hurry" not in bob.sees

    await ann.take_turn()
    await world.wait(1)
    assert world.notices() == []
    assert world.pings_sent() == [ann.id]


async def test_someone_whose_panel_is_gone_is_pinged_as_their_turn_starts(world):
    ann, bob, *_ = await world.deal(4)
    world.env.backend.delete_message(world.channel.id, bob.panel.id)
    await ann.take_turn()
    assert world.pings_sent() == [bob.id]


async def test_a_panel_asks_for_a_tap_before_its_token_dies_and_still_works_after(world):
    ann, bob = await world.lobby(2)
    await ann.set_options("24 hours")
    await bob.tap("No, call me")
    await ann.tap("Deal")
    await world.wait(14 * 60 + 30)
    assert "Tap to refresh" in bob.sees
    await world.wait(90)
    calls = len(world.calls)

    await ann.tap("3♦", "Play")
    assert not [call for call in world.calls[calls:] if call.path.startswith("/webhooks/")]
    await world.wait(1)
    assert world.pings_sent() == [ann.id, bob.id]
    await bob.tap("Queue pass")
    assert len(world.moves()) == 1, "that pass was shown for Ann's turn"
    assert "Your turn" in bob.sees
    await bob.tap("Pass")
    assert len(world.moves()) >= 2


async def test_a_stand_in_takes_over_after_two_timeouts_running(world):
    ann, bob = await world.deal(2)
    while sum(cause == "timeout" for _, _, cause in world.moves()) < 2:
        await ann.take_turn()
        await world.wait(10)
    while not any(seat == 1 and cause == "computer" for seat, _, cause in world.moves()):
        await ann.take_turn()
        await world.wait(1)

    assert [cause for seat, _, cause in world.moves() if seat == 1] == ["timeout", "timeout", "computer"]
    await bob.tap("My hand", on=world.table())
    assert world.sql("SELECT presence, timeouts FROM seats WHERE seat = 1") == [("here", 0)]


async def test_four_idle_people_are_scored_in_eight_turns_with_a_ping_each(world):
    people = await world.deal(4)
    await world.wait(8 * 60 + 2)
    assert world.endings() == [("closed", "abandoned")]
    assert check_scores(world) == 1
    assert world.pings_sent() == [person.id for person in people]
    assert world.notices() == []


async def test_someone_alone_has_no_clock_but_counts_as_gone_in_the_end(world):
    [ann] = await world.deal(1)
    assert "<t:" not in ann.sees + text(world.table())
    await world.wait(29 * 60)
    assert world.moves() == []
    await world.wait(62)
    assert world.endings() == [("closed", "abandoned")]
    assert check_scores(world) == 1


@pytest.mark.parametrize("early", [0, 0.001])
async def test_play_at_the_instant_of_the_timeout_is_one_move(world, early):
    ann, *_ = await world.deal(4)
    await ann.tap("3♦")
    play = ann.aim("Play")
    [(deadline,)] = world.sql("SELECT deadline FROM tables")
    await world.wait(deadline - world.env.now().timestamp() - early)
    play()
    await world.wait(1)
    assert world.moves() == [(0, "3d", "player" if early else "timeout")]


async def test_a_break_ends_by_itself_with_a_fresh_clock(world):
    ann, bob = await world.deal(2)
    await bob.tap("More")
    assert not any("Break" in label for label in labels(bob.panel))
    await world.wait(39)
    await ann.tap("More", "Break")
    await ann.tap("3♦", "Play")
    assert "Wait for the break to end" in ann.sees

    await world.wait(599)
    assert "break ends" in text(world.table())
    await world.wait(60)
    assert "break" not in text(world.table())
    assert (world.moves(), world.pings_sent()) == ([], [ann.id] * 2), "a whole turn again, and a new ping"
    await world.wait(2)
    assert world.moves()[0] == (0, "3d", "timeout")


async def test_the_host_ends_a_break_early_and_has_three(world):
    ann, _ = await world.deal(2)
    for _ in range(3):
        await ann.tap("More", "Break")
        await world.wait(100)
        await ann.tap("End break")
    await ann.tap("More", "Break")
    assert "3 breaks at most" in ann.sees
    assert hand_of(ann.panel.components)
    await world.wait(59)
    assert world.moves() == []
    await world.wait(1.5)
    assert len(world.moves()) == 1


async def test_clocks_stop_while_the_bot_is_disconnected(world):
    await world.deal(4)
    await world.wait(19)
    await world.simulator.bot_hears("shard_disconnect", 0)
    await world.wait(600)
    await world.simulator.bot_hears("shard_resumed", 0)
    await world.wait(39)
    assert world.moves() == []
    assert f"<t:{int(world.env.now().timestamp()) + 1}:R>" in text(world.table())
    await world.wait(2)
    assert len(world.moves()) == 1


async def test_each_server_keeps_its_own_turn_time_through_a_restart(world):
    other = world.env.create_guild("Other").create_text_channel("cards")
    admins = [world.person("Ann", manage_guild=True), world.person("Bob", other, manage_guild=True)]
    for admin, choice in zip(admins, ("30 seconds", "8 hours"), strict=True):
        screen = (await admin.command("settings", "bigtwo-admin")).response
        await admin.choose("Turn time", on=screen)
        await admin.choose(choice, on=screen)
        assert f"Turn time: **{choice}**" in text(screen)

    await world.simulator.restart()
    for admin in admins:
        await admin.command("start")
    assert world.sql("SELECT json_extract(options, '$.turn') FROM tables ORDER BY id") == [(30,), (8 * 3600,)]


async def test_settings_are_checked_at_every_step(world):
    ann = world.person("Ann", manage_guild=True)
    assert "bigtwo-admin settings" not in world.person("Bob").actor.available_commands(world.channel)
    screen = (await ann.command("settings", "bigtwo-admin")).response
    await ann.choose("Turn time", on=screen)
    world.env.backend.get_guild(world.guild.id).members[ann.id].role_ids.clear()

    await ann.choose("8 hours", on=screen)
    assert "Manage Server" in ann.told
    assert world.sql("SELECT * FROM settings") == []


async def test_the_clock_goes_when_the_last_opponent_leaves_and_returns_with_them(world):
    ann, bob = await world.deal(2)
    await bob.leave()
    await world.wait(300)
    assert (world.moves(), "<t:" in ann.sees) == ([], False)
    await bob.tap("Clear")
    await world.wait(59)
    assert world.moves() == []
    await world.wait(2)
    assert world.moves()[0] == (0, "3d", "timeout")


async def test_a_sleep_is_given_back_even_if_the_disconnect_is_noticed_first(world):
    await world.deal(4)
    asleep_since = world.env.now().timestamp()
    await world.wait(40)
    await world.simulator.bot_hears("shard_disconnect", 0)
    await world.simulator.bot_hears("machine_woke", asleep_since)
    await world.simulator.bot_hears("shard_resumed", 0)
    await world.wait(58)
    assert world.moves() == []
