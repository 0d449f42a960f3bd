"""A server's time zone, in which its days and months turn."""

from datetime import tzinfo

from bot.render.zones import UTC, clocks_of, zones_meant
from bot.tables.settings import TIME_ZONE, Settings


def zone_of(settings: Settings, guild_id: int) -> tzinfo:
    return clocks_of(zone_name(settings, guild_id))


def zone_name(settings: Settings, guild_id: int) -> str:
    """An earlier release saved GMT+8 and EST as tzdata means them, so it is read as if just typed."""
    return next(iter(zones_meant(settings.get(guild_id, TIME_ZONE))), UTC)
