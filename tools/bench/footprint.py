"""The memory of the bot and its workers together, while a review and a chart are both under way."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from functools import reduce
from operator import or_
from pathlib import Path

from bot.demo.script import buttons_of, text_of
from tests.standin.crowd import Crowd, Party
from tests.standin.process import until
from tools.bench.rig import Figures, rig

TABLES = 4
_MAPPING = re.compile(r"(?m)^\w+-\w+ \S+ (\w+) \S+ \d+ *(.*)\n(?s:.*?)^Rss: +(\d+)(?s:.*?)^Anonymous: +(\d+)")

Reading = list[Counter[str]]  # One for each process.


async def measure() -> Figures:
    async with rig() as bot:
        await bot.start()
        crowd = Crowd(bot.standin, TABLES, people=1)
        await crowd.sit_down()
        await asyncio.gather(*map(_play_with_a_hint, crowd.parties))
        readings: list[Reading] = []
        reading = asyncio.create_task(keep_reading(bot.process.pid, readings))
        for party in crowd.parties:
            await _review_and_chart(party)
        reading.cancel()
    if not (with_both := sum(len(processes) == 3 for processes in readings)):
        raise RuntimeError("a review and a chart were never under way together")
    fullest = max(readings, key=in_all)
    return {
        "in all, at most": f"{in_all(fullest):.0f} MB",
        "the bot and each worker then, each with the libraries that they share": ", ".join(
            f"{sum(process.values()):.0f} MB" for process in fullest
        ),
        "readings": f"{len(readings):,}, of which {with_both:,} had both workers",
    }


async def _play_with_a_hint(party: Party) -> None:
    """A hint loads the expert into the bot's own process."""
    [user] = party.users
    await party.until(party.next_to_act)
    await party.standin.click(party.guild_id, user, party.panels[user], f"AskHint:{party.table_ids[user]}")
    while "Review" not in buttons_of(party.panels[await party.until(party.next_to_act)].components):
        await party.act()


async def _review_and_chart(party: Party) -> None:
    """Charts are drawn one after another until the review is done, so that the two workers' peaks meet."""
    [user], shown = party.users, []
    party.standin.on_message = lambda message: shown.append(text_of(message.components))

    def seen(words: str) -> int:
        return sum(words in text for text in shown)

    await party.tap(user, "Review")
    while not seen("Judged only"):
        charts = seen("Bars are penalties")
        await party.standin.command(party.guild_id, party.channel_id, user, "stats")
        await until(lambda charts=charts: seen("Bars are penalties") > charts)


async def keep_reading(pid: int, readings: list[Reading], seconds_between: float = 0.02) -> None:
    while True:
        with suppress(OSError, ValueError):  # A worker ended meanwhile.
            readings.append([_resident(process) for process in (pid, *_workers(pid))])
        await asyncio.sleep(seconds_between)


def _workers(pid: int) -> list[int]:
    children = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    return [int(child) for child in " ".join(children).split() if _has_started(child)]


def _has_started(pid: str) -> bool:
    """For an instant, a new worker shows its parent's memory."""
    return b"bot.runtime.worker" in Path(f"/proc/{pid}/cmdline").read_bytes()


def _resident(pid: int) -> Counter[str]:
    """Megabytes, by what they hold: the process's own data, or a part of a file that others may share."""
    sizes: Counter[str] = Counter()
    for offset, file, resident, own in _MAPPING.findall(Path(f"/proc/{pid}/smaps").read_text()):
        sizes[f"process {pid}"] += int(own) * 1024 / 1e6
        sizes[f"{file} at {offset}"] += (int(resident) - int(own)) * 1024 / 1e6
    return sizes


def in_all(processes: Reading) -> float:
    """As a container counts it: a library that several of them use is in memory once."""
    return sum(reduce(or_, processes).values())
