from itertools import pairwise

import aiohttp
import discord
import pytest

from tests.world import World, check_scores, http_error, text

TABLE_EDIT = ("PATCH", "/channels/*/messages/*")


def table_is_current(world, person):
    return f"{person.name} · {len(person.hand)}" in text(world.table()).replace("*", "")


async def test_a_deleted_table_is_posted_again(world):
    await world.deal(4)
    old, shown = world.table().id, text(world.table())
    await world.person("Mod", manage_messages=True).actor.delete(world.table())
    await world.wait(1)
    assert (world.table().id != old, text(world.table())) == (True, shown)
    assert world.sql("SELECT message_id FROM postings") == [(world.table().id,)]


async def test_a_deleted_result_stays_deleted(world):
    await world.skip_to_result(await world.deal(1))
    await world.person("Mod", manage_messages=True).actor.delete(world.table())
    await world.wait(20 * 60)
    assert not any("wins" in text(message) for message in world.public())


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 30046), (400, 50083)])
async def test_a_table_that_cannot_be_edited_is_posted_again(world, status, code):
    ann, *_ = await world.deal(4)
    old = world.table().id
    world.env.inject_error(*TABLE_EDIT, status=status, code=code)
    await ann.take_turn()
    await world.wait(2)
    assert [message.id != old for message in world.public()] == [True]
    assert table_is_current(world, ann)


@pytest.mark.parametrize("code", [10003, 10004])
async def test_a_table_closes_when_its_channel_turns_out_to_be_gone(world, code):
    ann, *_ = await world.deal(4)
    world.env.inject_error(*TABLE_EDIT, status=404, code=code, times=None)
    await ann.take_turn()
    await world.wait(2)
    edits = len(world.edits())
    await world.wait(600)
    assert world.endings() == [("closed", "channel_gone")]
    assert (check_scores(world), len(world.edits())) == (0, edits)


async def test_a_table_closes_when_its_channel_or_server_is_removed(world):
    other = world.env.create_guild("Other").create_text_channel("cards")
    await world.deal(2)
    await world.deal(2, other)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert world.endings() == [("closed", "channel_gone"), ("playing", None)]
    await world.simulator.bot_hears("guild_remove", world.env.bot.get_guild(other.guild.id))
    assert world.endings() == [("closed", "channel_gone")] * 2


async def test_losing_access_stops_the_calls_and_names_the_permission(world):
    ann, bob, cat, dan = await world.deal(4)
    elsewhere = await world.deal(1, world.guild.create_text_channel("elsewhere"))
    world.set_bot_permissions(view_channel=False)
    await ann.tap("3♦", "Play")
    await world.wait(1)
    edits = len(world.edits())

    await bob.tap("Pass")
    assert "**View Channel**" in bob.told
    await world.wait(10)
    await cat.tap("Pass")
    await elsewhere[0].take_turn()
    await world.wait(10)
    assert len(world.edits()) == edits
    assert "Ann · 13" not in text(world.table(elsewhere[0].channel))

    world.set_bot_permissions(view_channel=True)
    await dan.tap("Pass")
    await world.wait(1)
    assert "New round" in text(world.table())
    assert len(dan.private) == 1


@pytest.mark.parametrize("code", [50001, 50013, 160005])
async def test_a_refusal_that_permissions_do_not_explain_is_retried_only_on_a_click(world, code):
    ann, bob, *_ = await world.deal(4)
    world.env.inject_error(*TABLE_EDIT, status=403, code=code, times=None)
    await ann.take_turn()
    await world.wait(1)
    edits = len(world.edits())
    await world.wait(20)
    assert len(world.edits()) == edits
    for _ in range(3):
        await bob.tap("Clear")
        await world.wait(1)
    assert [text(message).count("Discord won't let me post") for message in bob.private] == [0, 1]


async def test_a_locked_thread_is_named(world):
    thread = await world.env.bot.get_channel(world.channel.id).create_thread(name="side")
    await thread.edit(locked=True)
    world.set_bot_permissions(manage_threads=False)
    mod = world.person("Mod", manage_threads=True).at(world.channel.threads[0])
    await mod.command("start")
    assert "thread is locked" in mod.told


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_passing_failures_are_retried_ever_more_slowly(world, status):
    ann, *_ = await world.deal(4)
    world.calls.clear()
    world.env.inject_error(*TABLE_EDIT, status=status, times=3)
    await ann.take_turn()
    await world.wait(10)
    assert [round(b.time - a.time) for a, b in pairwise(world.edits())] == [1, 2, 4]
    assert table_is_current(world, ann)


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_dead_token_is_forgotten(world, status, code):
    ann, bob = await world.deal(2)
    world.calls.clear()
    world.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)
    await ann.take_turn()
    await world.wait(65)
    pushes = [call.path for call in world.calls if call.path.startswith("/webhooks/")]
    assert len(pushes) == len(set(pushes)) == 2
    assert world.pings_sent()[0] == bob.id


