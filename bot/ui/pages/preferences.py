"""`/bigtwo settings`."""

from collections.abc import Mapping

from bot.locales import _, speaking
from bot.tables.focus import Meant
from bot.tables.options import Setting
from bot.tables.settings import AUTO_PASS, CHALLENGES, DIRECT_PINGS, PINGS, SORT
from bot.ui.actions import direct_pings
from bot.ui.actions.playing import way_back_buttons
from bot.ui.context import Context, TableContext
from bot.ui.handlers import Button, TableButton, command
from bot.ui.languages import LANGUAGE
from bot.ui.pages.server_settings import choice_labels, language_name, setting_named
from bot.ui.screens.parts import Part, Screen, SettingWords, menu, row, screen

PREFERENCES = (SORT, AUTO_PASS, PINGS, DIRECT_PINGS, CHALLENGES, LANGUAGE)


@command("settings", _("Change your own settings"))
async def show_preferences(context: Context) -> None:
    await context.reply.private(_screen(context, await context.way_back()))


class ShowPreferences(TableButton):
    """From a hand, which stays."""

    meant = Meant.PRESENT

    async def tapped(self, context: TableContext) -> None:
        await context.reply.private(_screen(context, (await context.sit_down()).id))


class ChoosePreference(Button):
    name: str
    back: int

    async def tapped(self, context: Context) -> None:
        setting, trouble = setting_named(self.name, PREFERENCES), ""
        if (setting, context.choice) == (DIRECT_PINGS, "on"):
            trouble = await direct_pings.turn_on(context)
        else:
            await context.settings.set(context.person.id, setting, context.choice)
        context.messages.settings_changed(context.person.id)
        with speaking(context.language):  # It may just have changed.
            await context.reply.update(_screen(context, await context.way_back(self.back)))
        if trouble:
            await context.refuse(trouble)


def _screen(context: Context, back: int) -> Screen:
    values = {each: context.settings.get(context.person.id, each) for each in PREFERENCES}
    return preferences_screen(values, back)


def preferences_screen(values: Mapping[Setting, str], back: int) -> Screen:
    wordings = {
        SORT: SettingWords(_("Sort my cards"), "", {"rank": _("By rank"), "suit": _("By suit")}.__getitem__),
        AUTO_PASS: SettingWords(
            _("Auto-pass"),
            _("Passes for you when only you know that you can't beat the play. Others may guess why."),
            {
                "alone": _("When I play alone"),
                "slow": _("Alone, and at slow tables"),
                "on": _("Always"),
                "off": _("Off"),
            }.__getitem__,
        ),
        PINGS: SettingWords(
            _("Ping me on my turn"),
            "",
            {"at_once": _("At once"), "slow": _("When I'm slow"), "never": _("Never")}.__getitem__,
        ),
        DIRECT_PINGS: SettingWords(
            _("Pings by direct message"),
            "",
            {"off": _("Off"), "on": _("From slow tables")}.__getitem__,
        ),
        CHALLENGES: SettingWords(
            _("Challenges to a duel"), "", {"on": _("Allow"), "off": _("Refuse all")}.__getitem__
        ),
        LANGUAGE: SettingWords(_("Language"), _("For the messages that only you see."), language_name),
    }
    parts: list[Part] = ["### " + _("Your settings")]
    for setting, value in values.items():
        wording = wordings[setting]
        parts += [
            f"**{wording.title}**" + (f"\n-# {wording.meaning}" if wording.meaning else ""),
            menu(ChoosePreference(setting.name, back), choice_labels(setting, wording), value),
        ]
    if way_back := way_back_buttons(back):
        parts.append(row(*way_back))
    return screen(*parts)
