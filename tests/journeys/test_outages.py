"""Discord on a bad day: outages, answers that are lost, and calls that land out of order."""

import pytest

from tests.world import http_error, text


async def test_a_server_that_is_unavailable_has_its_clocks_stopped_and_no_other(world):
    other = world.env.create_guild("Other").create_text_channel("cards")
    await world.deal(2)
    await world.deal(2, other)
    guild = world.simulator.bot.get_guild(world.guild.id)
    world.env.backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    await world.wait(0)
    await world.wait(100)
    moved_in = "SELECT DISTINCT channel_id FROM moves JOIN tables ON id = table_id"
    assert world.sql(moved_in) == [(other.id,)]

    await world.simulator.bot_hears("guild_available", guild)
    await world.wait(55)
    assert world.sql(moved_in) == [(other.id,)]
    await world.wait(6)
    assert len(world.sql(moved_in)) == 2


async def test_a_short_disconnection_changes_no_message_and_no_clock(world):
    await world.deal(2)
    await world.wait(10)
    world.calls.clear()
    await world.simulator.bot_hears("shard_disconnect", 0)
    await world.wait(0.02)
    await world.simulator.bot_hears("shard_resumed", 0)
    await world.wait(10)
    assert world.calls == []
    await world.wait(39.5)
    assert len(world.moves()) == 1


async def test_joining_or_leaving_a_server_lists_none(world):
    world.calls.clear()
    guild = world.env.create_guild("Other")
    await world.wait(1)
    await world.simulator.bot_hears("guild_remove", world.simulator.bot.get_guild(guild.id))
    assert [call for call in world.calls if "/guilds" in call.path] == []
    assert world.sql("SELECT guild_id FROM servers WHERE removed_at") == [(guild.id,)]


def lose_the_next_answers_reply(world):
    async def lose(call):
        if call.path.endswith("/callback"):
            world.after_call = None
            raise http_error(502)

    world.after_call = lose


async def test_an_answer_that_landed_counts_though_its_reply_was_lost(world):
    ann, bob = world.person("Ann"), world.person("Bob")
    lose_the_next_answers_reply(world)
    await ann.command("start")
    await world.wait(2)
    lose_the_next_answers_reply(world)
    await bob.tap("Join", on=world.table())
    assert (len(world.public()), len(ann.panels)) == (1, 1)

    lose_the_next_answers_reply(world)
    await ann.tap("Deal")
    assert (len(ann.hand), len(bob.hand), len(bob.private)) == (13, 13, 1)


async def test_the_log_suspects_another_copy_when_something_else_answers_first(world, caplog):
    world.env.inject_error("POST", "/interactions/*", status=400, code=40060)
    await world.person("Ann").command("help")
    world.answers.pop()
    assert "Another copy of the bot may be running with this token" in caplog.text


async def test_an_answer_that_is_applied_behind_the_next_push_is_put_right(world):
    ann, bob = await world.deal(2)
    await world.wait(10)
    await bob.tap(bob.hand[0])
    overtaken = bob.panel.components
    await ann.tap("3♦", "Play")
    world.env.backend.get_message(world.channel.id, bob.panel.id).components = overtaken
    assert "Ann to play" in bob.sees
    await world.wait(2)
    assert "Your turn" in bob.sees


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 0), (403, 20009), (413, 0)])
async def test_any_refusal_of_a_picture_brings_text(world, status, code):
    async def refuse_uploads(call):
        if call.body.get("attachments"):
            raise http_error(status, code)

    world.before_call = refuse_uploads
    await world.deal(2)
    assert ("New deal" in text(world.table()), world.table().attachments) == (True, [])


async def test_a_panel_goes_below_a_copy_of_itself_that_may_have_landed(world):
    async def lose(call):
        if call.method == "POST" and call.path.startswith("/webhooks/"):
            world.after_call = None
            raise http_error(502)

    ann, bob = await world.deal(2)
    await ann.actor.send(world.channel, "chat")
    world.after_call = lose
    await ann.tap("3♦", "Play")
    await world.wait(2)
    blank, panel = bob.private
    assert (text(blank), "Your turn" in text(panel)) == ("…", True)
