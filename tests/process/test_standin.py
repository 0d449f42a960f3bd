"""The stand-in is as strict as the tests that rest on it suppose. Bare clients call it here, not the bot."""

import asyncio
import io
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import patch

import aiohttp
import discord
import pytest
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from tests.standin.launcher import point_at_loopback
from tests.standin.process import until
from tests.standin.server import TOKEN, Conditions, StandIn

GUILD, CHANNEL, USER = 1000, 50, 7
SEND = f"channels/{CHANNEL}/messages"
QUICK = Conditions(latency=(0, 0), answer_seconds=600, channel_limit=(1000, 60), global_limit=(1000, 60))


@pytest.fixture(autouse=True)
def real_webhook_calls():
    """simcord can leave its own transport in place after a journey."""
    async_context.set(AsyncWebhookAdapter())


@pytest.fixture
async def call(standin):
    """Makes one call, with no retry. Gives the response, and its JSON if it has any."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def call(method, path, **body):
            url = f"http://127.0.0.1:{standin.port}/api/v10/{path}"
            async with session.request(method, url, json=body) as response:
                return response, await response.json() if "json" in response.content_type else None

        yield call


class Listener(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True, guild_messages=True), guild_ready_timeout=0.2)
        self.events = {}

    def dispatch(self, event, /, *arguments):
        self.events.setdefault(event, []).extend(arguments[:1])
        super().dispatch(event, *arguments)

    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would wait five seconds between shards."""

    async def next(self, event):
        await until(lambda: self.events.get(event))
        return self.events[event].pop(0)


