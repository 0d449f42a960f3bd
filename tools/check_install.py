"""Installs the bot outside the checkout, from a wheel, a git URL and as a panel does. Each plays a deal."""

import asyncio
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin.crowd import Crowd
from tests.standin.process import Bigtwo, until
from tests.standin.server import StandIn

CHECKOUT = Path(__file__).parents[1]


def pip(python: Path | str, *arguments: Path | str, cwd: Path | None = None) -> None:
    """This environment's pip, so that no new environment has to wait for one of its own."""
    command = [sys.executable, "-m", "pip", "--python", python, "--quiet", "--disable-pip-version-check"]
    subprocess.run([*command, *arguments], cwd=cwd, check=True)


def new_python(folder: Path) -> Path:
    venv.create(folder / "venv")
    return folder / "venv" / "bin" / "python"


async def play_a_deal(python: Path, folder: Path, *, on_a_panel: bool = False) -> None:
    async with StandIn.running() as standin:
        bot = Bigtwo(standin, folder, python)
        if on_a_panel:
            bot.as_on_a_panel()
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
        python = new_python(folder)
        pip(python, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source)
        subprocess.run([python.with_name("bigtwo"), "--version"], cwd=folder, check=True)
        asyncio.run(play_a_deal(python, folder))
    print(f"Installed from {source}, it migrated a new database and played a deal.")


def check_as_a_panel() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file in subprocess.check_output(["git", "ls-files"], cwd=CHECKOUT, text=True).splitlines():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / file, folder / file)
        python = new_python(folder)
        pip(python, "install", "--no-compile", "-r", "requirements.txt", cwd=folder)
        asyncio.run(play_a_deal(python, folder, on_a_panel=True))
    print("Installed from requirements.txt and started by main.py, it played a deal.")


if __name__ == "__main__":
    with TemporaryDirectory() as wheels:
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", wheels, CHECKOUT)
        check(next(Path(wheels).glob("*.whl")))
    check(f"git+{CHECKOUT.as_uri()}")
    check_as_a_panel()
