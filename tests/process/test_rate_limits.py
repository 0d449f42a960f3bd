"""The bot's calls, through the real discord.py, when Discord says to wait."""

import asyncio
import time
from dataclasses import replace

import discord
import pytest

from bot.runtime.clock import Clock
from bot.ui.screens.parts import Notice
from bot.ui.transport.calls import Channel
from bot.ui.transport.faults import CallFailed, Fault, attempt
from bot.ui.transport.limiter import Limiter
from tests.standin.process import until
from tests.standin.server import TOKEN, Conditions

QUICK = Conditions(latency=(0, 0), channel_limit=(1000, 60), global_limit=(1000, 60))
LONG = 600


@pytest.fixture
async def client(standin, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{standin.port}/api/v10")
    limiter = Limiter(Clock())
    async with discord.Client(intents=discord.Intents.none(), http_trace=limiter.http_trace()) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
def skip(monkeypatch):
    """Puts the loop's and the stand-in's clocks forward, once all that can happen meanwhile has."""
    ahead = 0

    async def skip(seconds):
        nonlocal ahead
        await asyncio.sleep(0.2)
        ahead += seconds
        await asyncio.sleep(0.01)

    for clock in (time.monotonic, time.perf_counter):
        monkeypatch.setattr(time, clock.__name__, lambda real=clock: real() + ahead)
    return skip


def post(client, channel_id, words):
    return asyncio.create_task(Channel(client, channel_id, None).send_notice(Notice(words), words))


def posted(standin):
    return sorted(message.content for channel in standin.channels.values() for message in channel.values())


@pytest.mark.parametrize(("limit", "free"), [("long_global_limits", []), ("long_route_limits", ["other"])])
async def test_calls_wait_as_long_as_they_are_told_to_and_then_go_on(
    standin, client, skip, caplog, limit, free
):
    standin.set_conditions(replace(QUICK, **{limit: {2: LONG}}))
    await post(client, 1, "early")
    calls = [post(client, 1, "refused")]
    await until(lambda: "rate limited" in caplog.text)
    calls += [post(client, 1, "same"), post(client, 2, "other")]
    if free:
        await calls[-1]

    await skip(60)
    await skip(60)
    assert posted(standin) == ["early", *free]
    await skip(LONG)
    await asyncio.gather(*calls)
    assert (posted(standin), standin.refusals) == (["early", "other", "refused", "same"], {429: 1})


async def test_a_post_that_empties_its_bucket_is_a_success(standin, client, skip):
    standin.set_conditions(replace(QUICK, channel_limit=(1, LONG)))
    call = post(client, 1, "last")
    await until(lambda: any(bucket.reset_after for bucket in client.http._buckets.values()))
    await skip(60)
    await skip(LONG)
    await call
    assert posted(standin) == ["last"]


@pytest.mark.parametrize("fault", ["hanging", "failing"])
async def test_a_call_that_gets_no_answer_is_still_given_up(standin, client, fault):
    standin.set_conditions(replace(QUICK, seed=2, hang_seconds=LONG, **{fault: 1}))
    with pytest.raises(CallFailed, match="TimeoutError") as failed:
        await attempt(client.get_partial_messageable(1).send("hi"), 0.1)
    assert failed.value.fault is Fault.TRANSIENT


async def test_a_notice_that_was_deleted_can_be_posted_again_but_only_once(standin, client):
    for _ in range(3):
        await post(client, 1, "again")
        await post(client, 1, "again")
        [message] = standin.channels[1].values()
        standin.delete(message)
