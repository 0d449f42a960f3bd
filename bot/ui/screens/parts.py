"""What screens are built from: Discord's components, as the plain data that is sent."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from discord import ButtonStyle, ComponentType

from bot.ui.controls import Control

Component = dict[str, Any]
Screen = list[Component]
Part = Component | str
Style = Literal["grey", "green", "blue", "red"]  # The obvious next step is green, and what is final is red.

PICTURE_FILE = "table.jpg"

_STYLES = {"blue": 1, "grey": 2, "green": 3, "red": 4}  # Discord's numbers.
FELT = 0x1F8B5A
GOLD = 0xE0A526
GREY = 0x747F8D


class Notice(NamedTuple):
    text: str
    pings: Sequence[int] = ()
    buttons: Sequence[Component] = ()
    stays: bool = False  # Or else it is deleted once it is no longer called for.
    role: int | None = None  # To ping.
    if_role_missed: str = ""  # Follows it, if Discord could not ping that role.


class SettingWords(NamedTuple):
    title: str
    meaning: str
    label: Callable[[str], str]  # For each value.
    unset: str | None = None  # A value that goes without saying.


def screen(*parts: Part) -> Screen:
    return [
        {"type": ComponentType.text_display.value, "content": p} if isinstance(p, str) else p for p in parts
    ]


def small(line: str) -> str:
    return f"-# {line}"


def box(*parts: Part, colour: int = FELT) -> Component:
    return {"type": ComponentType.container.value, "accent_color": colour, "components": screen(*parts)}


def picture(alt_text: str, name: str = PICTURE_FILE) -> Component:
    """Shows the file that is sent with the message."""
    item = {"media": {"url": f"attachment://{name}"}, "description": alt_text}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def download(name: str) -> Component:
    return {"type": ComponentType.file.value, "file": {"url": f"attachment://{name}"}}


def row(*items: Component) -> Component:
    return {"type": ComponentType.action_row.value, "components": list(items)}


def button(label: str, control: Control, style: Style = "grey", **extras: object) -> Component:
    looks = {"type": ComponentType.button.value, "style": _STYLES[style], "label": label}
    return {**looks, "custom_id": control.custom_id, **extras}


def restyled(button: Component, style: Style) -> Component:
    return button | {"style": _STYLES[style]}


def link_button(label: str, url: str) -> Component:
    return {"type": ComponentType.button.value, "style": ButtonStyle.link.value, "label": label, "url": url}


def menu(
    control: Control, labels: Mapping[str, str], chosen: str | None = None, **extras: object
) -> Component:
    options = [
        {"label": label, "value": value, "default": value == chosen} for value, label in labels.items()
    ]
    return row(
        {"type": ComponentType.select.value, "custom_id": control.custom_id, "options": options, **extras}
    )


def page_buttons(page: int, pages: int, to_page: Callable[[int], Control]) -> list[Component]:
    """None for a single page. `page` counts from 0."""
    turns = {"‹": page - 1, "›": page + 1} if pages > 1 else {}
    return [button(label, to_page(to), disabled=not 0 <= to < pages) for label, to in turns.items()]
