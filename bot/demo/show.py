"""`bigtwo demo`: its database, its start and its end."""

import asyncio
import os
import signal
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config import data_folder
from bot.demo.auto import play_scripted
from bot.demo.channels import Channels
from bot.demo.members import take_part
from bot.demo.simulator import Simulator
from bot.demo.site import Site
from bot.storage.files import sole_use
from bot.storage.records import Phase


def show_demo(computer_delay: float, *, auto: bool, keep: bool) -> None:
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run(computer_delay, auto=auto, keep=keep))


async def _run(computer_delay: float, *, auto: bool, keep: bool) -> None:
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for stop in (signal.SIGTERM, signal.SIGHUP):  # The second comes when the terminal is closed.
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with _database(keep=keep) as path:
        simulator = Simulator(path, computer_delay)
        if auto:
            async with simulator.running():
                await play_scripted(simulator)
        else:
            await _serve_page(simulator, computer_delay)


@contextmanager
def _database(*, keep: bool) -> Iterator[Path]:
    if keep:
        path = data_folder() / "demo" / "demo.sqlite3"
        with sole_use(path):
            print(f"Database (kept for the next `bigtwo demo --keep`): {path}")
            yield path
    else:
        with TemporaryDirectory(prefix="bigtwo-demo-") as folder:
            path = Path(folder) / "demo.sqlite3"
            print(f"Database (deleted when the demo ends): {path}")
            yield path


async def _serve_page(simulator: Simulator, computer_delay: float) -> None:
    channels = Channels()
    async with simulator.running(channels.arrange):
        site = Site(channels)
        kept = simulator.bot.tables.in_channel(channels.first_id)
        under_way = kept and kept.phase is Phase.PLAYING
        site.say(channels.guest(1), channels.first_id, "/bigtwo hand" if under_way else "/bigtwo start")
        async with site.serving() as url:
            print(f"Open {url} and tap Deal. Ctrl+C stops the demo.", flush=True)
            # With no desktop, webbrowser would start a text browser in this terminal.
            desktop = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
            if desktop and sys.stdout.isatty():
                webbrowser.open(url)
            async with asyncio.TaskGroup() as members:
                for member in channels.simulated:
                    members.create_task(take_part(channels, member, computer_delay))
                await site.keep_live()
