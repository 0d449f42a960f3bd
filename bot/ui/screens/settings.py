"""The settings of a server, and of a person."""

from collections.abc import Mapping

from discord import ComponentType

from bot.locales import _, own_name
from bot.render.words import duration
from bot.tables.games import GAMES
from bot.tables.settings import (
    AUTO_PASS,
    BOARD_DEALS,
    BOARD_ORDER,
    BOARD_PERIOD,
    CALL_ROLE,
    CHALLENGES,
    FIRST_SCOPES,
    PICTURES,
    PINGS,
    SORT,
    TURN_CAP,
    TURN_TIME,
    Setting,
)
from bot.ui.controls import Action, Control
from bot.ui.games import SCREENS
from bot.ui.languages import AUTOMATIC, LANGUAGE
from bot.ui.screens.guides import Reader
from bot.ui.screens.leaderboard import deals_name, order_name
from bot.ui.screens.parts import Part, Screen, SettingWords, box, button, menu, row, screen, small

PREFERENCES = (SORT, AUTO_PASS, PINGS, CHALLENGES, LANGUAGE)
OVERVIEW = "overview"
_MOST_LINES_AT_FULL_SIZE = 10  # More would not fit a phone.


def server_settings() -> list[Setting]:
    games_own = [setting for game in GAMES.values() for setting in game.server_settings]
    return [
        TURN_TIME,
        TURN_CAP,
        CALL_ROLE,
        LANGUAGE,
        PICTURES,
        BOARD_ORDER,
        BOARD_PERIOD,
        BOARD_DEALS,
        *games_own,
    ]


def server_settings_screen(values: Mapping[Setting, str], picked: Setting | None = None) -> Screen:
    """All the values at a glance, or one setting with what it does."""
    wordings = _server_wordings(values)
    heading = "### " + _("Server settings")
    titles = {setting.name: wordings[setting].title for setting in values}
    picker = menu(
        Control(Action.SETTING), titles, picked.name if picked else None, placeholder=_("Pick a setting")
    )

    def line(setting: Setting) -> str:
        return f"{wordings[setting].title}: **{wordings[setting].label(values[setting])}**"

    if picked is None:
        lines = [line(setting) for setting, value in values.items() if value != wordings[setting].unset]
        if len(lines) > _MOST_LINES_AT_FULL_SIZE:
            return screen("\n".join([heading, *map(small, lines)]), picker)  # In a box, many would wrap.
        return screen(box("\n".join([heading, *lines]), picker))
    value_control = Control(Action.SETTING_VALUE, text=picked.name)
    return screen(
        box(
            heading,
            picker,
            "\n".join([line(picked), *map(small, wordings[picked].meaning.splitlines())]),
            _role_menu(value_control, values[picked])
            if picked is CALL_ROLE
            else menu(value_control, _labels(picked, wordings[picked]), values[picked]),
            row(button(_("Back"), Control(Action.SETTING, text=OVERVIEW))),
        )
    )


def preferences_screen(values: Mapping[Setting, str], reader: Reader) -> Screen:
    wordings = {
        SORT: SettingWords(_("Sort my cards"), "", {"rank": _("By rank"), "suit": _("By suit")}.__getitem__),
        AUTO_PASS: SettingWords(
            _("Auto-pass"),
            _("Passes for you when only you know that you can't beat the play. Others may guess why."),
            {
                "alone": _("When I play alone"),
                "on": _("Always"),
                "off": _("Off"),
            }.__getitem__,
        ),
        PINGS: SettingWords(
            _("Ping me on my turn"),
            "",
            {"at_once": _("At once"), "slow": _("When I'm slow"), "never": _("Never")}.__getitem__,
        ),
        CHALLENGES: SettingWords(
            _("Challenges to a duel"), "", {"on": _("Allow"), "off": _("Refuse all")}.__getitem__
        ),
        LANGUAGE: SettingWords(_("Language"), _("For the messages that only you see."), _language_name),
    }
    parts: list[Part] = ["## " + _("Your settings")]
    for setting, value in values.items():
        wording = wordings[setting]
        parts += [
            f"**{wording.title}**" + (f"\n-# {wording.meaning}" if wording.meaning else ""),
            menu(
                Control(Action.PREFERENCE, reader.seated_at, setting.name), _labels(setting, wording), value
            ),
        ]
    if way_back := reader.way_back():
        parts.append(row(*way_back))
    return screen(box(*parts))


def _server_wordings(values: Mapping[Setting, str]) -> dict[Setting, SettingWords]:
    wordings = {
        TURN_TIME: SettingWords(
            _("Turn time"),
            _("The turn clock of a new table, unless its host picks another."),
            lambda seconds: duration(int(seconds)),
        ),
        TURN_CAP: SettingWords(
            _("Longest turn time"),
            _("No host can pick a longer turn clock. Tables that have one lose it at once."),
            lambda seconds: duration(int(seconds)),
            unset=TURN_CAP.default,
        ),
        CALL_ROLE: SettingWords(
            _("Role to call"),
            _("**Call players** pings it, once a lobby. It must allow anyone to mention it."),
            lambda role_id: f"<@&{role_id}>" if role_id else _("Off"),
            unset=CALL_ROLE.default,
        ),
        LANGUAGE: SettingWords(_("Language"), _("For the messages that everyone sees."), _language_name),
        PICTURES: SettingWords(
            _("Pictures"),
            _(
                "Whether tables and results have a picture. "
                "Without one they are shorter, and say the same in words."
            ),
            {"on": _("On"), "off": _("Off")}.__getitem__,
        ),
        **_board_wordings(),
    }
    for game in SCREENS.values():
        wordings.update(game.guide.setting_words(values.__getitem__))
    return wordings


def _board_wordings() -> dict[Setting, SettingWords]:
    meaning = _("For the view of the leaderboard that comes first.")
    periods = {"season": _("This season"), "all_time": _("All time")}
    return {
        BOARD_ORDER: SettingWords(_("Leaderboard order"), meaning, order_name),
        BOARD_PERIOD: SettingWords(_("Leaderboard period"), meaning, periods.__getitem__),
        BOARD_DEALS: SettingWords(
            _("Leaderboard deals"), meaning, lambda deals: deals_name(FIRST_SCOPES[deals])
        ),
    }


def _role_menu(control: Control, role_id: str) -> Part:
    chosen = [{"id": role_id, "type": "role"}] if role_id else []
    kind = ComponentType.role_select.value
    return row({"type": kind, "custom_id": control.custom_id, "min_values": 0, "default_values": chosen})


def _labels(setting: Setting, words: SettingWords) -> dict[str, str]:
    return {choice: words.label(choice) for choice in setting.choices}


def _language_name(language: str) -> str:
    return _("Same as Discord") if language == AUTOMATIC else own_name(language)
