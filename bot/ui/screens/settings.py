"""The settings of a server, and of a person."""

from collections.abc import Mapping

from bot.locales import _, own_name
from bot.render.words import duration
from bot.tables.games import GAMES
from bot.tables.settings import (
    AUTO_PASS,
    BOARD_DEALS,
    BOARD_ORDER,
    BOARD_PERIOD,
    PINGS,
    SORT,
    TURN_TIME,
    Setting,
)
from bot.ui.controls import Action, Control
from bot.ui.games import SCREENS
from bot.ui.languages import AUTOMATIC, LANGUAGE
from bot.ui.screens.leaderboard import deals_name, order_name
from bot.ui.screens.parts import Part, Screen, SettingWords, box, menu, screen

PREFERENCES = (SORT, AUTO_PASS, PINGS, LANGUAGE)


def server_settings() -> list[Setting]:
    games_own = [setting for game in GAMES.values() for setting in game.server_settings]
    return [TURN_TIME, LANGUAGE, BOARD_ORDER, BOARD_PERIOD, BOARD_DEALS, *games_own]


def server_settings_screen(values: Mapping[Setting, str], picked: Setting | None = None) -> Screen:
    """Pick a setting, then its value."""
    wordings = (
        {
            TURN_TIME: SettingWords(
                _("Turn time"),
                _("The turn clock of a new table, unless its host picks another."),
                lambda seconds: duration(int(seconds)),
            ),
            LANGUAGE: SettingWords(_("Language"), _("For the messages that everyone sees."), _language_name),
        }
        | _board_wordings()
        | {
            setting: words
            for game in SCREENS.values()
            for setting, words in game.guide.setting_words().items()
        }
    )
    current = [
        f"{wordings[s].title}: **{wordings[s].label(value)}**"
        for s, value in values.items()
        if value != wordings[s].unset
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
            menu(control, _labels(picked, wordings[picked]), values[picked]),
        ]
    return screen(box(*parts))


def preferences_screen(values: Mapping[Setting, str]) -> Screen:
    wordings = {
        SORT: SettingWords(_("Sort my cards"), "", {"rank": _("By rank"), "suit": _("By suit")}.__getitem__),
        AUTO_PASS: SettingWords(
            _("Auto-pass"),
            _(
                "Passes after a short wait when nothing in your hand beats the play. "
                "Beware: a quick pass tells the table something about your hand."
            ),
            {"alone": _("Only with computers"), "off": _("Off"), "on": _("On")}.__getitem__,
        ),
        PINGS: SettingWords(
            _("Ping me on my turn"),
            "",
            {"at_once": _("At once"), "slow": _("When I'm slow"), "never": _("Never")}.__getitem__,
        ),
        LANGUAGE: SettingWords(_("Language"), _("For the messages that only you see."), _language_name),
    }
    parts: list[Part] = ["## " + _("Your settings")]
    for setting, value in values.items():
        wording = wordings[setting]
        parts += [
            f"**{wording.title}**" + (f"\n-# {wording.meaning}" if wording.meaning else ""),
            menu(Control(Action.PREFERENCE, text=setting.name), _labels(setting, wording), value),
        ]
    return screen(box(*parts))


def _board_wordings() -> dict[Setting, SettingWords]:
    meaning = _("For the view of the leaderboard that comes first.")
    periods = {"season": _("This season"), "all_time": _("All time")}
    return {
        BOARD_ORDER: SettingWords(_("Leaderboard order"), meaning, order_name),
        BOARD_PERIOD: SettingWords(_("Leaderboard period"), meaning, periods.__getitem__),
        BOARD_DEALS: SettingWords(_("Leaderboard deals"), meaning, lambda deals: deals_name(deals != "all")),
    }


def _labels(setting: Setting, words: SettingWords) -> dict[str, str]:
    return {choice: words.label(choice) for choice in setting.choices}


def _language_name(language: str) -> str:
    return _("Same as Discord") if language == AUTOMATIC else own_name(language)
