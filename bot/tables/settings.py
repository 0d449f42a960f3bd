"""What a server's admins may choose for its tables."""

from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.server_settings import load_server_settings, save_server_setting
from bot.tables.denial import Denied, Why
from bot.tables.timing import DEFAULT_TURN, TURN_CHOICES


class Setting(NamedTuple):
    name: str
    default: str
    choices: tuple[str, ...]


TURN_TIME = Setting("turn_seconds", str(DEFAULT_TURN), tuple(map(str, TURN_CHOICES)))
SETTINGS = (TURN_TIME,)


def setting_named(name: str) -> Setting:
    for setting in SETTINGS:
        if setting.name == name:
            return setting
    raise Denied(Why.UNKNOWN_CHOICE)


async def read_settings(database: Database, guild_id: int) -> dict[Setting, str]:
    stored = await load_server_settings(database, guild_id)
    return {
        setting: stored[setting.name] if stored.get(setting.name) in setting.choices else setting.default
        for setting in SETTINGS
    }


async def write_setting(database: Database, guild_id: int, setting: Setting, value: str) -> None:
    if value not in setting.choices:
        raise Denied(Why.UNKNOWN_CHOICE)
    await save_server_setting(database, guild_id, setting.name, value)
