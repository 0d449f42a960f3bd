"""`/bigtwo-admin settings` and `/bigtwo settings`."""

from collections.abc import Sequence

from bot.locales import speaking
from bot.tables.denial import Denied, Why
from bot.tables.settings import Setting
from bot.ui.screens.parts import Screen
from bot.ui.screens.settings import PREFERENCES, SERVER_SETTINGS, preferences_screen, server_settings_screen
from bot.ui.visit import Visit


async def show_server_settings(visit: Visit) -> None:
    visit.require_admin()
    await visit.reply.private(_server_screen(visit))


async def pick_setting(visit: Visit) -> None:
    visit.require_admin()
    await visit.reply.update(_server_screen(visit, _named(visit.choice, SERVER_SETTINGS)))


async def pick_value(visit: Visit) -> None:
    visit.require_admin()
    setting = _named(visit.control.text, SERVER_SETTINGS)
    await visit.services.settings.set(visit.guild_id, setting, visit.choice)
    for table in visit.services.tables:
        if table.guild_id == visit.guild_id:
            visit.services.publisher.review(table)
    await visit.reply.update(_server_screen(visit, setting))


async def show_preferences(visit: Visit) -> None:
    if visit.on_panel:
        await visit.sit_down()
    await visit.reply.private(_preferences_screen(visit))


async def pick_preference(visit: Visit) -> None:
    await visit.services.settings.set(visit.person.id, _named(visit.control.text, PREFERENCES), visit.choice)
    if table := visit.services.tables.in_channel(visit.channel_id):  # It may be their turn just now.
        visit.services.passer.watch(table)
        visit.services.publisher.review(table)
    with speaking(visit.panel.language):  # It may just have changed.
        await visit.reply.update(_preferences_screen(visit))


def _server_screen(visit: Visit, picked: Setting | None = None) -> Screen:
    settings = visit.services.settings
    return server_settings_screen(
        {each: settings.get(visit.guild_id, each) for each in SERVER_SETTINGS}, picked
    )


def _preferences_screen(visit: Visit) -> Screen:
    return preferences_screen(
        {each: visit.services.settings.get(visit.person.id, each) for each in PREFERENCES}
    )


def _named(name: str, among: Sequence[Setting]) -> Setting:
    for setting in among:
        if setting.name == name:
            return setting
    raise Denied(Why.UNKNOWN_CHOICE)
