"""`python main.py`, `python -m bot`, and the container's command."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

ROOT = Path(__file__).parents[2]


async def test_on_a_panel_the_data_is_kept_beside_the_code(bigtwo):
    shutil.copy(ROOT / "main.py", bigtwo.folder)
    bigtwo.as_on_a_panel()
    await bigtwo.start()
    assert await bigtwo.stop() == 0
    assert bigtwo.database.with_name("bigtwo.sqlite3.starts").exists()  # So restarts are spaced out.
    assert not (bigtwo.folder / "home").exists()
    code, output = await bigtwo.call("doctor")
    assert (code, f"{bigtwo.database} is sound" in output) == (0, True)


async def test_on_a_panel_the_database_can_still_be_put_elsewhere(bigtwo):
    shutil.copy(ROOT / "main.py", bigtwo.folder)
    bigtwo.as_on_a_panel()
    (bigtwo.folder / ".env").write_text("BIGTWO_DATABASE=elsewhere.db")
    await bigtwo.start()
    assert (bigtwo.folder / "elsewhere.db").exists()


async def test_as_a_module(bigtwo):
    bigtwo.environment["STANDIN_ENTRY"], bigtwo.run = "bot", []
    await bigtwo.start()
    assert await bigtwo.stop() == 0
    assert (await bigtwo.call("--version"))[1].startswith("bigtwo ")


@pytest.mark.skipif(sys.platform != "linux" or not find_spec("uvloop"), reason="reads /proc, for uvloop")
async def test_it_runs_on_uvloop_and_without_it(bigtwo):
    def loaded():
        return Path(f"/proc/{bigtwo.process.pid}/maps").read_text()

    await bigtwo.start()
    assert "/uvloop/" in loaded()
    assert await bigtwo.stop() == 0

    (bigtwo.folder / "uvloop.py").write_text("raise ImportError")
    bigtwo.environment["PYTHONPATH"] = str(bigtwo.folder)
    await bigtwo.start()
    assert "/uvloop/" not in loaded()
    assert await bigtwo.stop() == 0


def test_the_image_leaves_volumes_and_users_to_its_command():
    instructions = {line.split()[0] for line in (ROOT / "Dockerfile").read_text().splitlines() if line}
    assert "ENTRYPOINT" in instructions
    assert not instructions & {"VOLUME", "USER"}


@pytest.mark.skipif(not shutil.which("setpriv") or os.geteuid(), reason="a container starts as root")
def test_the_container_takes_over_a_volume_of_roots_and_does_not_stay_root():
    with TemporaryDirectory() as name:  # Other users can't enter pytest's own folders.
        folder = Path(name)
        folder.chmod(0o755)
        (volume := folder / "data").mkdir(mode=0o700)
        (volume / "scores").write_text("old\n")
        (python := folder / "python").write_text('#!/bin/sh\necho "$(id -u) $(id -G) $*" >> "$HOME/scores"\n')
        python.chmod(0o755)
        environment = {"PATH": f"{folder}:{os.defpath}", "XDG_DATA_HOME": str(volume)}
        subprocess.run(["sh", ROOT / "deploy/in-container.sh", "doctor"], env=environment, check=True)
        assert (volume / "scores").read_text() == "old\n10001 10001 -P -m bot doctor\n"
