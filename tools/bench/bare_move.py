"""The yardstick for a move: discord.py takes the clicks and makes the calls, with nothing to work out.

Every body is ready-made. It builds no view and reads no response.
"""

import asyncio
import io
import json
import os
import sys
from collections import Counter
from pathlib import Path

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
script = json.loads(Path("script.json").read_text())
picture = os.urandom(script["picture bytes"])
owed: Counter[str] = Counter()


async def with_token(interaction: discord.Interaction, method: str, path: str, payload: dict) -> None:
    route = Route(method, path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload=payload)


async def edit_panel(interaction: discord.Interaction) -> None:
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    await with_token(interaction, "PATCH", path, script["panel"])


async def edit_table(interaction: discord.Interaction) -> None:
    path, channel_id = "/channels/{channel_id}/messages/{message_id}", interaction.channel_id
    route = Route("PATCH", path, channel_id=channel_id, message_id=script["tables"][str(channel_id)])
    form = [
        {"name": "payload_json", "value": script["table"]},
        {"name": "files[0]", "value": picture, "filename": "table.jpg"},
    ]
    await client.http.request(route, form=form, files=[discord.File(io.BytesIO(picture), "table.jpg")])


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await with_token(interaction, "POST", path, {"type": 7, "data": script["panel"]})
    if interaction.data["custom_id"].startswith(("PlayMove:", "PassTurn:")):
        calls = []
        for name, call in (("panel edits", edit_panel), ("table edits", edit_table)):
            whole, owed[name] = divmod(owed[name] + script[name], 1)
            calls += [call(interaction) for _ in range(int(whole))]
        await asyncio.gather(*calls)


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[2]))
    from tests.standin.launcher import point_at_loopback

    point_at_loopback(int(sys.argv[1]))
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
