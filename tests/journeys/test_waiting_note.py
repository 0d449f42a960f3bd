"""What people see while they wait for a slow job."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from bot.features.daily import service
from bot.runtime.jobs import JobQueue
from tests.world import labels, text

SECONDS = 5
IN_HAND, ONE_AHEAD, TWO_AHEAD = "Working on it", "1 request is ahead", "2 requests are ahead"


@pytest.fixture
def slow_machine(world, monkeypatch):
    """Each worker is held up, and the simulation lets time pass while people queue."""
    do, run = JobQueue.do, JobQueue._run
    queueing = partial(world.env.external_wait, reason="a queue")

    async def slowly(*arguments):
        await asyncio.sleep(SECONDS)
        return await run(*arguments)

    class Lock(asyncio.Lock):
        async def acquire(self):
            return await queueing(super().acquire())

    monkeypatch.setattr(JobQueue, "_run", slowly)
    monkeypatch.setattr(JobQueue, "do", lambda *arguments: queueing(do(*arguments)))
    monkeypatch.setattr(service, "asyncio", SimpleNamespace(**vars(asyncio) | {"Lock": Lock}))


def notes(*people):
    return [
        next((note for note in (IN_HAND, ONE_AHEAD, TWO_AHEAD) if note in text(message)), text(message))
        for person in people
        for message in person.private
        if "⏳" in text(message)
    ]


async def test_those_who_ask_for_a_review_see_their_place(world, slow_machine):
    people = await world.deal(3)
    await world.skip_to_result(people)
    for person in people:
        await person.tap("Review")
    await world.wait(2)
    assert notes(*people) == [IN_HAND, ONE_AHEAD, TWO_AHEAD]
    await world.wait(SECONDS)
    assert notes(*people) == [IN_HAND, ONE_AHEAD]
    await world.wait(2 * SECONDS)
    assert notes(*people) == []
    assert not any("went wrong" in person.told for person in people)


async def test_all_who_wait_for_a_daily_deal_behind_an_export_see_its_place(world, slow_machine):
    await world.skip_to_result(await world.deal(2))
    elsewhere = world.guild.create_text_channel("other")
    admin, eve, fay = (world.person(name, elsewhere, manage_guild=True) for name in ("Admin", "Eve", "Fay"))
    await admin.command("export", "bigtwo-admin")
    for person in (eve, fay):
        await person.command("daily")
    await world.wait(2)
    assert notes(admin, eve, fay) == [IN_HAND, ONE_AHEAD, ONE_AHEAD]
    await world.wait(SECONDS)
    assert (notes(eve, fay), "deals.csv" in world.files(admin.private[-1])) == ([IN_HAND] * 2, True)
    await world.wait(SECONDS)
    for person in (eve, fay):
        [page] = person.private
        assert "Play today's deal" in labels(page)


@pytest.mark.parametrize("label", ["Play today's deal", "Boards"])
async def test_a_tap_that_waits_for_the_daily_deal_leaves_no_note_behind(world, slow_machine, label):
    ann, world.seed_step = world.person("Ann"), 1
    await ann.command("daily")
    await world.wait(SECONDS + 1)
    world.sql("DELETE FROM daily_deals")  # As on a new day for which none was chosen ahead.
    await ann.tap(label, on=ann.private[-1])
    await world.wait(2)
    assert notes(ann) == [IN_HAND]
    await world.wait(SECONDS)
    [page] = ann.private
    assert (len(ann.hand) == 13) if label != "Boards" else ("Back" in labels(page))
