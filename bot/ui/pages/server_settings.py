"""`/bigtwo-admin settings`."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from discord import ComponentType

from bot.locales import _, own_name
from bot.render.words import duration
from bot.tables.games import GAMES
from bot.tables.options import Setting
from bot.tables.refusal import TableReason, TableRefusal
from bot.tables.settings import CALL_ROLE, PICTURES, TURN_CAP, TURN_TIME
from bot.tables.steps import choosing
from bot.ui.additions import Additions
from bot.ui.context import Context
from bot.ui.controls import Control
from bot.ui.games.registry import SCREENS
from bot.ui.handlers import Button, command
from bot.ui.languages import AUTOMATIC, LANGUAGE
from bot.ui.screens.parts import Part, Screen, SettingWords, box, button, menu, row, screen, small

_MOST_LINES_AT_FULL_SIZE = 10  # More would not fit a phone.


@command("settings", _("Change this server's settings"), for_admins=True)
async def show_server_settings(context: Context) -> None:
    await ShowSettings().tapped(context)


class ShowSettings(Button):
    for_admins = True

    async def tapped(self, context: Context) -> None:
        await context.show_page(_screen(context))


class PickSetting(Button):
    for_admins = True

    async def tapped(self, context: Context) -> None:
        await context.reply.update(_screen(context, context.choice))


class ChooseSetting(Button):
    for_admins = True
    name: str

    async def tapped(self, context: Context) -> None:
        setting = setting_named(self.name, server_settings(context.drawing.additions))
        await context.settings.set(context.guild_id, setting, context.choice)
        for table in context.tables:
            if table.guild_id == context.guild_id:
                if setting is TURN_CAP and table.channel_id:
                    with suppress(TableRefusal):  # It has closed meanwhile.
                        cap = partial(choosing.capped, seconds=int(context.choice))
                        await context.tables.change(table, cap)
                context.messages.public.refresh(table)
        await context.reply.update(_screen(context, self.name))


def server_settings(additions: Sequence[Additions]) -> list[Setting]:
    added = [setting for each in additions for setting in each.server_settings()]
    games_own = [setting for game in GAMES.values() for setting in game.server_settings]
    return [TURN_TIME, TURN_CAP, CALL_ROLE, LANGUAGE, PICTURES, *added, *games_own]


def setting_named(name: str, among: Iterable[Setting]) -> Setting:
    for setting in among:
        if setting.name == name:
            return setting
    raise TableRefusal(TableReason.UNKNOWN_CHOICE)


def _screen(context: Context, name: str = "") -> Screen:
    additions = context.drawing.additions
    values = {each: context.settings.get(context.guild_id, each) for each in server_settings(additions)}
    return server_settings_screen(values, additions, setting_named(name, values) if name else None)


def server_settings_screen(
    values: Mapping[Setting, str], additions: Sequence[Additions], picked: Setting | None = None
) -> Screen:
    """All the values at a glance, or one setting with what it does."""
    wordings = _server_wordings(values)
    for each in additions:
        wordings.update(each.server_settings())
    heading = "### " + _("Server settings")
    titles = {setting.name: wordings[setting].title for setting in values}
    picker = menu(PickSetting(), titles, picked.name if picked else None, placeholder=_("Pick a setting"))

    def line(setting: Setting) -> str:
        return f"{wordings[setting].title}: **{wordings[setting].label(values[setting])}**"

    if picked is None:
        lines = [line(setting) for setting, value in values.items() if value != wordings[setting].unset]
        if len(lines) > _MOST_LINES_AT_FULL_SIZE:
            return screen("\n".join([heading, *map(small, lines)]), picker)  # In a box, many would wrap.
        return screen(box("\n".join([heading, *lines]), picker))
    value_control = ChooseSetting(picked.name)
    meaning = "\n".join([line(picked), *map(small, wordings[picked].meaning.splitlines())])
    if picked is CALL_ROLE:
        choices = _role_menu(value_control, values[picked])
    else:
        choices = menu(value_control, choice_labels(picked, wordings[picked]), values[picked])
    return screen(box(heading, picker, meaning, choices, row(button(_("Back"), ShowSettings()))))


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
        LANGUAGE: SettingWords(_("Language"), _("For the messages that everyone sees."), language_name),
        PICTURES: SettingWords(
            _("Pictures"),
            _(
                "Whether tables and results have a picture. "
                "Without one they are shorter, and say the same in words."
            ),
            {"on": _("On"), "off": _("Off")}.__getitem__,
        ),
    }
    for game in SCREENS.values():
        wordings.update(game.guide.setting_words(values.__getitem__))
    return wordings


def _role_menu(control: Control, role_id: str) -> Part:
    chosen = [{"id": role_id, "type": "role"}] if role_id else []
    role_menu = ComponentType.role_select.value
    return row({"type": role_menu, "custom_id": control.custom_id, "min_values": 0, "default_values": chosen})


def choice_labels(setting: Setting, words: SettingWords) -> dict[str, str]:
    return {choice: words.label(choice) for choice in setting.choices}


def language_name(language: str) -> str:
    return _("Same as Discord") if language == AUTOMATIC else own_name(language)