@pytest.fixture
def connected(monkeypatch):
    for owner, name in [
        (discord.http.Route, "BASE"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
        (discord.Asset, "BASE"),
    ]:
        monkeypatch.setattr(owner, name, getattr(owner, name))  # To be put back afterwards.

    @asynccontextmanager
    async def connected(standin):
        point_at_loopback(standin.port)
        async with Listener() as client:
            await client.login(TOKEN)
            running = asyncio.create_task(client.connect())
            await until(client.is_ready)
            yield client
        await running

    return connected


@pytest.fixture
async def client(standin, connected):
    async with connected(standin) as client:
        yield client


async def ask(standin, client):
    waiting = asyncio.create_task(standin.command(GUILD, CHANNEL, USER, "start"))
    return await client.next("interaction"), waiting


def contents(standin):
    return [message.content for message in standin.channels[CHANNEL].values()]


async def test_public_messages_are_events_and_private_ones_are_not(standin, client):
    interaction, _ = await ask(standin, client)
    await interaction.response.send_message("private", ephemeral=True)
    sent = await client.get_partial_messageable(CHANNEL).send("public")
    await sent.edit(content="changed")
    stored = standin.channels[CHANNEL][sent.id]
    assert stored.created_at < standin.arrivals[-1].time < stored.changed_at
    await sent.delete()
    standin.chat(GUILD, CHANNEL, USER, "hello")

    own, chat = await client.next("message"), await client.next("message")
    assert (own.id, own.author, chat.author.id, chat.content) == (sent.id, client.user, USER, "")
    assert (await client.next("raw_message_edit")).data["content"] == "changed"
    assert (await client.next("raw_message_delete")).message_id == sent.id
    assert contents(standin) == ["private", "hello"]


async def test_a_deferred_answer_files_and_the_end_of_a_token(standin, client):
    interaction, _ = await ask(standin, client)
    deferred = await interaction.response.defer(ephemeral=True)
    assert (await interaction.original_response()).id == deferred.message_id
    picture = discord.File(io.BytesIO(b"\r\n\r\n123"), "a.png")
    await interaction.edit_original_response(content="first", attachments=[picture])
    await interaction.followup.send("second", file=discord.File(io.BytesIO(bytes(2**21)), "b.csv"))
    stored = [(m.content, m.viewer, m.files) for m in standin.channels[CHANNEL].values()]
    assert stored == [("first", USER, {"a.png": 7}), ("second", None, {"b.csv": 2**21})]

    with pytest.raises(discord.NotFound, match="10008"):
        await interaction.followup.delete_message(standin.create(CHANNEL, None, {}).id)
    await interaction.user.avatar.read()
    assert standin.avatar_fetches == {f"/cdn/avatars/{USER}/face.png?size=1024": 1}
    standin.expire_tokens(USER)
    with pytest.raises(discord.HTTPException, match="50027"):
        await interaction.followup.send("third")
    assert standin.refusals == {401: 1}


async def test_a_token_expires_by_itself(connected):
    async with StandIn.running(token_seconds=0) as standin, connected(standin) as client:
        interaction, _ = await ask(standin, client)
        await interaction.response.send_message("first")
        with pytest.raises(discord.HTTPException, match="50027"):
            await interaction.followup.send("second")


async def test_an_interaction_is_answered_once_and_in_time(standin, client, call):
    interaction, _ = await ask(standin, client)
    assert (await call("POST", f"webhooks/900/{interaction.token}", content="early"))[1]["code"] == 10015
    await interaction.response.send_message("first")
    _, refusal = await call("POST", f"interactions/{interaction.id}/{interaction.token}/callback", type=5)
    assert refusal["code"] == 40060

    standin.set_conditions(replace(QUICK, answer_seconds=0.01))
    interaction, waiting = await ask(standin, client)
    with pytest.raises(TimeoutError):
        await waiting
    with pytest.raises(discord.NotFound, match="10062"):
        await interaction.response.send_message("late")
    assert contents(standin) == ["first"]


async def test_a_nonce_is_posted_once(standin, call):
    for content, nonce in [("a", "1"), ("b", "1"), ("c", "2")]:
        await call("POST", SEND, content=content, nonce=nonce, enforce_nonce=True)
    assert contents(standin) == ["a", "c"]
    standin.delete(next(iter(standin.channels[CHANNEL].values())))
    assert (await call("POST", SEND, content="a", nonce="1", enforce_nonce=True))[1]["code"] == 10008


async def test_a_long_limit_shuts_one_route_or_all_of_them(standin, call):
    standin.set_conditions(replace(QUICK, long_route_limits={2: 600}, long_global_limits={5: 600}))
    other = "channels/51/messages"
    seen = [(await call("POST", path, content="hi"))[1].get("global") for path in [SEND] * 3 + [other] * 3]
    assert seen == [None, False, False, None, True, True]


async def test_the_gateway_is_compressed_and_starts_a_new_stream_on_resuming(standin, client):
    await standin.disconnect()
    await client.next("shard_resumed")
    assert standin.compressions in (["zlib-stream"] * 2, ["zstd-stream"] * 2)


async def test_each_limit_refuses_the_call_too_many(standin, client, call):
    standin.set_conditions(replace(QUICK, channel_limit=(2, 60), token_limit=(1, 60), global_limit=(4, 60)))
    interaction, _ = await ask(standin, client)
    await interaction.response.send_message("answer")
    hook = f"webhooks/900/{interaction.token}"
    seen = []
    for path in (SEND, SEND, SEND, "channels/51/messages", "channels/52/messages", hook, hook):
        response, body = await call("POST", path, content="more")
        seen.append((response.status, response.headers.get("X-RateLimit-Remaining"), body.get("global")))
    assert seen[:3] == [(200, "1", None), (200, "0", None), (429, "0", False)]
    assert seen[3:] == [(200, "1", None), (429, None, True), (200, "0", None), (429, "0", False)]
    assert standin.refusals == {429: 3}


async def test_discord_py_follows_the_headers_and_waits_out_a_global_limit(standin, client):
    standin.set_conditions(Conditions(latency=(0.01, 0.02), channel_limit=(2, 0.2)))
    for number in range(5):
        await client.get_partial_messageable(CHANNEL).send(str(number))
    assert (contents(standin), standin.refusals) == (list("01234"), {})

    standin.set_conditions(replace(QUICK, global_limit=(2, 0.5)))
    await asyncio.gather(*(client.get_partial_messageable(channel).send("hi") for channel in (1, 2, 3)))
    assert [len(standin.channels[channel]) for channel in (1, 2, 3)] == [1, 1, 1]


async def test_faults_follow_the_seed_and_only_lost_calls_are_applied(standin, call):
    async def outcomes(seed):
        standin.set_conditions(replace(QUICK, seed=seed, failing=0.2, lost=0.3))
        seen = []
        for _ in range(40):
            before = len(contents(standin))
            try:
                outcome = (await call("POST", SEND, content="hi"))[0].status // 100
            except aiohttp.ClientConnectionError:
                outcome = "dropped"
            seen.append((outcome, len(contents(standin)) - before))
        return seen

    first = await outcomes(1)
    counts = Counter(first)
    assert counts.keys() == {(2, 1), (5, 0), (5, 1), ("dropped", 1)}
    assert standin.faults_drawn == {"failing": counts[5, 0], "lost": counts[5, 1] + counts["dropped", 1]}
    assert first == await outcomes(1) != await outcomes(2)


async def test_a_call_hangs(standin, call):
    standin.set_conditions(replace(QUICK, hanging=1))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(call("POST", SEND, content="hi"), 0.2)
    assert contents(standin) == []


@pytest.mark.parametrize("by_callback", [False, True])
async def test_a_reordered_change_lands_behind_a_later_one(standin, client, call, by_callback):
    message, shown = standin.create(CHANNEL, None, {}), []
    standin.on_message = lambda message: shown.append(message.content)
    standin.set_conditions(replace(QUICK, reordered=1, late_by=(0.5, 0.5)))
    if by_callback:
        clicking = asyncio.create_task(standin.click(GUILD, USER, message, "button"))
        interaction = await client.next("interaction")
    loop = asyncio.get_running_loop()
    with patch.object(loop, "time", return_value=loop.time()):  # However long the calls take.
        if by_callback:
            await interaction.response.edit_message(content="older")
            await clicking
        else:
            assert (await call("PATCH", f"{SEND}/{message.id}", content="older"))[1]["content"] == "older"
        standin.set_conditions(None)
        await call("PATCH", f"{SEND}/{message.id}", content="newer")
    await until(lambda: len(shown) == 2)
    assert shown == ["newer", "older"]


async def test_shards_servers_outages_and_removals(connected):
    guild_ids = [number << 22 for number in range(1, 451)]
    odd, even = guild_ids[:2]
    async with StandIn.running(shards=2, guild_ids=guild_ids) as standin, connected(standin) as client:
        assert Counter(guild.shard_id for guild in client.guilds) == {0: 225, 1: 225}
        standin.chat(even, CHANNEL, USER)
        standin.remove_guild(odd, unavailable=True)
        standin.remove_guild(even)
        assert (await client.next("guild_unavailable")).id == odd
        assert (await client.next("guild_remove")).id == even
        listed = [guild.id async for guild in client.fetch_guilds(limit=None)]
        assert sorted(listed) == [odd, *guild_ids[2:]]
        with pytest.raises(discord.Forbidden, match="50001"):
            await client.get_partial_messageable(CHANNEL).send("hi")

        await standin.disconnect(shard=1)
        assert await client.next("shard_resumed") == 1
        standin.add_guild(even)
        assert (await client.next("guild_join")).id == even
