"""The queue of slow jobs, with real workers."""

import asyncio
import os
import time
from functools import partial

import pytest

from bot.runtime.clock import Clock
from bot.runtime.jobs import Busy, JobFailed, JobQueue
from bot.runtime.load import Load, Shed
from tests.shedding import fall_behind
from tests.standin.process import until

NICENESS = partial(os.nice, 0)


@pytest.fixture
def load():
    return Load(Clock())


async def test_it_is_bounded_and_its_jobs_run_aside(load):
    queue = JobQueue(load, places=2)
    with queue.take_place(1), queue.take_place(2), pytest.raises(Busy):
        queue.take_place(3)
    assert await queue.do(os.getpid) != os.getpid()
    with pytest.raises(JobFailed, match=r"^ValueError$"):
        await queue.do(partial(int, "3d 3s"))


async def test_a_job_is_as_urgent_as_the_bot_unless_it_is_upkeep_or_the_bot_is_behind(load):
    queue = JobQueue(load)
    awaited, upkeep = await queue.do(NICENESS), await queue.do_as_upkeep(NICENESS)
    fall_behind(load, Shed.NEW_GROUPS)
    assert [awaited, upkeep, await queue.do(NICENESS)] == [min(NICENESS() + more, 19) for more in (0, 5, 9)]


async def test_a_job_is_limited_by_its_work_and_not_by_the_clock(load):
    queue = JobQueue(load, most_cpu_seconds=0.5)
    assert await queue.do(partial(time.sleep, 1)) is None
    with pytest.raises(JobFailed, match="TooMuchWork"):
        await queue.do(partial(exec, "while True: pass"))


async def test_whoever_waits_is_told_their_place_and_goes_ahead_of_upkeep(load, tmp_path):
    queue, began, places, done = JobQueue(load), tmp_path / "began", [], []
    # It lasts for ever the first time, and no time at all the second.
    script = (
        f"import os, time\nif not os.path.exists({str(began)!r}): open({str(began)!r}, 'w'); time.sleep(999)"
    )

    async def note(name, job):
        await job
        done.append(name)

    upkeep = asyncio.create_task(note("upkeep", queue.do_as_upkeep(partial(exec, script))))
    await until(began.exists)
    await asyncio.gather(
        note("first", queue.do(os.getpid)), note("second", queue.do(os.getpid, places.append)), upkeep
    )
    assert (done, list(dict.fromkeys(places))) == (["first", "second", "upkeep"], [1, 0])
