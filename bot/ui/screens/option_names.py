"""What each choice of an option is called."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.locales import _, ngettext
from bot.render.words import duration, level_name
from bot.tables.options import GOAL, LEVEL, ROTATE, SIZE, TURN, Option
from bot.tables.table import Table
from bot.ui.games.registry import screens_of
from bot.ui.screens.match import goal_name

_LABELS: dict[Option[Any], Callable[[Any], str]] = {
    SIZE: lambda size: ngettext("{count} seat", "{count} seats", size),
    LEVEL: lambda level: _("Computers: {level}").format(level=level_name(level)),
    GOAL: goal_name,
    TURN: lambda seconds: _("Turn clock: {time}").format(time=duration(seconds)),
    ROTATE: lambda on: _("If full: biggest loser sits out") if on else _("If full: newcomers wait"),
}


def chosen_options(table: Table) -> list[str]:
    return [option_labels(table)[option](option.of(table)) for option in table.game.options]


def option_labels(table: Table) -> Mapping[Option[Any], Callable[[Any], str]]:
    return {**_LABELS, **screens_of(table).option_labels()}
