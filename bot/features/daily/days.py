"""When a server's day turns."""

from datetime import date, datetime, time, timedelta
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from bot.features.daily.deal_store import DEFAULT_ZONE

ONE_DAY = timedelta(days=1)
_OFFERED_FIRST = (
    *("Asia/Taipei", "Asia/Hong_Kong", "Asia/Shanghai", "Asia/Singapore", "Asia/Manila", "Asia/Jakarta"),
    *("Australia/Sydney", "Europe/London", "Europe/Paris", "America/New_York", "America/Chicago"),
    *("America/Los_Angeles", DEFAULT_ZONE),
)


@cache
def zone_names() -> tuple[str, ...]:
    """From tzdata, and not from the system, so that a database means the same on any machine."""
    return tuple(sorted(resources.files("tzdata").joinpath("zones").read_text("utf-8").split()))


def zones_like(typed: str) -> list[str]:
    """Those whose city starts with it come first."""
    wanted = _plain(typed)
    found = [name for name in dict.fromkeys([*_OFFERED_FIRST, *zone_names()]) if wanted in _plain(name)]
    return sorted(found, key=lambda name: not _plain(name.rpartition("/")[2]).startswith(wanted))


def zone_named(typed: str) -> str | None:
    """By its whole name or its city, in any case."""
    wanted = _plain(typed)
    whole = (name for name in zone_names() if _plain(name) == wanted)
    by_city = (name for name in zone_names() if _plain(name.rpartition("/")[2]) == wanted)
    return next(whole, None) or next(by_city, None)


def next_day(now: float, zone: str, after: date | None) -> tuple[date, float]:
    """The day that it is, and when it ends. No change of zone or clock can bring back the day `after`."""
    clocks = _clocks(zone)
    day = datetime.fromtimestamp(now, clocks).date()
    if after:
        day = max(day, after + ONE_DAY)
    return day, datetime.combine(day + ONE_DAY, time(), clocks).timestamp()


def is_midnight(when: float, zone: str) -> bool:
    """Or the moment that takes its place when the clocks skip it."""
    return next_day(when - 1, zone, None)[1] == when


def _clocks(zone: str) -> ZoneInfo:
    return ZoneInfo(zone if zone in zone_names() else DEFAULT_ZONE)


def _plain(name: str) -> str:
    return name.strip().casefold().replace("_", " ")
