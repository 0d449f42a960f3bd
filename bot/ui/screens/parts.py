"""What screens are built from."""

from collections.abc import Mapping

from discord import ButtonStyle, Colour, SelectOption
from discord.ui import ActionRow, Button, Container, Item, LayoutView, Select, TextDisplay

from bot.locales import _
from bot.render.names import computer_name, safe_name
from bot.tables.table import Table
from bot.ui.controls import Action, Control

Part = Item[LayoutView] | str

FELT = Colour(0x1F8B5A)
GOLD = Colour(0xE0A526)
GREY = Colour(0x747F8D)


def screen(*parts: Part) -> LayoutView:
    view = LayoutView(timeout=None)
    for part in parts:
        view.add_item(_item(part))
    view.stop()  # Or discord.py would keep it in memory, waiting for clicks that the router answers.
    return view


def box(*parts: Part, colour: Colour = FELT) -> Container[LayoutView]:
    return Container(*map(_item, parts), accent_colour=colour)


def row(*items: Item[LayoutView]) -> ActionRow[LayoutView]:
    return ActionRow(*items)


def button(
    label: str, control: Control, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False
) -> Button[LayoutView]:
    return Button(label=label, custom_id=control.custom_id, style=style, disabled=disabled)


def menu(
    control: Control, labels: Mapping[str, str], chosen: str | None = None, placeholder: str | None = None
) -> ActionRow[LayoutView]:
    options = [
        SelectOption(label=label, value=value, default=value == chosen) for value, label in labels.items()
    ]
    return row(Select(custom_id=control.custom_id, options=options, placeholder=placeholder))


def my_hand_button() -> Button[LayoutView]:
    return button(_("My hand"), Control(Action.HAND), ButtonStyle.primary)


def play_again_button() -> Button[LayoutView]:
    return button(_("Play again"), Control(Action.AGAIN), ButtonStyle.success)


def seat_names(table: Table) -> list[str]:
    computers = iter(range(len(table.seats)))
    return [
        safe_name(seat.person.name) if seat.person else computer_name(next(computers)) for seat in table.seats
    ]


def _item(part: Part) -> Item[LayoutView]:
    return TextDisplay(part) if isinstance(part, str) else part
