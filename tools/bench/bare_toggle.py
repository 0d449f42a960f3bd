"""The yardstick for a card toggle: a discord.py handler that only builds the panel and sends it back."""

import json
import os
import sys
from pathlib import Path

import discord
from discord import ui

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
status, *rows = json.loads(Path("panel.json").read_text())


def item(component: dict) -> ui.Item:
    if "options" in component:
        options = [discord.SelectOption.from_dict(option) for option in component["options"]]
        return ui.Select(
            custom_id=component["custom_id"], options=options, placeholder=component["placeholder"]
        )
    emoji = component.get("emoji") and discord.PartialEmoji.from_dict(component["emoji"])
    style = discord.ButtonStyle(component["style"])
    return ui.Button(label=component["label"], custom_id=component["custom_id"], style=style, emoji=emoji)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.TextDisplay(status["content"]))
    for row in rows:
        view.add_item(ui.ActionRow(*map(item, row["components"])))
    view.stop()
    await interaction.response.edit_message(view=view)


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[2]))
    from tests.standin.launcher import point_at_loopback

    point_at_loopback(int(sys.argv[1]))
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
