"""`launcher.py PORT ARGUMENTS…`: the `bigtwo` command, pointed at a stand-in on loopback.

With STANDIN_ENTRY set to a file or a module, it runs that as `python FILE` or `python -m MODULE` would.
"""

import os
import runpy
import sys
from pathlib import Path

import discord
import yarl


def point_at_loopback(port):
    scheme = os.environ.get("STANDIN_SCHEME", "http")
    discord.http.Route.BASE = f"{scheme}://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"


if __name__ == "__main__":
    point_at_loopback(int(sys.argv.pop(1)))
    entry = os.environ.get("STANDIN_ENTRY", "")
    if entry.endswith(".py"):
        sys.path[0] = str(Path(entry).parent)
        runpy.run_path(entry, run_name="__main__")
    elif entry:
        runpy.run_module(entry, run_name="__main__", alter_sys=True)
    else:
        from bot.cli import main

        sys.argv[0] = "bigtwo"
        main()
