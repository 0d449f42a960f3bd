"""Gives every card in a screen's text its four-colour suit. Screens themselves are written with grey ones."""

import re
from collections.abc import Mapping

from bot.render.words import AS_TEXT
from bot.ui.screens.parts import Component, Screen

_GREY_SUIT = re.compile(f"([♦♣♥♠]){AS_TEXT}")
_MOST_CHARACTERS = 4000
_TEXT, _BOX = 10, 17


def in_colour(screen: Screen, emojis: Mapping[str, str]) -> Screen:
    """An emoji takes 30 characters, so a text for which Discord's limit leaves no room stays grey."""
    if not emojis:
        return screen
    room = _MOST_CHARACTERS - sum(map(_length, screen))

    def coloured(component: Component) -> Component:
        nonlocal room
        if component["type"] == _TEXT and AS_TEXT in (grey := component["content"]):
            text = _GREY_SUIT.sub(lambda suit: emojis[suit[1]], grey)
            if len(text) - len(grey) <= room:
                room -= len(text) - len(grey)
                return component | {"content": text}
        return component

    return [
        part | {"components": list(map(coloured, part["components"]))}
        if part["type"] == _BOX
        else coloured(part)
        for part in screen
    ]


def _length(component: Component) -> int:
    if component["type"] == _BOX:
        return sum(map(_length, component["components"]))
    return len(component.get("content", "").encode("utf-16-le", "surrogatepass")) // 2
