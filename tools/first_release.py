"""The first release's engine, taken from this clone's history, for measuring against."""

import subprocess
from pathlib import Path
from shutil import unpack_archive

COMMIT = "40db57f"


def unpack_engine(folder: Path) -> None:
    archive = folder / "release.zip"
    command = ["git", "archive", "-o", archive, COMMIT, "engine"]
    subprocess.run(command, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    unpack_archive(archive, folder)
