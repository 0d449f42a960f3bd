"""A process on a stand-in of its own, and the gauges that are read off the two."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin.process import LAUNCHER, Bigtwo, until
from tests.standin.server import StandIn

Figures = dict[str, object]


@asynccontextmanager
async def rig(launcher: Path = LAUNCHER) -> AsyncIterator[Bigtwo]:
    with TemporaryDirectory(prefix="bigtwo-bench-") as folder:
        async with StandIn.running() as standin:
            bigtwo = Bigtwo(standin, folder, launcher=launcher)
            try:
                yield bigtwo
            finally:
                await bigtwo.stop(kill=True)
            if complaints := bigtwo.complaints():
                raise RuntimeError(f"the bot logged errors: {complaints[:3]}")


@asynccontextmanager
async def crowded_core(bigtwo: Bigtwo, programs: int) -> AsyncIterator[None]:
    """A bot that is started inside this has one core, and shares it with programs that never rest."""
    cores = os.sched_getaffinity(0)
    if not programs:
        yield
        return
    core = ["taskset", "--cpu-list", str(max(cores))]
    bigtwo.command[:0] = core
    busy = [
        await asyncio.create_subprocess_exec(*core, sys.executable, "-c", "while 1: 0")
        for _ in range(programs)
    ]
    os.sched_setaffinity(0, cores - {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
        for program in busy:
            program.kill()
            await program.wait()


async def quiet(bigtwo: Bigtwo) -> None:
    """Wait until it has made no call for a while."""
    calls = bigtwo.standin.arrivals
    await until(lambda: not calls or time.perf_counter() - calls[-1].time > 1.2, seconds=300)


def cpu_seconds(bigtwo: Bigtwo) -> float:
    fields = Path(f"/proc/{bigtwo.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def stolen_seconds() -> float:
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def megabytes(bigtwo: Bigtwo) -> int:
    resident_pages = int(Path(f"/proc/{bigtwo.process.pid}/statm").read_text().split()[1])
    return round(resident_pages * os.sysconf("SC_PAGE_SIZE") / 1e6)


def spread(seconds: Sequence[float]) -> str:
    if not (ordered := sorted(seconds)):
        return "none to time"
    median, p99, worst = (1000 * ordered[int(share * (len(ordered) - 1))] for share in (0.5, 0.99, 1))
    return f"median {median:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms, of {len(ordered):,}"
