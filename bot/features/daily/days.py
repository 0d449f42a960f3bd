"""When a server's day turns."""

from datetime import date, datetime, time, timedelta, tzinfo

ONE_DAY = timedelta(days=1)


def next_day(now: float, zone: tzinfo, after: date | None) -> tuple[date, float]:
    """The day that it is, and when it ends. No change of zone or clock can bring back the day `after`."""
    day = datetime.fromtimestamp(now, zone).date()
    if after:
        day = max(day, after + ONE_DAY)
    return day, datetime.combine(day + ONE_DAY, time(), zone).timestamp()


def is_midnight(when: float, zone: tzinfo) -> bool:
    """Or the moment that takes its place when the clocks skip it."""
    return next_day(when - 1, zone, None)[1] == when