async def test_a_move_whose_answer_came_too_late_is_still_published(world):
    ann, bob = await world.deal(2)
    move = await ann.pick_move()
    world.calls.clear()
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await ann.tap(move)
    assert not world.answers.pop().acknowledged
    await world.wait(2)
    assert sum(call.path.endswith("/callback") for call in world.calls) == 1
    assert len(ann.hand) < 13
    assert table_is_current(world, ann)
    assert "Your turn" in bob.sees


async def test_a_stalled_channel_delays_neither_its_hands_nor_another_table(world):
    ann, bob = await world.deal(2)
    [other] = await world.deal(1, world.guild.create_text_channel("other"))

    async def stall(call):
        if call.path.startswith(f"/channels/{world.channel.id}"):
            await world.sleep(3600)

    world.before_call = stall
    await ann.take_turn()
    await bob.take_turn()
    await other.take_turn()
    await world.wait(1)
    assert len(world.sql("SELECT * FROM moves WHERE cause = 'player'")) == 3
    assert "New deal" in text(world.table())
    assert "New deal" not in text(world.table(other.channel))


async def test_a_table_is_edited_at_most_once_a_second_and_ends_up_current(world):
    people = await world.deal(4)
    for person in people * 3:
        await person.take_turn()
        await world.wait(0.3)
    await world.wait(1)
    assert all(b.time - a.time >= 1 for a, b in pairwise(world.edits()))
    assert len(world.edits()) < 12
    assert all(table_is_current(world, person) for person in people[1:])


@pytest.mark.parametrize(
    "error", [http_error(500), http_error(429), aiohttp.ServerDisconnectedError()], ids=repr
)
async def test_a_failure_at_each_call_of_a_turn_heals(tmp_path, error):
    """The turn is a late one, so it has an answer, pushes, an edit and a ping to take away."""
    for failing in range(20):
        async with World.running(tmp_path / f"{failing}.sqlite3") as world:
            ann, bob, cat = await world.deal(3)
            move = await ann.pick_move()
            await world.wait(30)
            world.calls.clear()

            async def fail_one(_call, world=world, failing=failing):
                if _call is (world.calls[failing:] or [None])[0]:
                    raise error

            world.before_call = fail_one
            await ann.tap(move)
            the_answer_failed = any(
                call.path.endswith("/callback") for call in world.calls[failing : failing + 1]
            )
            if the_answer_failed and isinstance(error, discord.HTTPException):
                world.answers.pop()  # discord.py would have retried these, but simcord skips that.
            calls = len(world.calls)
            await world.wait(5)

            assert len(world.moves()) == 1
            assert table_is_current(world, ann)
            assert "Your turn" in bob.sees
            assert "Bob to play" in ann.sees
            assert "Bob to play" in cat.sees
            assert world.notices() == []
        if failing >= calls:
            break
    assert failing == 5


async def test_the_table_catches_up_soon_after_a_long_outage(world):
    ann, _ = await world.deal(2)
    world.env.inject_error(*TABLE_EDIT, status=503, times=None)
    await ann.tap("More", "Break")
    await world.wait(300)
    world.env.backend.faults.clear()
    await ann.tap("End break", "3♦", "Play")
    await world.wait(5)
    assert table_is_current(world, ann)


async def test_a_post_that_may_be_a_repeat_is_followed_by_an_edit(world):
    """Discord answers a repeated nonce with the first message, whose content may be old by then."""
    await world.deal(4)
    world.env.inject_error("POST", "/channels/*/messages", status=502)
    await world.person("Mod", manage_messages=True).actor.delete(world.table())
    world.calls.clear()
    await world.wait(5)
    first, second, edit = [
        call for call in world.calls if call.path.startswith("/channels/") and call.method != "DELETE"
    ]
    assert first.body["nonce"] == second.body["nonce"]
    assert edit.is_table_edit
