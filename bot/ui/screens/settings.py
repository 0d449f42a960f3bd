"""A server's settings: pick one, then its value."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.locales import _
from bot.render.words import duration
from bot.tables.settings import TURN_TIME, Setting
from bot.ui.controls import Action, Control
from bot.ui.screens.parts import Part, Screen, box, menu, screen


class _Wording(NamedTuple):
    title: str
    meaning: str
    value: Callable[[str], str]


def _wordings() -> dict[Setting, _Wording]:
    return {
        TURN_TIME: _Wording(
            _("Turn time"),
            _("The turn clock of a new table, unless its host picks another."),
            lambda seconds: duration(int(seconds)),
        ),
    }


def settings_screen(values: Mapping[Setting, str], picked: Setting | None = None) -> Screen:
    wordings = _wordings()
    current = [f"{wordings[s].title}: **{wordings[s].value(value)}**" for s, value in values.items()]
    titles = {setting.name: wordings[setting].title for setting in values}
    parts: list[Part] = [
        "\n".join(["## " + _("Server settings"), *current]),
        menu(
            Control(Action.SETTING), titles, picked.name if picked else None, placeholder=_("Pick a setting")
        ),
    ]
    if picked:
        labels = {choice: wordings[picked].value(choice) for choice in picked.choices}
        parts += [
            f"-# {wordings[picked].meaning}",
            menu(Control(Action.SETTING_VALUE, text=picked.name), labels, values[picked]),
        ]
    return screen(box(*parts))
