"""What a phone shows of a channel: its last 650 pixels. The heights are estimates."""

from discord import MessageType

SCREEN = 650
_HEADER, _ROW, _PICTURE, _FILE, _PADDING = 44, 40, 160, 70, 30
_LINES = {"#": 30, "-": 20}  # By the first character. Any other is 22.


def _text_height(text):
    return sum(_LINES.get(line[:1], 22) for line in text.splitlines())


def _heights(components):
    """From the top, each with the ids that can be tapped in it."""
    for part in components:
        if part["type"] == 17:
            yield _PADDING / 2, []
            yield from _heights(part["components"])
            yield _PADDING / 2, []
        elif part["type"] == 1:
            yield _ROW, [item["custom_id"] for item in part["components"]]
        else:
            yield {12: _PICTURE, 13: _FILE}.get(part["type"]) or _text_height(part.get("content", " ")), []


def height(message):
    rows = sum(rows for rows, _ in _heights(message.components))
    return _HEADER + _text_height(message.content or "") + rows


def shows(messages, message, custom_id):
    """Whether that component of that message is on the screen. `messages` are all that its reader has."""
    below = sum(height(other) for other in messages if other.id > message.id)
    for rows, ids in reversed(list(_heights(message.components))):
        below += rows
        if custom_id in ids:
            break
    return below <= SCREEN


def is_in_sight(messages, panel):
    """At the bottom, or above no more than one short notice of the bot's."""
    below = [other for other in messages if other.id > panel.id]
    return not below or (len(below) == 1 and is_notice(below[0]))


def is_notice(message):
    return bool(
        message.content and message.message.type is MessageType.default and message.message.author.bot
    )
