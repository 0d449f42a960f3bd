"""Installs a built wheel, and then the git URL, outside the checkout, and has each play a deal."""

import asyncio
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo, until
from tests.standin.server import StandIn

CHECKOUT = Path(__file__).parents[1]


def pip(python: Path | str, *arguments: Path | str) -> None:
    subprocess.run([python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


async def play_a_deal(python: Path, folder: Path) -> None:
    async with StandIn.running() as standin:
        bot = Bigtwo(standin, folder, python)
        try:
            await bot.start()
            crowd = Crowd(standin, tables=1, people=1)
            await crowd.sit_down()
            async with crowd.playing(pace=0):
                await until(lambda: crowd.results_shown)
        finally:
            exit_code = await bot.stop()
        if exit_code or bot.complaints() or any(crowd.audit(bot.database).values()):
            sys.exit(bot.log.read_text())


def check(source: Path | str) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        python = folder / "venv" / "bin" / "python"
        pip(python, "install", "--constraint", CHECKOUT / "constraints.txt", source)
        subprocess.run([python.with_name("bigtwo"), "--version"], cwd=folder, check=True)
        asyncio.run(play_a_deal(python, folder))
    print(f"Installed from {source}, it migrated a new database and played a deal.")


if __name__ == "__main__":
    with TemporaryDirectory() as wheels:
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", wheels, CHECKOUT)
        check(next(Path(wheels).glob("*.whl")))
    check(f"git+{CHECKOUT.as_uri()}")
