"""The bot joins a server."""

import discord
from simcord.backend import serializers

from tests.world import http_error, labels, text


async def join(world, **changes):
    """simcord's own event came before the server had any channel."""
    backend = world.env.backend
    guild = serializers.guild_create_payload(backend, backend.get_guild(world.guild.id))
    del guild["unavailable"]  # Only a server that the bot was in already has this.
    backend.emit("GUILD_CREATE", guild | changes)
    await world.wait(1)


async def test_it_says_hello_once_with_buttons_to_learn_and_to_start(world):
    ann = world.person("Ann")
    await join(world)
    await world.simulator.restart()
    await world.wait(600)
    await join(world)
    [hello] = world.public()
    assert sum(call.method == "POST" and "/channels/" in call.path for call in world.calls) == 1
    assert "/bigtwo start" in text(hello)
    assert labels(hello) == ["Start a game", "How to play"]

    await ann.tap("How to play", on=hello)
    assert "Big Two" in ann.told
    await ann.tap("Start a game", on=hello, scrolling=True)
    await ann.tap("Deal")
    await world.wait(1)
    assert len(ann.hand) == 13
    assert "Hello" in text(world.public()[0])


async def test_the_system_channel_comes_first_in_the_servers_language(world):
    welcome = world.guild.create_text_channel("welcome")
    await join(world, system_channel_id=str(welcome.id), preferred_locale=discord.Locale.taiwan_chinese.value)
    assert world.public() == []
    assert "怎麼玩" in labels(world.public(welcome)[0])


async def test_it_posts_only_where_it_may(world):
    world.set_bot_permissions(send_messages=False)
    await join(world, system_channel_id=str(world.channel.id))
    assert [call for call in world.calls if "/channels/" in call.path] == []

    games = world.guild.create_text_channel("games")
    await join(world, system_channel_id=str(world.channel.id))
    assert (len(world.public()), len(world.public(games))) == (0, 1)


async def test_a_hello_that_is_refused_is_only_a_warning(world, caplog):
    async def refuse(call):
        if "/channels/" in call.path:
            raise http_error(403, 50013)

    world.before_call = refuse
    await join(world)
    assert "The hello to a new server failed" in caplog.text
