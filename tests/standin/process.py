"""The `bigtwo` command as a real process."""

import asyncio
import os
import sys
from pathlib import Path

from tests.standin.interactions import PATIENCE_SECONDS
from tests.standin.server import TOKEN

LAUNCHER = Path(__file__).with_name("launcher.py")
PIPES = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)


class Bigtwo:
    """Runs in `folder`, which also stands for the user's home. It dials only the stand-in."""

    def __init__(self, standin, folder, python=sys.executable, launcher=LAUNCHER):
        self.standin, self.folder = standin, Path(folder)
        self.database = self.folder / "data" / "bigtwo.sqlite3"
        self.log = self.folder / "log.txt"
        self.command = [str(python), str(launcher), str(standin.port)]
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("BIGTWO", "PYTHONPATH")) and not name.upper().endswith("_PROXY")
        } | {
            "HOME": str(self.folder / "home"),
            "XDG_DATA_HOME": str(self.folder / "home"),
            "DISCORD_TOKEN": TOKEN,
            "BIGTWO_DATABASE": str(self.database),
            "BIGTWO_COMPUTER_DELAY": "0",
        }
        self.run = ["run"]  # The arguments that start the bot.
        self.process = None

    def as_on_a_panel(self):
        """Started by `python main.py`, which is in `folder`, and left to choose where its data goes."""
        self.environment["STANDIN_ENTRY"] = str(self.folder / "main.py")
        del self.environment["BIGTWO_DATABASE"]
        self.database, self.run = self.folder / "data" / "bigtwo" / "bigtwo.sqlite3", []

    async def spawn(self, *arguments, **options):
        options = {"stdin": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.STDOUT} | options
        return await asyncio.create_subprocess_exec(
            *self.command, *map(str, arguments), cwd=self.folder, env=self.environment, **options
        )

    async def call(self, *arguments):
        """Run to the end. Returns the exit code and all that was printed."""
        process = await self.spawn(*arguments, stdout=asyncio.subprocess.PIPE)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, output.decode()

    async def start(self):
        self.standin.ready.clear()
        with self.log.open("ab") as log:
            self.process = await self.spawn(*self.run, stdout=log)
        await until(lambda: self.standin.ready.is_set() or self.process.returncode is not None)
        assert self.process.returncode is None, self.log.read_text()

    async def stop(self, *, kill=False):
        if self.process and self.process.returncode is None:
            self.process.kill() if kill else self.process.terminate()
            await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)
            await until(lambda: not self.standin.ready.is_set())
        return self.process and self.process.returncode

    def complaints(self):
        return [line for line in self.log.read_text().splitlines() if "ERROR" in line or "Traceback" in line]


def interrupted(bigtwo, how, step):
    other = Bigtwo(bigtwo.standin, bigtwo.folder)
    other.command[1:2] = [str(LAUNCHER.with_name("interrupted.py")), how, step]
    return other


async def until(condition, seconds=PATIENCE_SECONDS):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (the conditions are other processes' doings)
            await asyncio.sleep(0.01)
