"""Spares discord.py the parsing of messages that the bot never reads."""

from collections.abc import Callable

import discord

from bot.ui.transport.calls import Payload

_ROW = 1


def skip_unread_parts(client: discord.Client, on_chat: Callable[[int, int], None]) -> None:
    """`on_chat` is given the channel and the id of each message that isn't the bot's own."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def interaction(event: Payload) -> None:
        if tapped := event.get("message"):
            parts_read = {key: tapped.get(key, 0) for key in ("id", "type", "content", "flags")}
            data = event["data"] | {"row": _row_of(event["data"].get("custom_id"), tapped)}
            event = event | {"message": parts_read, "data": data}
        parse_interaction(event)

    def message(event: Payload) -> None:
        if client.user is None or int(event["author"]["id"]) != client.user.id:
            on_chat(int(event["channel_id"]), int(event["id"]))

    parsers.update(INTERACTION_CREATE=interaction, MESSAGE_CREATE=message, MESSAGE_UPDATE=lambda _event: None)


def _row_of(custom_id: str | None, message: Payload) -> int | None:
    """Rows count from the bottom, which is what a phone holds still."""
    parts = [part for top in message.get("components", ()) for part in (top, *top.get("components", ()))]
    rows = (part["components"] for part in reversed(parts) if part["type"] == _ROW)
    for from_bottom, row in enumerate(rows):
        if any(item.get("custom_id") == custom_id for item in row):
            return from_bottom
    return None
