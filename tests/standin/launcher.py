"""`launcher.py PORT ARGUMENTS…`: the `bigtwo` command, pointed at a stand-in on loopback."""

import sys

import discord
import yarl


def point_at_loopback(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"


if __name__ == "__main__":
    from bot.cli import main

    point_at_loopback(int(sys.argv.pop(1)))
    sys.argv[0] = "bigtwo"
    main()
