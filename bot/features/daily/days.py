"""When a server's day turns."""

from datetime import date, datetime, time, timedelta

from bot.render.zones import clocks_of

ONE_DAY = timedelta(days=1)


def next_day(now: float, zone: str, after: date | None) -> tuple[date, float]:
    """The day that it is, and when it ends. No change of zone or clock can bring back the day `after`."""
    clocks = clocks_of(zone)
    day = datetime.fromtimestamp(now, clocks).date()
    if after:
        day = max(day, after + ONE_DAY)
    return day, datetime.combine(day + ONE_DAY, time(), clocks).timestamp()


def is_midnight(when: float, zone: str) -> bool:
    """Or the moment that takes its place when the clocks skip it."""
    return next_day(when - 1, zone, None)[1] == when
