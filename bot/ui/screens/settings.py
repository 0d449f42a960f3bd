"""The settings of a server, and of a person."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.locales import _, own_name
from bot.render.bigtwo.switches import preset_name, switch_words
from bot.render.words import duration
from bot.tables.settings import (
    AS_IN_PRESET,
    AUTO_PASS,
    BOARD_DEALS,
    BOARD_ORDER,
    BOARD_PERIOD,
    PINGS,
    PRESET,
    RULE_SWITCHES,
    SORT,
    TURN_TIME,
    Setting,
)
from bot.ui.controls import Action, Control
from bot.ui.languages import AUTOMATIC, LANGUAGE
from bot.ui.screens.leaderboard import deals_name, order_name
from bot.ui.screens.parts import Part, Screen, box, menu, screen

SERVER_SETTINGS = (
    TURN_TIME,
    LANGUAGE,
    BOARD_ORDER,
    BOARD_PERIOD,
    BOARD_DEALS,
    PRESET,
    *RULE_SWITCHES.values(),
)
PREFERENCES = (SORT, AUTO_PASS, PINGS, LANGUAGE)


class _Wording(NamedTuple):
    title: str
    meaning: str
    value: Callable[[str], str]

    def labels(self, setting: Setting) -> dict[str, str]:
        return {choice: self.value(choice) for choice in setting.choices}


def server_settings_screen(values: Mapping[Setting, str], picked: Setting | None = None) -> Screen:
    """Pick a setting, then its value."""
    wordings = (
        {
            TURN_TIME: _Wording(
                _("Turn time"),
                _("The turn clock of a new table, unless its host picks another."),
                lambda seconds: duration(int(seconds)),
            ),
            LANGUAGE: _Wording(_("Language"), _("For the messages that everyone sees."), _language_name),
            PRESET: _Wording(_("Rules"), _("The preset that new tables start from."), preset_name),
        }
        | _board_wordings()
        | _switch_wordings()
    )
    current = [
        f"{wordings[s].title}: **{wordings[s].value(value)}**"
        for s, value in values.items()
        if value != AS_IN_PRESET
    ]
    titles = {setting.name: wordings[setting].title for setting in values}
    parts: list[Part] = [
        "\n".join(["## " + _("Server settings"), *current]),
        menu(
            Control(Action.SETTING), titles, picked.name if picked else None, placeholder=_("Pick a setting")
        ),
    ]
    if picked:
        control = Control(Action.SETTING_VALUE, text=picked.name)
        parts += [
            f"-# {wordings[picked].meaning}",
            menu(control, wordings[picked].labels(picked), values[picked]),
        ]
    return screen(box(*parts))


def preferences_screen(values: Mapping[Setting, str]) -> Screen:
    wordings = {
        SORT: _Wording(_("Sort my cards"), "", {"rank": _("By rank"), "suit": _("By suit")}.__getitem__),
        AUTO_PASS: _Wording(
            _("Auto-pass"),
            _(
                "Passes after a short wait when nothing in your hand beats the play. "
                "Beware: a quick pass tells the table something about your hand."
            ),
            {"off": _("Off"), "on": _("On")}.__getitem__,
        ),
        PINGS: _Wording(
            _("Ping me on my turn"),
            "",
            {"at_once": _("At once"), "slow": _("When I'm slow"), "never": _("Never")}.__getitem__,
        ),
        LANGUAGE: _Wording(_("Language"), _("For the messages that only you see."), _language_name),
    }
    parts: list[Part] = ["## " + _("Your settings")]
    for setting, value in values.items():
        wording = wordings[setting]
        parts += [
            f"**{wording.title}**" + (f"\n-# {wording.meaning}" if wording.meaning else ""),
            menu(Control(Action.PREFERENCE, text=setting.name), wording.labels(setting), value),
        ]
    return screen(box(*parts))


def _board_wordings() -> dict[Setting, _Wording]:
    meaning = _("For the view of the leaderboard that comes first.")
    periods = {"season": _("This season"), "all_time": _("All time")}
    return {
        BOARD_ORDER: _Wording(_("Leaderboard order"), meaning, order_name),
        BOARD_PERIOD: _Wording(_("Leaderboard period"), meaning, periods.__getitem__),
        BOARD_DEALS: _Wording(_("Leaderboard deals"), meaning, lambda deals: deals_name(deals != "all")),
    }


def _switch_wordings() -> dict[Setting, _Wording]:
    wordings = {}
    for switch, (title, positions) in switch_words().items():
        labels = {AS_IN_PRESET: _("As in the preset")} | {
            str(position): label for position, label in positions.items()
        }
        meaning = _("A house rule on top of the preset. `/bigtwo rules` explains those in force.")
        wordings[RULE_SWITCHES[switch]] = _Wording(title, meaning, labels.__getitem__)
    return wordings


def _language_name(language: str) -> str:
    return _("Same as Discord") if language == AUTOMATIC else own_name(language)
