"""Starting the system's Chromium through Playwright, which otherwise wants to download its own."""

import os
import shutil
from typing import Any

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def chromium_path() -> str | None:
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


def launch_options() -> dict[str, Any]:
    return {"executable_path": chromium_path(), "args": _QUIET}
