"""What each option's choices are called."""

from collections.abc import Callable
from typing import Any

from bot.locales import _, ngettext
from bot.render.words import duration, level_name
from bot.tables.options import GOAL, LEVEL, SIZE, TURN, Option, code_of
from bot.tables.table import Table
from bot.ui.controls import Action, Control
from bot.ui.games import screens_of
from bot.ui.screens.match import goal_name
from bot.ui.screens.parts import Component, menu

_LABELS: dict[Option[Any], Callable[[Any], str]] = {
    SIZE: lambda size: ngettext("{count} seat", "{count} seats", size),
    LEVEL: lambda level: _("Computers: {level}").format(level=level_name(level)),
    GOAL: goal_name,
    TURN: lambda seconds: _("Turn clock: {time}").format(time=duration(seconds)),
}


def option_menus(table: Table) -> list[Component]:
    labels = {**_LABELS, **screens_of(table).option_labels()}
    return [
        menu(
            Control(Action.OPTION, table.id, text=option.name),
            {code: labels[option](choice) for code, choice in option.by_code().items()},
            code_of(option.of(table)),
        )
        for option in table.game.options
    ]
