"""`launcher.py PORT ARGUMENTS…`: the `bigtwo` command, pointed at a stand-in on loopback.

With STANDIN_ENTRY set to a file or a module, it runs that as `python FILE` or `python -m MODULE` would.
With STANDIN_NEVER_BEHIND set, the bot sheds nothing, so that a busy machine changes no test's outcome.
"""

import os
import runpy
import signal
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from math import inf
from pathlib import Path


def point_at_loopback(port):
    import discord
    import yarl

    scheme = os.environ.get("STANDIN_SCHEME", "http")
    discord.http.Route.BASE = f"{scheme}://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"


class PointOnImport:
    """Most commands never import discord.py, which takes longer than all that they do."""

    def __init__(self, port):
        self.port = port

    def find_spec(self, name, path, _target=None):
        if name != "discord":
            return None
        spec = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_point(module):
            load(module)
            point_at_loopback(self.port)
            if os.environ.get("STANDIN_NEVER_BEHIND"):
                import_module("bot.runtime.load")._BEHIND = inf

        spec.loader.exec_module = load_and_point
        return spec


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's `&` would have it ignored.
    assert "discord" not in sys.modules
    sys.meta_path.insert(0, PointOnImport(int(sys.argv.pop(1))))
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
