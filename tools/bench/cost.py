"""CPU for a move at 200 tables, beside a bare handler that takes the same clicks and makes the same edits."""

import asyncio
import json
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.standin.crowd import Crowd, Party
from tests.standin.process import Bigtwo
from tests.standin.server import Message
from tools.bench.rig import Figures, cpu_seconds, quiet, rig

TABLES, PACE = 200, 5
ROUNDS, SECONDS_A_ROUND = 3, 15


class Click(NamedTuple):
    after: float
    party: Party
    custom_id: str


async def measure() -> Figures:
    async with rig() as bot, rig(Path(__file__).with_name("bare_move.py")) as bare:
        await bot.start()
        crowd = Crowd(bot.standin, TABLES)
        await crowd.sit_down()
        await _play(bot, crowd)  # Only to warm up.
        ours, theirs, moves = [], [], 0
        for _ in range(ROUNDS):
            clicks, seconds = await _play(bot, crowd)
            script = _script(bot, crowd)
            ours.append(seconds)
            theirs.append(await _repeat(bare, crowd, clicks, script))
            moves += len(crowd.move_times)
    ratios = ", ".join(f"{one / other:.2f}" for one, other in zip(ours, theirs, strict=True))
    return {
        "CPU a move": f"{1000 * sum(ours) / moves:.1f} ms, against {1000 * sum(theirs) / moves:.1f} ms bare: "
        f"{sum(ours) / sum(theirs):.2f}× (rounds: {ratios})",
        "a move, in the last round": f"{len(clicks) / len(crowd.move_times):.1f} clicks, "
        f"{script['panel edits']:.1f} edits of panels, {script['table edits']:.1f} of the table",
    }


async def _play(bot: Bigtwo, crowd: Crowd) -> tuple[list[Click], float]:
    await quiet(bot)
    bot.standin.arrivals.clear()
    crowd.move_times.clear()
    clicks, began, cpu = [], time.perf_counter(), cpu_seconds(bot)
    crowd.on_tap = lambda party, custom_id: clicks.append(
        Click(time.perf_counter() - began, party, custom_id)
    )
    async with crowd.playing(PACE, least_clicks=3):
        await asyncio.sleep(SECONDS_A_ROUND)
    await quiet(bot)
    return clicks, cpu_seconds(bot) - cpu


def _script(bot: Bigtwo, crowd: Crowd) -> dict:
    """The bot's posts and deletions are left out, which favours the bare handler."""
    edits = Counter(call.path.split("/")[3] for call in bot.standin.arrivals if call.method == "PATCH")
    panel = _of_middling_size([panel for party in crowd.parties for panel in party.panels.values()])
    tables = [party.table for party in crowd.parties if party.table.files]
    return {
        "panel": {"flags": panel.flags, "components": panel.components},
        "table": json.dumps({"components": _of_middling_size(tables).components}),
        "picture bytes": int(median(sum(table.files.values()) for table in tables)),
        "panel edits": edits["webhooks"] / len(crowd.move_times),
        "table edits": edits["channels"] / len(crowd.move_times),
    }


def _of_middling_size(messages: list[Message]) -> Message:
    return sorted(messages, key=lambda message: len(str(message.components)))[len(messages) // 2]


async def _repeat(bare: Bigtwo, crowd: Crowd, clicks: list[Click], script: dict) -> float:
    """Returns the seconds of CPU."""
    standin, parties = bare.standin, crowd.parties
    panels = {party: standin.create(party.channel_id, party.users[0], script["panel"]) for party in parties}
    tables = {party.channel_id: standin.create(party.channel_id, None, {}).id for party in parties}
    (bare.folder / "script.json").write_text(json.dumps(script | {"tables": tables}))
    await bare.start()

    async def click_all(clicks: list[Click]) -> None:
        began = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for after, party, custom_id in clicks:
                await asyncio.sleep(began + after - time.perf_counter())
                group.create_task(standin.click(party.guild_id, party.users[0], panels[party], custom_id))
        await quiet(bare)

    await click_all(clicks[: len(clicks) // 10])  # Only to warm up.
    cpu = cpu_seconds(bare)
    await click_all(clicks)
    cpu = cpu_seconds(bare) - cpu
    await bare.stop(kill=True)
    return cpu
