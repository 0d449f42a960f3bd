"""`/bigtwo-admin settings`."""

from bot.tables.denial import Denied, Why
from bot.tables.settings import read_settings, setting_named, write_setting
from bot.ui.screens.settings import settings_screen
from bot.ui.visit import Visit


async def show_settings(visit: Visit) -> None:
    _require_admin(visit)
    await visit.reply.private(settings_screen(await read_settings(visit.services.database, visit.guild_id)))


async def pick_setting(visit: Visit) -> None:
    _require_admin(visit)
    values = await read_settings(visit.services.database, visit.guild_id)
    await visit.reply.update(settings_screen(values, setting_named(visit.choice)))


async def pick_value(visit: Visit) -> None:
    _require_admin(visit)
    database, setting = visit.services.database, setting_named(visit.control.text)
    await write_setting(database, visit.guild_id, setting, visit.choice)
    await visit.reply.update(settings_screen(await read_settings(database, visit.guild_id), setting))


def _require_admin(visit: Visit) -> None:
    # Checked at every step: a server can show the command to anyone, and a menu outlives a role.
    if not visit.interaction.permissions.manage_guild:
        raise Denied(Why.ADMIN_ONLY)
